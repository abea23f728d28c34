import { bearing, intercept, wrapAngle } from 'turnwise';
import { chase, head } from 'turnwise/world';
import { describe, expect, it } from 'vitest';
import { run, worldOf } from './support.ts';

const spriteAt = (x = 0, y = 0, rotation = 0) => ({ x, y, rotation });

describe('attach', () => {
  it('moves a sprite evenly at any frame rate, across an edge', () => {
    const world = worldOf({ species: { a: { speed: 144 } } });
    const sprite = spriteAt();
    world.attach(world.add('a', { x: 790, y: 5 }), sprite, { rotationOffset: Math.PI / 2 });
    expect(sprite).toEqual({ x: 790, y: 5, rotation: Math.PI / 2 });
    world.advance(1 / 60);
    for (let frame = 1; frame < 30; frame++) {
      world.advance(1 / 144);
      expect(Math.abs(((sprite.x - 790 - frame + 1200) % 800) - 400)).toBeLessThan(0.01);
    }
  });

  it('turns it as pose does', () => {
    const world = worldOf({ species: { a: { speed: 9, turnRate: 2, steer: [head(3)] } } });
    const [agent, sprite] = [world.add('a', { x: 5, y: 5, heading: 2 }), spriteAt()];
    world.attach(agent, sprite, { rotationOffset: 2 });
    world.advance(0.11);
    expect(sprite.rotation).toBeCloseTo(wrapAngle(4 + 2 * (0.11 - 1 / 60)), 4);
  });

  it('lets go when asked, on removal, and when the sprite is attached to another', () => {
    const world = worldOf({ species: { a: { speed: 60 } } });
    const agents = [10, 20, 30].map((x) => world.add('a', { x, y: 0 }));
    const sprites = agents.map(() => spriteAt());
    const [first, , third] = agents.map((agent, index) => world.attach(agent, sprites[index]));
    first();
    world.remove(agents[1]);
    world.attach(agents[0], sprites[2]);
    third();
    world.step();
    expect(sprites.map(({ x }) => x)).toEqual([10, 20, 11]);
    expect(() => world.attach(agents[1], spriteAt())).toThrow(/agent 1: it has been removed/);
    expect(() => world.attach(agents[0], undefined)).toThrow(/sprite must be/);
    expect(() => world.attach(agents[0], spriteAt(), { rotationOffset: Number.NaN })).toThrow(/rotationOffset must be/);
  });

  it('names a sprite that throws once, and still moves the others', () => {
    const world = worldOf({ species: { a: { speed: 60 } } });
    const [agent, broken, sound] = [world.add('a', { x: 0, y: 0 }), spriteAt(), spriteAt()];
    for (const sprite of [broken, sound]) world.attach(agent, sprite);
    Object.freeze(broken);
    expect(() => world.step()).toThrow(/sprite of agent 0/);
    expect(sound.x).toBe(1);
    expect(run(world, 1).steps).toBe(2);
  });
});

describe('drive', () => {
  function game(ship = {}, scene = {}) {
    const missile = { speed: 300, steer: [chase('ship')] };
    const world = worldOf({ ...scene, species: { ship: { radius: 2, ...ship }, mine: { radius: 1 }, missile } });
    const [agent, object] = [world.add('ship', { x: 1, y: 1 }), spriteAt(700, 100)];
    const letGo = world.drive(agent, object, { rotationOffset: 1 });
    const touched = [];
    world.on('touch', 'ship', 'mine', (_, mine) => {
      touched.push(mine.x);
      world.remove(mine);
    });
    return { world, agent, object, letGo, touched };
  }

  it.each([20, 60, 144, 1000])('has the true velocity and misses no touch at %i frames a second', (rate) => {
    const { world, agent, object, touched } = game();
    const mines = [730, 771, 799, 13, 150];
    for (const x of mines) world.add('mine', { x, y: 102.9 });
    for (let frame = 0; frame < rate / 4; frame++) {
      object.x = (object.x + 1200 / rate) % 800;
      if (world.advance(1 / rate) === 0) continue;
      expect(agent.x).toBeCloseTo(object.x, 3);
      expect(agent.vx).toBeCloseTo(1200, 1);
    }
    expect(touched).toEqual(mines);
  });

  it('is led by chasers', () => {
    const { world, object } = game();
    object.y += 2;
    world.step();
    const missile = world.add('missile', { x: 500, y: 102 });
    const meeting = intercept(missile, 300, object, { x: 0, y: 120 });
    expect(world.explain(missile).goal).toBeCloseTo(bearing(missile, meeting), 2);
  });

  it('overrides the agent’s own steering until it lets go', () => {
    const { world, agent, object, letGo } = game({ speed: 60, steer: [head(0)] });
    object.rotation = 3;
    run(world, 5);
    expect([agent.x, agent.y, agent.vx]).toEqual([700, 100, 0]);
    expect(agent.heading).toBeCloseTo(2);
    letGo();
    world.step();
    expect(agent.x).toBe(701);
  });

  it('leaves an agent with no speed at rest', () => {
    const { world, agent, object, letGo } = game();
    object.x += 5;
    world.step();
    letGo();
    world.advance(0.02);
    expect([agent.vx, world.pose(agent).x]).toEqual([0, 705]);
  });

  it('jumps without touching when the agent is moved too', () => {
    const { world, agent, object, touched } = game();
    world.add('mine', { x: 600, y: 100 });
    agent.x = object.x = 500;
    world.step();
    expect([touched, agent.vx]).toEqual([[], 0]);
  });

  it('keeps the agent out of obstacles', () => {
    const { world, agent, object } = game({}, { obstacles: [{ shape: 'circle', x: 750, y: 100, radius: 20 }] });
    object.x = 740;
    run(world, 2);
    expect(agent.x).toBeCloseTo(728, 1);
    expect(agent.vx).toBeCloseTo(0);
  });

  it('pushes solid agents aside, and is not pushed', () => {
    const { world, agent, object } = game({ solid: true, radius: 10 });
    const other = world.add('ship', { x: 725, y: 100 });
    for (let step = 0; step < 40; step++) {
      object.x++;
      world.step();
      expect([agent.x, agent.y]).toEqual([object.x, 100]);
      expect(Math.hypot(other.x - agent.x, other.y - agent.y)).toBeGreaterThan(17.5);
    }
  });

  it('faces the way that an object with no angle moves', () => {
    const { world, agent } = game();
    const pointer = { x: 5, y: 5 };
    world.drive(agent, pointer);
    pointer.y = 9;
    expect(run(world, 2).get(0).heading).toBeCloseTo(Math.PI / 2);
  });

  it.each(['x', 'rotation'])('refuses NaN in %s, and leaves the world and its clock as they were', (field) => {
    const { world, object } = game();
    const missile = world.add('missile', { x: 500, y: 100 });
    world.advance(0.025);
    const state = () => [world.hash(), world.steps, world.pose(missile)];
    const before = state();
    object[field] = Number.NaN;
    expect(() => world.advance(0.06)).toThrow(`agent 0's driving object.${field} must be`);
    expect(state()).toEqual(before);
    object[field] = 0;
    expect(world.advance(0.01)).toBe(1);
  });
});

it('a driven solid agent pushes others in the step in which it reaches them', () => {
  const world = worldOf({ edges: 'open', species: { a: { radius: 5, solid: true } } });
  const ship = { x: 0, y: 0 };
  world.drive(world.add('a', ship), ship);
  const crate = world.add('a', { x: 20, y: 0 });
  ship.x = 14;
  world.step();
  expect(crate.x).toBeCloseTo(22, 4);
});
