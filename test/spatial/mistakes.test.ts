// What someone who comes from three.js, or from 2D, is likely to pass.
import { Euler, Object3D, Quaternion, Vector3 } from 'three';
import { createWorld, follow, goTo, head, seek, turnToward } from 'turnwise/3d';
import { attach, drive } from 'turnwise/three';
import { createOverlay } from 'turnwise/view';
import * as planar from 'turnwise/world';
import { expect, test } from 'vitest';

const AT = { x: 10, y: 20, z: 30 };
const POSE = { ...AT, direction: { x: 1, y: 0, z: 0 } };
const OPTIONS = { turnRate: 1, dt: 1 };

const withSpecies = (a) => createWorld({ species: { a } });
const withRule = (rule) => withSpecies({ steer: [rule] });

function expectRefused(call, value, message) {
  const world = withRule(goTo());
  const agent = world.add('a', AT);
  const before = world.hash();
  expect(() => call(value, world, agent)).toThrow(message);
  expect(world.hash()).toBe(before);
}

const POINTS = {
  target: (value, _, agent) => Object.assign(agent, { target: value }),
  nearest: (value, world) => world.nearest('a', value),
  within: (value, world) => world.within('a', value),
  add: (value, world) => world.add('a', value),
  raycast: (value, world) => world.raycast(AT, value),
  push: (value, _, agent) => agent.push(value),
  seek: (value) => seek(POSE, value, OPTIONS),
  goTo: (value) => goTo(value),
};

const DIRECTIONS = {
  add: (direction, world) => world.add('a', { ...AT, direction }),
  'agent.direction': (direction, _, agent) => Object.assign(agent, { direction }),
  seek: (direction) => seek({ ...AT, direction }, AT, OPTIONS),
  turnToward: (direction) => turnToward(AT, direction, 1),
};

const SCENE_DIRECTIONS = {
  up: (up) => createWorld({ up }),
  head: (direction) => withRule(head(direction)),
  'a listed agent': (direction) => withSpecies({ agents: [{ ...AT, direction }] }),
};

test.each(Object.entries({ ...POINTS, follow: (value) => withRule(follow([value])) }))(
  '%s asks for the position of an Object3D',
  (_, call) => expectRefused(call, new Object3D(), 'for an Object3D, pass its .position'),
);

test.each(Object.entries({ ...DIRECTIONS, ...SCENE_DIRECTIONS }))('%s refuses a rotation by name', (_, call) => {
  expectRefused(call, new Euler(0, 1, 0), 'must be a vector, and not an Euler');
  expectRefused(call, new Quaternion(0, 0.6, 0, 0.8), 'must be a vector, and not a Quaternion');
});

test.each([...Object.entries(POINTS), ...Object.entries(DIRECTIONS)])('%s says that it takes no list', (_, call) => {
  expectRefused(call, [1, 0, 0], 'must be { x, y, z }, and not a list');
});

test('a list or an Object3D that has an x, y and z is a point', () => {
  const agent = withRule(goTo()).add('a', AT);
  for (const [z, holder] of [[], new Object3D()].entries()) {
    agent.target = Object.assign(holder, { x: 1, y: 2, z });
    expect(agent.target).toEqual({ x: 1, y: 2, z });
  }
});

test.each(Object.entries(SCENE_DIRECTIONS))('%s shows the numbers of a bad Vector3', (_, call) => {
  expectRefused(call, new Vector3(), 'not all 0 (its numbers are [0, 0, 0])');
  expectRefused(call, new Vector3(1, NaN, 0), '[1, NaN, 0]');
});

test.each(['position', 'quaternion'])('an agent refuses a %s', (field) => {
  const write = (value, _, agent) => Object.assign(agent, { [field]: value });
  expectRefused(write, new Object3D()[field], new RegExp(`^Cannot set ${field}: .* Writable: x, y, z, direction`));
});

test('bank says that it is in seconds', () => {
  expect(() => withSpecies({ bank: '30deg' })).toThrow(/bank must be a number of seconds .*got "30deg"/);
});

test.each([planar.goTo(new Vector3(1, 2, 3)), planar.head(AT), planar.head({ z: 1 }), planar.head(new Vector3(1))])(
  'the 2D builder of %j is traced to its import',
  (rule) => expect(() => withRule(rule)).toThrow('import the builders from turnwise/3d'),
);

test.each([
  ['2D', planar.createWorld],
  ['3D', createWorld],
])("a %s world names a driving Object3D's bad position", (_, create) => {
  const world = create({ species: { a: { count: 1 } } });
  const [agent] = world.agents('a');
  const object = new Object3D();
  drive(world, agent, object);
  for (const z of [NaN, 1e30]) {
    object.position.set(1, 2, z);
    expect(() => world.step()).toThrow(`agent ${agent.id}'s driving object.position must be`);
    expect(() => world.step()).toThrow(`got { x: 1, y: 2, z: ${z} }.`);
  }
  object.position.z = 3;
  world.step();
  expect(agent.x).toBe(1);
});

test.each([
  ['2D', planar.createWorld],
  ['3D', createWorld],
])('a %s world and its agents go by their public names in an error', (_, create) => {
  const world = create({ species: { a: { count: 1 } } });
  const [agent] = world.agents('a');
  expect(() => attach(agent, new Object3D())).toThrow('got an instance of Agent.');
  expect(() => attach(world, agent, world)).toThrow('got an instance of World.');
});

test('a 2D world sends an Object3D to turnwise/three, unless a game has given it an x and a y', () => {
  const world = planar.createWorld({ species: { a: { count: 1 } } });
  const [agent] = world.agents('a');
  for (const call of ['attach', 'drive'])
    expect(() => world[call](agent, new Object3D())).toThrow(`For an Object3D, use ${call}() of turnwise/three.`);
  world.drive(agent, Object.assign(new Object3D(), { x: 5, y: 6, heading: 0 }));
  expect([agent.x, agent.y]).toEqual([5, 6]);
});

test('the overlay refuses a 3D world', () => {
  expectRefused((_, world, agent) => createOverlay(world, agent), undefined, 'createOverlay draws only 2D worlds');
});
