import { expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';

const near = (value) => expect.closeTo(value, 4);

/** Makes the globals `world`, `me` and `draw`, which clears a 600 × 400 canvas and draws the overlay of the first `me`. */
async function show(site, scene) {
  const page = await site.openBlank('<canvas width="600" height="400"></canvas>');
  await page.evaluate((scene) => {
    window.world = turnwise.createWorld({ width: 600, height: 400, ...scene });
    window.me = world.agents('me')[0];
    window.context = document.querySelector('canvas').getContext('2d', { willReadFrequently: true });
    const overlay = turnwise.createOverlay(world, me);
    context.roundRect = (...box) => {
      window.labels.push(box);
      CanvasRenderingContext2D.prototype.roundRect.apply(context, box);
    };
    window.draw = (toScreen) => {
      window.labels = [];
      context.clearRect(0, 0, 600, 400);
      return overlay.draw(context, toScreen);
    };
  }, scene);
  return page;
}

/** Whether anything is drawn within a pixel of each point. */
function inked(page, ...points) {
  return page.evaluate(
    (points) => points.map(([x, y]) => context.getImageData(x - 1, y - 1, 3, 3).data.some((byte) => byte > 0)),
    points,
  );
}

const spots = (...points) => ({ agents: points.map(([x, y]) => ({ x, y })) });

describeInBrowser('the overlay', (site) => {
  it('tells what is seen from what is outside the cone or behind an obstacle, whose shadow it leaves clear', async () => {
    const steer = [{ rule: 'attract', of: 'food', weight: 2 }];
    const page = await show(site, {
      obstacles: [{ shape: 'rect', x: 350, y: 220, width: 10, height: 60 }],
      species: {
        me: { ...spots([300, 200]), range: 190, fov: '160deg', occlusion: true, turnRate: 3, steer },
        food: spots([420, 110], [400, 280], [200, 200], [250, 120], [550, 200]),
      },
    });
    expect(await page.evaluate(() => draw())).toEqual({
      arrows: [{ label: 'attract food', color: expect.any(String), x: near(1.6), y: near(-1.2) }],
      goal: near(Math.atan2(-3, 4)),
      limit: near(0.05),
      counts: { seen: 1, outside: 2, blocked: 1 },
    });
    const [lit, shadow, cross, behind, beyond] = [
      [470, 210],
      [440, 290],
      [400, 280],
      [230, 260],
      [500, 210],
    ];
    expect(await inked(page, lit, shadow, cross, behind, beyond)).toEqual([true, false, true, false, false]);
  });

  it('agrees with explain for nested rules, a limit on neighbours and a memory, and changes nothing', async () => {
    const steer = [
      { rule: 'flock', weight: 0.5, nearest: 5 },
      { rule: 'unit', weight: 2, rules: [{ rule: 'wander' }, { rule: 'attract', of: 'food', memory: 1 }] },
      {
        rule: 'first',
        weight: -3,
        rules: [
          { rule: 'attract', range: 25 },
          { rule: 'head', heading: 1 },
        ],
      },
    ];
    const me = { count: 150, speed: 90, turnRate: 4, range: 70, fov: 3, steer };
    const page = await show(site, { species: { me, food: { count: 30 } } });
    const { rounds, untouched } = await page.evaluate(() => {
      const twin = turnwise.createWorld(
        JSON.parse(JSON.stringify(world.scene, (_, v) => (v === Infinity ? undefined : v))),
      );
      const rounds = Array.from({ length: 40 }, () => {
        for (let step = 0; step < 5; step++) for (const each of [world, twin]) each.step();
        const { seen, pulls, goal } = world.explain(me);
        return { drawn: draw(), seen: seen.length, pulls, goal };
      });
      return { rounds, untouched: world.hash() === twin.hash() };
    });
    const total = (pulls, axis) => pulls.reduce((sum, pull) => sum + pull[axis], 0);
    for (const { drawn, seen, pulls, goal } of rounds) {
      expect(drawn).toMatchObject({ goal, counts: { seen, blocked: 0 } });
      for (const axis of ['x', 'y']) expect(total(drawn.arrows, axis)).toBeCloseTo(total(pulls, axis), 4);
    }
    expect(untouched).toBe(true);
  });

  it('carries its cone and trail across a wrapped edge, under a flipped transform and under one with a seam', async () => {
    const me = { ...spots([500, 100]), speed: 60, range: 150, fov: '90deg', steer: [{ rule: 'repel' }] };
    const page = await show(site, { species: { me } });
    const fly = (steps) =>
      page.evaluate((steps) => {
        for (let step = 0; step < steps; step++) {
          world.step();
          draw(({ x, y }) => ({ x, y: 400 - y }));
        }
      }, steps);
    await fly(80);
    expect(await inked(page, [90, 350], [90, 150], [540, 300], [480, 300])).toEqual([true, false, true, false]);
    await fly(60);
    expect(await inked(page, [590, 300], [10, 300], [300, 300])).toEqual([true, true, false]);
    // The agent is at x = 40, so this shows it at 540, and its cone runs out at the right and in at the left.
    await page.evaluate(() => draw(({ x, y }) => ({ x: (x + 500) % 600, y })));
    expect(await inked(page, [50, 150], [450, 100], [120, 100])).toEqual([true, true, false]);
  });

  it('draws turning circles of radius speed / turnRate', async () => {
    const page = await show(site, { species: { me: { ...spots([300, 200]), speed: 120, turnRate: 2 } } });
    await page.evaluate(() => draw());
    const arc = (side, radius) =>
      [2.8, 2.85, 2.9, 2.95].map((a) => [300 + radius * Math.cos(a), 200 + side * 60 + radius * Math.sin(a)]);
    for (const side of [1, -1]) {
      expect(await inked(page, ...arc(side, 60))).toContain(true);
      expect(await inked(page, ...arc(side, 55), ...arc(side, 65))).not.toContain(true);
    }
  });

  it.each([[[300, 200]], [[590, 5]]])('keeps the labels of like pulls apart and in the picture at %j', async (spot) => {
    const steer = Array.from({ length: 7 }, (_, index) => ({ rule: 'head', heading: index / 50 }));
    const page = await show(site, { edges: 'wall', species: { me: { ...spots(spot), steer } } });
    const boxes = await page.evaluate(() => draw() && labels);
    expect(boxes).toHaveLength(8);
    for (const [index, [x, y, width, height]] of boxes.entries()) {
      expect(x >= 0 && y >= 0 && x + width <= 600 && y + height <= 400).toBe(true);
      const hit = boxes
        .slice(index + 1)
        .filter(([a, b, w, h]) => a < x + width && x < a + w && b < y + height && y < b + h);
      expect(hit).toEqual([]);
    }
  });

  it('counts 100,000 that it sees, but looks up only the few that it marks', async () => {
    const me = { ...spots([300, 200]), steer: [{ rule: 'attract', of: 'dust' }] };
    const page = await show(site, { species: { me, dust: { count: 100_000 } } });
    const [seen, lookups] = await page.evaluate(() => {
      let lookups = 0;
      const get = world.get.bind(world);
      world.get = (id) => ++lookups && get(id);
      return [draw().counts.seen, lookups];
    });
    expect([seen, lookups]).toEqual([100_000, 300]);
  });

  it('refuses bad arguments by name, restores the context, and draws nothing of a removed agent', async () => {
    const page = await show(site, { species: { me: spots([300, 200]) } });
    await expect(page.evaluate(() => turnwise.createOverlay(world, { x: 1, y: 1 }))).rejects.toThrow(
      /agent must be an agent of this world/,
    );
    await expect(page.evaluate(() => turnwise.createOverlay(world, me).draw(context.canvas))).rejects.toThrow(
      /context must be the 2D context/,
    );
    await expect(page.evaluate(() => draw(() => ({ x: 0 })))).rejects.toThrow(
      /toScreen\(point\)\.y must be a finite number/,
    );
    expect(await page.evaluate(() => draw() && [context.fillStyle, context.lineWidth])).toEqual(['#000000', 1]);
    expect(await page.evaluate(() => world.remove(me) ?? draw())).toBeUndefined();
    expect(await inked(page, [311, 200])).toEqual([false]);
  });
});
