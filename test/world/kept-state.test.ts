// What rules remember across `setScene`. Snapshots show it, by the paths of the rules.
import fc from 'fast-check';
import {
  attract,
  avoid,
  chase,
  createWorld,
  escort,
  evade,
  flock,
  follow,
  goTo,
  keep,
  sum,
  wander,
} from 'turnwise/world';
import { expect, test } from 'vitest';
import { unpack } from '../snapshot/support.ts';
import { run } from './stepping.ts';

const square = (side) => [
  [100, 100],
  [100 + side, 100],
  [100 + side, 100 + side],
  [100, 100 + side],
];

/** Each has a state of its own, and no two see alike, so they share no memory. */
const RULES = [
  wander(),
  wander({ period: 3 }),
  chase('prey'),
  chase('prey', { memory: 2 }),
  evade('prey'),
  attract('prey', { memory: 1, fov: 2 }),
  attract('prey', { memory: 1, fov: 3 }),
  flock({ memory: 1 }),
  follow(square(50), { closed: true }),
  follow(square(300), { closed: true }),
  escort('prey', { slots: square(10) }),
  avoid({ lookAhead: 5 }),
];

const sceneWith = (steer, settings = {}) => ({
  edges: 'wall',
  species: {
    a: { count: 6, speed: 200, turnRate: 4, range: 400, steer, ...settings },
    prey: { count: 5, speed: 50, steer: [wander()] },
  },
});

function startedWorld(steer, settings?) {
  const world = createWorld(sceneWith(steer, settings));
  run(world, 20);
  return world;
}

/** The columns of the rule at `path`, by their own names. */
function stateAt(world, path) {
  const own = Object.entries(unpack(world.snapshot()).columns[0]).filter(([name]) => name.startsWith(`${path}.`));
  return Object.fromEntries(own.map(([name, bits]) => [name.slice(path.length + 1), [...bits]]));
}

const isBlank = (state) => Object.values(state).every((bits) => bits.every((word) => word === 0));

test('a rule that stays keeps its state, whichever others come or go, and wherever it is moved', () => {
  const layout = fc.shuffledSubarray(RULES).chain((rules) =>
    fc.nat(rules.length).map((flat) => ({
      rules,
      steer: [...rules.slice(0, flat), sum(rules.slice(flat))],
      pathOf(rule) {
        const index = rules.indexOf(rule);
        return index < flat ? `steer[${index}]` : `steer[${flat}].rules[${index - flat}]`;
      },
    })),
  );
  const withState = new Set();
  const property = fc.property(layout, layout, (before, after) => {
    const world = startedWorld(before.steer);
    const states = new Map(before.rules.map((rule) => [rule, stateAt(world, before.pathOf(rule))]));
    world.setScene(sceneWith(after.steer));
    for (const rule of after.rules) {
      const state = stateAt(world, after.pathOf(rule));
      if (states.has(rule)) expect(state, rule.rule).toEqual(states.get(rule));
      else if (!before.rules.some((other) => other.rule === rule.rule)) expect(isBlank(state), rule.rule).toBe(true);
      if (!isBlank(state)) withState.add(rule);
    }
    run(world, 2);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
  expect(withState.size).toBe(RULES.length);
});

test('adding a rule of no weight, and taking it away again, leaves the future as it was', () => {
  const steer = [wander(), chase('prey', { memory: 1 }), follow(square(200), { closed: true })];
  const [changed, left] = [startedWorld(steer), startedWorld(steer)];
  changed.setScene(sceneWith([follow([[5, 5]], { weight: 0 }), ...steer]));
  run(changed, 30);
  changed.setScene(sceneWith(steer));
  run(changed, 30);
  run(left, 60);
  expect(changed.hash()).toBe(left.hash());
});

test.each([
  ['its weight', wander(), wander({ weight: 2 })],
  ['how far it sees, with a memory', attract('prey', { memory: 1 }), attract('prey', { memory: 2, range: 90 })],
  ['where its waypoints are', follow(square(50)), follow(square(60))],
  ['whether its path is closed', follow(square(50)), follow(square(50), { closed: true })],
])('a rule keeps its state when it changes %s, and another is added', (_, before, after) => {
  const world = startedWorld([before]);
  const state = stateAt(world, 'steer[0]');
  world.setScene(sceneWith([keep(), after]));
  expect(isBlank(state)).toBe(false);
  expect(stateAt(world, 'steer[1]')).toEqual(state);
});

test.each([
  ['whom it senses', chase('prey'), chase('a')],
  [
    'the order of those that it remembers',
    attract(['a', 'prey'], { memory: 1 }),
    attract(['prey', 'a'], { memory: 1 }),
  ],
  ['how many waypoints it has', follow(square(50)), follow(square(50).slice(2))],
  ['its kind', chase('prey'), evade('prey')],
])('a rule starts afresh when it changes %s', (_, before, after) => {
  const world = startedWorld([before]);
  expect(isBlank(stateAt(world, 'steer[0]'))).toBe(false);
  world.setScene(sceneWith([after]));
  expect(isBlank(stateAt(world, 'steer[0]'))).toBe(true);
});

test("a slider that takes one rule through another's setting does not swap their states", () => {
  const world = startedWorld([wander({ period: 1 }), wander({ period: 2 })]);
  const states = () => [stateAt(world, 'steer[0]'), stateAt(world, 'steer[1]')];
  const before = states();
  for (const period of [2, 3]) {
    world.setScene(sceneWith([wander({ period }), wander({ period: 2 })]));
    expect(states()).toEqual(before);
  }
  expect(before[0]).not.toEqual(before[1]);
});

test('a shared memory stays when the rule that it was saved under goes', () => {
  const second = attract('prey', { weight: 2 });
  const world = startedWorld([attract('prey'), second], { memory: 1 });
  const memory = stateAt(world, 'steer[0]');
  world.setScene(sceneWith([keep(), second], { memory: 1 }));
  expect(isBlank(memory)).toBe(false);
  expect(stateAt(world, 'steer[1]')).toEqual(memory);
});

test('a unit that has arrived is not reported again when a rule is put before its goTo', () => {
  const trip = goTo({ x: 400, y: 300 });
  const world = createWorld(sceneWith([trip]));
  let arrivals = 0;
  world.on('arrived', 'a', () => arrivals++);
  run(world, 400);
  world.setScene(sceneWith([follow([[5, 5]], { weight: 0 }), trip]));
  expect(world.agents('a').map(({ journey }) => journey)).toEqual(Array(6).fill('arrived'));
  run(world, 5);
  expect(arrivals).toBe(6);
});
