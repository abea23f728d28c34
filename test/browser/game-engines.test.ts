// Worlds with the real objects, and in the real loops, of Pixi, Phaser and p5.
import { describe, expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';

const SCRIPTS = { Pixi: 'pixi.js/dist/pixi.min.js', Phaser: 'phaser/dist/phaser.min.js', p5: 'p5/lib/p5.min.js' };

/** Each runs in the page, and makes the global `engine`. `loop` calls a function in every frame of the engine's own. */
const ENGINES = {
  Pixi: () => {
    const ticker = new PIXI.Ticker();
    window.engine = {
      sprites: [() => new PIXI.Sprite(), () => new PIXI.Graphics()],
      destroyParent(sprite) {
        new PIXI.Container({ children: [sprite] }).destroy({ children: true });
      },
      loop(frame) {
        ticker.add(frame).start();
        return () => ticker.remove(frame);
      },
    };
  },
  Phaser: async () => {
    const scene = await new Promise((resolve) => {
      function create() {
        resolve(this);
      }
      const physics = { arcade: {}, matter: { gravity: { y: 0 } } };
      const config = { type: Phaser.CANVAS, width: 80, height: 60, banner: false, audio: { noAudio: true } };
      new Phaser.Game({ ...config, scene: { physics, create } });
    });
    window.engine = {
      scene,
      sprites: [scene.add, scene.physics.add, scene.matter.add].map((add) => () => add.image(0, 0, '__DEFAULT')),
      destroyParent: (sprite) => scene.add.container(0, 0, [sprite]).destroy(),
      loop(frame) {
        scene.events.on('update', frame);
        return () => scene.events.off('update', frame);
      },
    };
  },
};

/** Runs in the page. Destroys each kind of sprite in each way, and tells what became of it and of its agent. */
async function destroyEach(call) {
  const ways = {
    'between frames': ({ sprite }) => sprite.destroy(),
    'by its parent': ({ sprite }) => engine.destroyParent(sprite),
    'in a handler': ({ world, sprite }) => world.on('touch', 'a', 'field', () => sprite.destroy()),
    'before it is given': ({ world, agent, sprite, letGo }) => {
      letGo();
      sprite.destroy();
      world[call](agent, sprite);
    },
  };
  const games = Object.entries(ways).flatMap(([way, destroy]) =>
    engine.sprites.map((make) => {
      const species = { a: { speed: 60, steer: [turnwise.head(0)] }, field: { radius: 300 } };
      const world = turnwise.createWorld({ species });
      const [agent, sprite] = [world.add('a', { x: 100, y: 100 }), Object.assign(make(), { x: 100, y: 100 })];
      world.add('field', { x: 200, y: 100 });
      const game = { way, world, agent, sprite, letGo: world[call](agent, sprite) };
      destroy(game);
      return game;
    }),
  );
  let frames = 0;
  const stop = engine.loop(() => {
    if (frames === 3) return;
    for (const { world } of games) world.advance(4 / 60);
    frames++;
  });
  for (let waited = 0; frames < 3 && waited < 60; waited++) await new Promise(requestAnimationFrame);
  stop();
  const results = games.map(({ way, world, agent, sprite, letGo }) => {
    let isWritten = false;
    Object.defineProperty(sprite, 'y', { get: () => 100, set: () => (isWritten = true) });
    world.step();
    letGo();
    world.remove(agent);
    return { way, x: Math.round(agent.x), isWritten };
  });
  return { frames, results };
}

describeInBrowser('game engines', (site) => {
  /** Tests share one page, and each script is loaded once. */
  async function pageWith(name) {
    const page = await site.openBlank('');
    if (!(await page.evaluate((name) => name in window, name === 'Pixi' ? 'PIXI' : name))) {
      await page.addScriptTag({ path: `node_modules/${SCRIPTS[name]}` });
    }
    if (name in ENGINES) await page.evaluate(ENGINES[name]);
    return page;
  }

  describe.each(['Pixi', 'Phaser'])('%s', (name) => {
    it.each(['attach', 'drive'])('goes on, and %s lets go, however a sprite is destroyed', async (call) => {
      const page = await pageWith(name);
      const { frames, results } = await page.evaluate(destroyEach, call);
      expect(frames).toBe(3);
      // 13 steps of 1 unit, less the one in which a handler's victim still drove.
      const xAfter = (way) => (call === 'drive' && way === 'in a handler' ? 112 : 113);
      expect(results).toEqual(results.map(({ way }) => ({ way, x: xAfter(way), isWritten: false })));
    });

    it('keeps a sprite that is only hidden, or that the game has marked as destroyed', async () => {
      const page = await pageWith(name);
      const x = await page.evaluate(() => {
        const world = turnwise.createWorld({ species: { a: { speed: 60 } } });
        const sprite = Object.assign(engine.sprites[0](), { active: false, visible: false, destroyed: true });
        world.attach(world.add('a', { x: 5, y: 5 }), sprite);
        world.step();
        return sprite.x;
      });
      expect(x).toBe(6);
    });

    it("ends its loop if a handler's error is not caught, as the manual says", async () => {
      const page = await pageWith(name);
      const calls = await page.evaluate(async () => {
        const world = turnwise.createWorld({ species: { a: { count: 2, radius: 900 } } });
        world.on('touch', 'a', 'a', () => null.fails);
        const thrown = new Promise((resolve) => {
          addEventListener('error', (event) => resolve(event.preventDefault()), { once: true });
        });
        engine.loop(() => world.step());
        await thrown;
        for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
        return world.steps;
      });
      expect(calls).toBe(1);
    });
  });

  it('a snapshot just after a driving sprite is destroyed has the same future', async () => {
    const page = await pageWith('Pixi');
    const [saved, restored] = await page.evaluate(() => {
      const missile = { count: 5, speed: 200, steer: [turnwise.chase('ship')] };
      const world = turnwise.createWorld({ species: { ship: { speed: 50 }, missile } });
      const sprite = new PIXI.Sprite({ x: 100, y: 100 });
      world.drive(world.add('ship', { x: 0, y: 0 }), sprite);
      sprite.y += 2;
      world.step();
      sprite.destroy();
      return [world, turnwise.restoreWorld(world.snapshot())].map((each) => each.advance(0.1) && each.hash());
    });
    expect(restored).toBe(saved);
  });

  it('a destroyed Pixi sprite is refused by name where a point is needed', async () => {
    const page = await pageWith('Pixi');
    const aim = () => {
      const sprite = new PIXI.Sprite();
      sprite.destroy();
      turnwise.createWorld({ species: { a: { count: 1 } } }).get(0).target = sprite;
    };
    await expect(page.evaluate(aim)).rejects.toThrow('target must be an object that has not been destroyed');
  });

  it('an Arcade body is read by its centre and in degrees, with advice to pass the sprite', async () => {
    const page = await pageWith('Phaser');
    const found = await page.evaluate(() => {
      const [warnings, { warn }] = [[], console];
      console.warn = (text) => warnings.push(text);
      const world = turnwise.createWorld({ species: { a: { count: 2, speed: 60 } } });
      const [agent, other] = world.agents('a');
      const sprite = engine.scene.physics.add.image(200, 100, '__DEFAULT').setAngle(90);
      sprite.body.updateFromGameObject();
      sprite.body.preUpdate(false, 0);
      for (let twice = 0; twice < 2; twice++) world.drive(agent, sprite.body);
      const pose = world.pose(agent);
      Object.assign(other, { x: 200, y: 140 });
      const ahead = world.within('a', sprite.body, { fov: 0.1 }).includes(other);
      world.attach(other, engine.sprites[1]().body);
      sprite.destroy();
      world.step();
      console.warn = warn;
      return { pose, ahead, yAfter: agent.y, warnings };
    });
    expect(found).toEqual({
      pose: { x: 200, y: 100, heading: expect.closeTo(Math.PI / 2) },
      ahead: true,
      yAfter: 101,
      warnings: [/drive\(\).*Pass the sprite/, /attach\(\).*Pass the sprite/].map((text) =>
        expect.stringMatching(text),
      ),
    });
  });

  it('a p5 vector is a point', async () => {
    const page = await pageWith('p5');
    const found = await page.evaluate(() => {
      const world = turnwise.createWorld({ species: { a: {} } });
      const [place, follower] = [new p5.Vector(30, 40), new p5.Vector()];
      const agent = world.add('a', place);
      const added = world.pose(agent);
      world.drive(agent, place);
      world.attach(agent, follower);
      place.add(0, -5);
      world.step();
      agent.target = place;
      const isFound = world.nearest('a', place, { range: 1 }) === agent;
      return { added, driven: world.pose(agent), follower: follower.array(), target: agent.target, isFound };
    });
    expect(found).toEqual({
      added: { x: 30, y: 40, heading: 0 },
      driven: { x: 30, y: 35, heading: expect.closeTo(-Math.PI / 2) },
      follower: [30, 35, 0],
      target: { x: 30, y: 35 },
      isFound: true,
    });
    const look = () => turnwise.createWorld({ species: { a: {} } }).within('a', new p5.Vector(1, 1), { fov: 1 });
    await expect(page.evaluate(look)).rejects.toThrow('something with a heading or rotation');
  });
});
