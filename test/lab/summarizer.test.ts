import { randomLcg, randomNormal } from 'd3-random';
import fc from 'fast-check';
import { createWorld as createSpatialWorld } from 'turnwise/3d';
import { summarizer, watch } from 'turnwise/lab';
import { createWorld, flock } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import vicsek from '../../scenes/vicsek.json' with { type: 'json' };
import { MEASURES } from '../../src/lab/measures.ts';
import { crowdOf, times } from './brute.ts';

const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;
const dot = (a, b) => sum(a.map((part, axis) => part * b[axis]));
const near = (values, digits = 9) => values.map((value) => (value === null ? null : expect.closeTo(value, digits)));

/** From rows of two parts or three. The velocities are the headings too. */
function frameOf(points, velocities = points.map((point) => point.map((_, axis) => +(axis === 0)))) {
  const columns = ['x', 'y', 'z']
    .slice(0, points[0].length)
    .flatMap((name, axis) => [
      [name, points.map((point) => point[axis])],
      ...['h', 'v'].map((kind) => [kind + name, velocities.map((velocity) => velocity[axis])]),
    ]);
  return Object.fromEntries(columns);
}

function measure(name, frames, options = {}) {
  const summary = summarizer({ measures: [name], ...options });
  for (const frame of [frames].flat()) summary.update(frame);
  return summary.read()[name];
}

const ofVelocities = (name, velocities) => measure(name, frameOf(velocities, velocities));
const boxOf = (dimensions, side) => ({ width: side, height: side, ...(dimensions === 3 && { depth: side }) });

function scatter(count, dimensions, side, seed) {
  const random = randomLcg(seed);
  const normal = randomNormal.source(random)();
  const points = times(count, () => times(dimensions, () => side * random()));
  const velocities = times(count, () => times(dimensions, normal));
  return frameOf(points, velocities);
}

/** Each ordered pair, with its shortest offset. */
function pairsOf(points, side) {
  const short = (offset) => (side ? offset - side * Math.round(offset / side) : offset);
  const offsetOf = (a, b) => points[b].map((part, axis) => short(part - points[a][axis]));
  const pairs = points.flatMap((_, a) => points.map((_, b) => ({ a, b, offset: offsetOf(a, b) })));
  return pairs.filter(({ a, b }) => a !== b).map((pair) => ({ ...pair, distance: Math.hypot(...pair.offset) }));
}

describe('of one frame', () => {
  test('speed is the mean length of the velocities, and null without them', () => {
    expect(
      ofVelocities(
        'speed',
        times(2, (row) => [3 * row, 4 * row]),
      ),
    ).toBe(2.5);
    expect(ofVelocities('speed', [[3, 4, 12]])).toBe(13);
    expect(measure('speed', { x: [0], y: [0], heading: [1] })).toBeNull();
  });

  test.each([0, 0.3, Math.PI / 4, 1.2])('nematic order at ±%f from an axis, either way along it', (angle) => {
    const angles = [angle, -angle, Math.PI + angle, Math.PI - angle].map((each) => each + 0.7);
    const headings = angles.map((each) => [5 * Math.cos(each), 5 * Math.sin(each)]);
    expect(ofVelocities('nematicOrder', headings)).toBeCloseTo(Math.abs(Math.cos(2 * angle)), 12);
  });

  test.each([0, 0.3, Math.acos(3 ** -0.5), Math.PI / 2])('nematic order on a tilted cone of %f', (angle) => {
    const basis = [
      [2, 3, 6],
      [3, -6, 2],
      [6, 2, -3],
    ];
    const headings = times(8, (index) => {
      const round = (index * Math.PI) / 4;
      const parts = [Math.cos(angle), Math.sin(angle) * Math.cos(round), Math.sin(angle) * Math.sin(round)];
      return basis.map((row) => dot(row, parts) * (index % 2 ? -1 : 1));
    });
    // The eigenvalues are P₂(cos θ) along the axis, and minus half of that across it.
    const legendre = (3 * Math.cos(angle) ** 2 - 1) / 2;
    expect(ofVelocities('nematicOrder', headings)).toBeCloseTo(Math.max(legendre, -legendre / 2), 7);
  });

  test.each([
    [2, 400],
    [3, 5000],
  ])('in %iD, a wave over %i agents has the correlation cos kr, and a quarter of its length', (dimensions, count) => {
    const points = times(count, (row) => [(100 * row) / count, 7, 9].slice(0, dimensions));
    const phase = (x) => (2 * Math.PI * x) / 50;
    const velocities = points.map(([x]) => [9, 9, 40 + Math.cos(phase(x)), Math.sin(phase(x))].slice(-dimensions));
    const [frame, wrap] = [frameOf(points, velocities), boxOf(dimensions, 100)];
    expect(measure('correlationLength', frame, { wrap })).toBeCloseTo(12.5, 1);
    const { distance, value } = measure('velocityCorrelation', frame, { wrap });
    expect(distance.at(-1)).toBeCloseTo(50 - 50 / 80, 9);
    expect(value).toEqual(
      near(
        distance.map((r) => Math.cos(phase(r))),
        1,
      ),
    );
  });

  test('agents that move alike, or stand on one spot, have no correlation', () => {
    const alike = frameOf(
      times(3, (row) => [row, 0]),
      times(3, () => [0.1, 0.7]),
    );
    const piled = frameOf(
      times(3, () => [1, 1]),
      times(3, (row) => [row, 1]),
    );
    for (const name of ['correlationLength', 'velocityCorrelation']) {
      expect([measure(name, alike), measure(name, piled)]).toEqual([null, null]);
    }
  });
});

describe.each([2, 3])('pairs in %iD', (dimensions) => {
  const ball = (radius) => (dimensions === 3 ? (4 / 3) * Math.PI * radius ** 3 : Math.PI * radius ** 2);

  test.each(['pairDistribution', 'velocityCorrelation', 'neighbourMap'])(
    'with a range, %s is the same whether a lone agent comes first or last',
    (name) => {
      const [lone, crowd] = [1, 20].map((count) => scatter(count, dimensions, 10, 1));
      const options = { range: 5, bins: 4 };
      expect(measure(name, [lone, crowd], options)).toEqual(measure(name, [crowd, lone], options));
    },
  );

  test('an even scatter has g(r) = 1 and its own density all round, when sampled too', () => {
    const frames = times(4, (seed) => scatter(4000, dimensions, 10, seed + 1));
    const options = { wrap: boxOf(dimensions, 10), range: dimensions === 3 ? 1.5 : 0.6, bins: 4 };
    for (const value of measure('pairDistribution', frames, options).value) expect(value).toBeCloseTo(1, 1);
    const { density } = measure('neighbourMap', frames, options);
    expect(density.flat()).toHaveLength(dimensions === 3 ? 8 : 16);
    for (const value of density.flat()) expect(value / (3999 / 10 ** dimensions)).toBeCloseTo(1, 1);
  });

  test('the curves agree with a count of every pair', () => {
    const crowds = crowdOf(dimensions).map((points) => points.slice(0, 120));
    fc.assert(
      fc.property(crowds, fc.constantFrom(undefined, 90), (points, side) => {
        const velocities = points.map((_, row) => times(dimensions, (axis) => Math.sin(row * row + axis) + 0.3));
        const frame = frameOf(points, velocities);
        const options = { wrap: side && boxOf(dimensions, side), range: 42.1, bins: 5 };
        const pairs = pairsOf(points, side);
        const binned = times(5, (bin) => pairs.filter(({ distance }) => Math.floor(distance / 8.42) === bin));
        fc.pre(binned.flat().length > 0 && pairs.some(({ distance }) => distance > 1e-6));

        const density = side ? pairs.length / side ** dimensions : binned.flat().length / ball(42.1);
        const g = binned.map(({ length }, bin) => length / (ball(8.42 * (bin + 1)) - ball(8.42 * bin)) / density);
        expect(measure('pairDistribution', frame, options).value).toEqual(near(g));

        const drift = times(dimensions, (axis) => mean(velocities.map((velocity) => velocity[axis])));
        const u = velocities.map((velocity) => velocity.map((part, axis) => part - drift[axis]));
        const atZero = mean(u.map((each) => dot(each, each)));
        const c = binned.map((bin) => (bin.length ? mean(bin.map(({ a, b }) => dot(u[a], u[b]))) / atZero : null));
        expect(measure('velocityCorrelation', frame, options).value).toEqual(near(c));
      }),
      { seed: 1, numRuns: 20 },
    );
  });

  test('the map turns with the agent, and sees across an edge', () => {
    // The first heads along +y, and has the second 1.5 ahead and 2.5 toward −x. The second has no heading.
    const points = [
      [1, 99, 5],
      [98.5, 0.5, 5],
    ].map((point) => point.slice(0, dimensions));
    const frame = frameOf(points, [[0, 2, 0], times(3, () => 0)]);
    const options = { wrap: boxOf(dimensions, 100), range: 4, bins: 8 };
    const { ahead, side, density } = measure('neighbourMap', frame, options);
    const filled = density.flatMap((row, j) => row.flatMap((value, i) => (value ? [[ahead[i], side[j], value]] : [])));
    expect(filled).toEqual([[1.5, 2.5, expect.closeTo(dimensions === 3 ? 1 / (2 * Math.PI * 2.5) : 1, 12)]]);
  });
});

describe('over time', () => {
  const OVER_TIME = ['polarizationDeviation', 'susceptibility', 'binderCumulant'];
  const heading = (...angles) => ({ id: angles.map((_, row) => row), x: angles, y: angles, heading: angles });

  test('order and disorder in turn have the moments of a coin', () => {
    const frames = [heading(0, 0, 0, 0), heading(0, Math.PI), heading(), heading(1, 1, 1, 1), heading(1, 1 + Math.PI)];
    expect(OVER_TIME.map((name) => measure(name, frames))).toEqual(near([1 / 2, 3 / 4, 1 - 2 / 3]));
    expect(OVER_TIME.map((name) => measure(name, frames[0]))).toEqual([null, null, null]);
  });

  test('random directions in 3D have a Binder cumulant of 4/9', () => {
    const frames = times(2000, (seed) => scatter(30, 3, 1, 7919 * seed + 1));
    expect(Math.abs(measure('binderCumulant', frames) - 4 / 9)).toBeLessThan(0.03);
  });

  test.each([
    [0.5, 2 / 3, 0.001],
    [2 * Math.PI, 1 / 3, 0.05],
  ])('the Binder cumulant of the Vicsek model at a noise of %f is %f', (uniform, expected, tolerance) => {
    const particle = { ...vicsek.species.particle, count: 100, noise: { uniform } };
    const world = createWorld({ ...vicsek, width: 5, height: 5, species: { particle } });
    while (world.steps < 500) world.step();
    const watcher = watch(world, { measures: ['binderCumulant'] });
    while (world.steps < 4500) {
      world.step();
      watcher.update();
    }
    expect(Math.abs(watcher.read().binderCumulant - expected)).toBeLessThan(tolerance);
  });

  test('a summary is the mean over the frames in which a measure exists, and a gap breaks the flips', () => {
    const summary = summarizer({ dt: 0.5 });
    const rows = [heading(0), heading(1, 4), heading(0, 4), heading(), heading(3)].map(summary.update);
    expect(rows.map(({ count }) => count)).toEqual([1, 2, 2, 0, 1]);
    expect(summary.read()).toMatchObject({ count: 1.5, groupCount: 1, flips: 1 / 1.5 });
    expect(summary.read().nearestDistance).toBeCloseTo(3.5 * Math.SQRT2, 12);
    summary.reset();
    expect(summary.read()).toEqual(watch(createWorld({})).read());
  });

  test('a refused frame changes nothing', () => {
    const summary = summarizer({ measures: Object.keys(MEASURES), dt: 1 });
    for (const frame of [heading(0, 1), heading(1, 3)]) summary.update(frame);
    const before = summary.read();
    expect(() => summary.update({ ...heading(2, 5), id: [1, 1] })).toThrow(/id\[1\]/);
    expect(() => summary.update({ ...heading(2, 5), vx: [1, 1], vy: [1, Number.NaN] })).toThrow(/vy\[1\]/);
    expect(() => summary.update(scatter(2, 3, 1, 1))).toThrow(/hz must be left out/);
    expect(summary.read()).toEqual(before);
  });

  test.each([
    [{ measures: ['nematic'] }, /did you mean "nematicOrder"/],
    [{ measures: 'speed' }, /a list of names/],
    [{ bins: 1e9 }, /bins must be .* 1000/],
    [{ range: 0 }, /range must be/],
    [{ custom: { speed: () => 1 } }, /no built-in measure's; got "speed"/],
    [{ custom: { mine: 3 } }, /custom\.mine must be a function/],
  ])('refuses %j', (options, message) => {
    expect(() => summarizer(options)).toThrow(message);
    expect(() => watch(createWorld({}), options)).toThrow(message);
  });
});

describe("measures of one's own", () => {
  const frame = { x: [3, 1], y: [0, 0], hx: [2, 0], hy: [0, 2] };
  const take = (custom) => summarizer({ measures: [], custom }).update(frame);

  test('get copies, and may have no value', () => {
    const custom = { least: ({ x }) => x.sort()[0], first: ({ x, hx }) => x[0] + hx[0], none: () => 0 / 0 };
    expect(take(custom)).toEqual({ least: 1, first: 4, none: null });
  });

  test('are named when they fail', () => {
    expect(() => take({ mine: ({ z }) => z[0] })).toThrow(/The measure "mine" threw/);
    expect(() => take({ mine: async () => 1 })).toThrow(/measure "mine" must be a number or null; got .*Promise/);
  });
});

test.each([
  [2, createWorld],
  [3, createSpatialWorld],
])('a watcher in %iD gives every measure of its agents, and leaves the world alone', (dimensions, create) => {
  const bird = { count: 30, speed: 60, traits: { size: 2 }, steer: [flock()] };
  const wrap = boxOf(dimensions, 200);
  const world = create({ ...wrap, species: { a: bird, b: { ...bird, speed: 20, traits: { size: 4, own: 1 } } } });
  const custom = { size: ({ traits }) => mean(traits.size) };
  const options = { measures: Object.keys(MEASURES), groupDistance: 20 };
  const watcher = watch(world, { ...options, custom });
  const [history, last] = times(2, () => summarizer({ ...options, wrap, dt: world.scene.dt }));
  const now = () => {
    const agents = [...world.agents('a'), ...world.agents('b')];
    const rows = (...names) => agents.map((agent) => names.slice(0, dimensions).map((name) => agent[name]));
    const directions = agents.map(
      ({ heading, direction }) => direction ?? { x: Math.cos(heading), y: Math.sin(heading) },
    );
    const axes = ['x', 'y', 'z'].slice(0, dimensions);
    const headings = axes.map((axis) => [`h${axis}`, directions.map((direction) => direction[axis])]);
    return { ...frameOf(rows(...axes), rows('vx', 'vy', 'vz')), ...Object.fromEntries(headings) };
  };
  history.update(now());
  while (world.steps < 20) {
    world.step();
    watcher.update();
    history.update(now());
  }
  last.update(now());
  const hash = world.hash();
  const reading = watcher.read();
  expect([reading.size, world.hash()]).toEqual([3, hash]);
  const numbers = (value) => (typeof value === 'object' && value ? Object.values(value).flat(2) : [value]);
  for (const [name, { kind }] of Object.entries(MEASURES)) {
    expect(reading[name], name).not.toBeNull();
    expect(numbers(reading[name]), name).toEqual(near(numbers((kind === 'time' ? history : last).read()[name]), 4));
  }
});
