import fc from 'fast-check';
import { createWorld, parseScene } from 'turnwise/world';
import { expect, test } from 'vitest';
import { checkPlayable } from '../../playground/share/limits.ts';
import { AWKWARD, CATALOGUE } from './scenes.ts';

const crowd = (count, steer = [], fields = {}, top = {}) => ({
  ...top,
  species: { a: { count, speed: 50, steer, ...fields } },
});
const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const rocks = (count) => ({
  obstacles: many(count, (index) => ({
    shape: 'circle',
    x: (index * 137.5) % 800,
    y: (index * 71.3) % 600,
    radius: 1,
  })),
});
const onOneSpot = { start: { x: 5, y: 5, radius: 0 } };
const near = [{ rule: 'attract', range: 5 }];

test.each(
  Object.entries({
    ...CATALOGUE,
    ...AWKWARD,
    'a flock of 100,000': crowd(1e5, [{ rule: 'flock' }]),
    'that flock on one spot': crowd(1e5, [{ rule: 'flock' }], onOneSpot),
    'the flock scene at 100,000': {
      ...CATALOGUE.flock,
      species: { item: { count: 20 }, bird: { ...CATALOGUE.flock.species.bird, count: 1e5 } },
    },
    'a short range': crowd(1e5, near),
    'a sample of everyone': crowd(1e5, [{ rule: 'attract', sample: 50 }]),
    'the nearest seven': crowd(1e5, [{ rule: 'align', nearest: 7 }]),
    'routes round 100 rocks': crowd(500, [{ rule: 'goTo', x: 1, y: 1 }], {}, rocks(100)),
    'many rocks and no routes': crowd(500, [{ rule: 'avoid' }], {}, rocks(3000)),
  }),
)('%s passes', (_, scene) => {
  expect(() => checkPlayable(scene)).not.toThrow();
});

test.each([
  ['species.a.count: with 10,000,000 agents', crowd(1e7)],
  ['species.a.steer[0]: with 100,000 agents that each look at about 100,000', crowd(1e5, [{ rule: 'attract' }])],
  ['species.a.steer[0].rules[0]', crowd(1e5, [{ rule: 'sum', rules: near }], onOneSpot)],
  ['species.a.steer[0]', crowd(1e5, near, {}, { width: 10, height: 10 })],
  ['species.a.steer[0]', crowd(0, near, { agents: many(3e4, () => ({ x: 1, y: 1 })) })],
  ['species.a.steer[0]', crowd(1e5, [{ rule: 'flock' }], { memory: 1 })],
  ['species.a.steer[0]', crowd(1e5, [{ rule: 'chase' }], onOneSpot)],
  [
    'species.a.steer: with 1,000 rules',
    crowd(
      1e5,
      many(1000, () => ({ rule: 'wander' })),
    ),
  ],
  ['10,000 waypoints', crowd(1e4, [{ rule: 'follow', path: many(1e4, (index) => [index % 800, 5]) }])],
  ['corners that the routes of goTo must join', crowd(1, [{ rule: 'goTo', x: 1, y: 1 }], {}, rocks(3000))],
  ['obstacles: with 5,000 obstacles', crowd(1e5, [], {}, rocks(5000))],
  ['species.a.radius: with bodies that cover the picture', crowd(5e4, [], { radius: 400 })],
  ['species.a.radius', crowd(1e6, [], { radius: 1, ...onOneSpot }, { edges: 'open', width: 1e6, height: 1e6 })],
  ['dt: at 0.000001', crowd(100, [], {}, { dt: 1e-6 })],
  ['MB', { species: { b: {}, a: { count: 1e5, steer: many(20, () => ({ rule: 'repel', of: 'b', memory: 1 })) } } }],
  ['species: there are 101', { species: Object.fromEntries(many(101, (index) => [`s${index}`, {}])) }],
])('a valid but heavy scene is refused: %s', (message, scene) => {
  const valid = parseScene(JSON.stringify(scene));
  expect(() => checkPlayable(valid)).toThrow(message);
});

test('the error leads to the field', () => {
  expect(() => checkPlayable(crowd(1e7))).toThrow(expect.objectContaining({ path: ['species', 'a', 'count'] }));
});

test('malformed scenes are left for the library to refuse', () => {
  const junk = fc.oneof(fc.constant(null), fc.string(), fc.boolean(), fc.array(fc.constant(null)), fc.constant({}));
  fc.assert(
    fc.property(junk, junk, junk, (a, b, c) => {
      const scene = crowd(
        -1,
        [a, { rule: 'flock', of: b, range: c }],
        { agents: b, start: c },
        { obstacles: a, dt: b },
      );
      checkPlayable(scene);
      expect(() => createWorld(scene)).toThrow();
    }),
    { seed: 1 },
  );
});
