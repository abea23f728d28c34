import { escort, follow, goTo } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { run } from '../world/stepping.ts';
import { crowd, distance, rect, send, times, UNIT, walk } from './support.ts';

const placeOf = ({ x, y, heading }) => ({ x, y, heading });

describe('those who stand', () => {
  const HERE = { x: 300, y: 301 };
  test.each([
    ['with no target', {}, {}],
    ['on their target', {}, { target: HERE }],
    ['at the end of a path', { steer: [follow([HERE])] }, {}],
    ['in a formation', { steer: [escort('flag', { slots: [{ x: 0, y: 0 }] })] }, {}],
  ])('%s make way, and go back', (_, body, options) => {
    const world = crowd({ stander: { ...UNIT, ...body }, flag: { agents: [{ ...HERE, heading: 2 }] } });
    const stander = world.add('stander', { ...HERE, heading: 2, ...options });
    run(world, 5);
    const { journey } = stander;
    let events = 0;
    if (!body.steer) world.on('arrived', 'stander', () => events++);
    const walker = send(world, [100, 300], [500, 300]);
    let farthest = 0;
    const each = () => {
      farthest = Math.max(farthest, distance(stander, HERE));
      expect(stander.journey).toBe(journey);
    };
    const { seconds, gap } = walk(world, [walker], { watched: [walker, stander], each });
    run(world, 60);
    expect(farthest).toBeGreaterThan(2);
    expect(seconds).toBeLessThan(4.2);
    expect(gap).toBeGreaterThan(0);
    expect(distance(stander, HERE)).toBeLessThan(0.15);
    expect(stander.heading).toBeCloseTo(2, 2);
    expect([events, Math.hypot(stander.vx, stander.vy)]).toEqual([0, 0]);
  });

  test.each([
    ['speed up slowly', { acceleration: 60 }],
    ['drift', { drift: 0.4 }],
    ['turn slowly', { turnRate: '90deg', turnAcceleration: 5 }],
    ['ease their turns', { ease: 0.3 }],
    ['are noisy', { noise: { normal: 0.1 } }],
    ['are slow', { speed: 10 }],
  ])('and %s come to rest where they were', (_, body) => {
    const world = crowd({ stander: { ...UNIT, ...body } });
    const stander = world.add('stander', { ...HERE, heading: 2 });
    let farthest = 0;
    const each = () => (farthest = Math.max(farthest, distance(stander, HERE)));
    expect(walk(world, [send(world, [100, 300], [500, 300])], { each }).seconds).toBeLessThan(4.4);
    run(world, 600);
    const rest = placeOf(stander);
    run(world, 30);
    expect(placeOf(stander)).toEqual(rest);
    expect(farthest).toBeGreaterThan(2);
    expect(distance(stander, HERE)).toBeLessThan(1.5);
  });

  test.each([
    [12.5, 11],
    [14, 9],
    [18, 8],
  ])('in ranks %s apart let one through, and close up again', (gap, seconds) => {
    const world = crowd();
    const ranks = times(81, (index) =>
      world.add('unit', { x: 300 + gap * (index % 9), y: 303 + gap * (Math.floor(index / 9) - 4) }),
    );
    const before = ranks.map(placeOf);
    expect(walk(world, [send(world, [100, 300], [700, 300])]).seconds).toBeLessThan(seconds);
    run(world, 300);
    expect(Math.max(...ranks.map((each, index) => distance(each, before[index])))).toBeLessThan(3);
    expect(Math.max(...ranks.map(({ vx, vy }) => Math.hypot(vx, vy)))).toBeLessThan(1e-3);
  });

  test('do not go back to where they were put from', () => {
    const world = crowd();
    const stander = world.add('unit', { x: 300, y: 301 });
    send(world, [100, 300], [500, 300]);
    run(world, 110);
    expect(stander.y).toBeGreaterThan(302);
    Object.assign(stander, { x: 600, y: 100 });
    run(world, 120);
    expect([stander.x, stander.y]).toEqual([600, 100]);
  });

  test('stay put for a stream of 80 if they are fixed', () => {
    const world = crowd({ post: { ...UNIT, mass: 'fixed' } });
    const post = world.add('post', { x: 400, y: 300 });
    const units = times(80, (index) => send(world, [40 + 15 * (index >> 3), 248 + 15 * (index % 8)], [700, 300]));
    expect(walk(world, units, { watched: [] }).seconds).toBeLessThan(12);
    expect([post.x, post.y]).toEqual([400, 300]);
  });
});

describe.each(['driven', 'fixed', 'driven with a goTo rule'])('agents that are %s', (kind) => {
  const BODIES = { driven: { radius: 6, solid: true }, fixed: { radius: 6, solid: true, mass: 'fixed' } };

  function fenced(places, scene) {
    const world = crowd({ post: BODIES[kind] ?? UNIT }, scene);
    for (const [x, y] of places) {
      const post = world.add('post', { x, y });
      if (kind !== 'fixed') world.drive(post, { x, y });
    }
    return world;
  }

  const line = (count, gap, middle = 300) => times(count, (index) => [300, middle + gap * (index - (count - 1) / 2)]);

  test.each([2, 3, 4, 7, 11, 25])('are gone round in a line of %s', (count) => {
    for (const [gap, y] of [
      [12, 300],
      [13, 304],
      [18, 300],
      [22, 295],
    ]) {
      const world = fenced(line(count, gap));
      const walker = send(world, [100, y], [500, y]);
      const result = walk(world, [walker], { watched: [walker] });
      expect(result.seconds, `${gap} apart`).toBeLessThan(4.3 + (count * gap) / 100);
    }
  });

  test('are gone round by the open end of a line that meets a wall', () => {
    for (const wall of [rect(290, 0, 20, 260), rect(290, 340, 20, 260)]) {
      const world = fenced(line(7, 12), { obstacles: [wall] });
      expect(walk(world, [send(world, [100, 300], [500, 300])]).seconds).toBeLessThan(7);
    }
  });

  test('are gone round from inside a cup', () => {
    const sides = [-48, 48].flatMap((y) => times(12, (index) => [288 - 12 * index, 300 + y]));
    const world = fenced([...line(9, 12), ...sides]);
    expect(walk(world, [send(world, [250, 300], [500, 300])]).seconds).toBeLessThan(10);
  });

  test('are gone round by a crowd', () => {
    const world = fenced(line(11, 12));
    const units = times(30, (index) =>
      send(world, [40 + 20 * (index % 5), 250 + 20 * Math.floor(index / 5)], [600, 300]),
    );
    expect(walk(world, units, { watched: [] }).seconds).toBeLessThan(11);
  });

  test('that close the way leave it stuck', () => {
    const world = fenced(line(9, 12, 54), { height: 108 });
    const walker = send(world, [100, 54], [500, 54]);
    let stuck = 0;
    world.on('stuck', 'unit', () => stuck++);
    run(world, 900);
    expect([stuck, walker.x < 300]).toEqual([1, true]);
  });

  test.each([1, 2, 3])('that plug a door leave a whole squad stuck, though it paces to and fro (seed %s)', (seed) => {
    const unit = { ...UNIT, count: 5, start: { x: 250, y: 300, radius: 70 }, steer: [goTo({ x: 700, y: 300 })] };
    const plug = { solid: true, radius: 30, mass: 'fixed', agents: [{ x: 370, y: 300 }] };
    const world = crowd({ unit, plug }, { seed, obstacles: [rect(400, 0, 20, 290), rect(400, 310, 20, 290)] });
    let stuck = 0;
    world.on('stuck', 'unit', () => stuck++);
    run(world, 2400);
    expect(stuck).toBe(5);
  });
});

describe('in a tunnel one body wide', () => {
  const straight = (width) => ({
    obstacles: [rect(300, 0, 200, 300 - width / 2), rect(300, 300 + width / 2, 200, 300 - width / 2)],
  });

  test.each([12, 14, 20, 23])('%s across, one backs out and both arrive', (width) => {
    for (const lead of [0, 60, -60]) {
      const world = crowd({}, straight(width));
      const pair = [send(world, [200 + lead, 300], [600, 300]), send(world, [600, 300], [200, 300])];
      let stuck = 0;
      world.on('stuck', 'unit', () => stuck++);
      expect(walk(world, pair).seconds).toBeLessThan(11);
      expect(stuck).toBe(0);
    }
  });

  test.each([2, 5, 10])('%s from each end all get through', (count) => {
    const world = crowd({}, straight(14));
    const units = times(2 * count, (index) => {
      const y = 300 + 20 * ((index >> 1) - count / 2);
      return index % 2 ? send(world, [200, y], [650, y]) : send(world, [600, y], [150, y]);
    });
    expect(walk(world, units, { watched: [], limit: 90 }).seconds).toBeLessThan(12 + 6 * count);
  });

  test.each([
    ['bends', ['...#######...', '......####...', '...##.####...', '...##........', '...#######...']],
    ['has only a niche', ['#############', '.............', '########.####', '#############', '#############']],
  ])('that %s, both arrive', (_, rows) => {
    for (const order of [1, -1]) {
      const world = crowd({}, { tiles: { size: 14, rows } });
      const ends = [
        [7, 21],
        [175, 21],
      ];
      const pair = [ends, ends.toReversed()].sort(() => order).map(([from, to]) => send(world, from, to));
      expect(walk(world, pair).seconds).toBeLessThan(12);
    }
  });

  test('one that stands in it walks out ahead, and goes back', () => {
    const world = crowd({}, straight(14));
    const stander = send(world, [380, 300], [380, 300]);
    expect(walk(world, [send(world, [200, 300], [650, 300])]).seconds).toBeLessThan(7);
    run(world, 300);
    expect(distance(stander, stander.target)).toBeLessThan(0.15);
  });
});
