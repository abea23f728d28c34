import fc from 'fast-check';
import * as spatial from 'turnwise/3d';
import * as planar from 'turnwise/world';
import { expect, test } from 'vitest';
import { parseScene as parseEitherScene } from '../../src/cli/worlds.ts';
import { PLANAR_FORMAT, resolveSceneIn } from '../../src/scene/index.ts';
import { massOf } from '../../src/scene/solids.ts';
import { SPATIAL_FORMAT } from '../../src/scene/spatial/index.ts';

const { first, follow, formula, goTo, head, keep, when } = spatial;
const resolve = (scene) => resolveSceneIn(scene, SPATIAL_FORMAT);
const species = (fields) => ({ species: { a: fields, b: {} } });
const rule = (data) => species({ steer: [data] });
const obstacle = (data) => ({ obstacles: [data] });
const ORIGIN = { x: 0, y: 0, z: 0 };
const RULE = 'species.a.steer[0]';

/** Another library's vector. */
class Vector {
  constructor(x, y, z) {
    Object.assign(this, { x, y, z, weight: 7 });
  }
}

function errorOf(scene, format) {
  try {
    resolveSceneIn(scene, format);
  } catch (error) {
    return error;
  }
  throw new Error('The scene was accepted.');
}

test('a 3D scene has the defaults of a 2D one, and a depth, an up, no limit on pitch and no banking', () => {
  const { species: kinds, ...world } = resolveSceneIn(species({}), PLANAR_FORMAT);
  const kind = { ...kinds.a, maxPitch: Math.PI / 2, bank: 0 };
  expect(resolve(species({}))).toStrictEqual({
    ...world,
    depth: 600,
    up: { x: 0, y: 1, z: 0 },
    species: { a: kind, b: kind },
  });
});

test('every field that 3D adds is kept, and the result resolves to itself through JSON', () => {
  const sphere = { shape: 'sphere', x: 1, y: 2, z: 3, radius: 4, layer: 'cloud' };
  const box = { shape: 'box', x: 1, y: 2, z: 3, width: 4, height: 5, depth: 6, opaque: false };
  const kind = {
    start: { x: 1, y: 2, z: 3, radius: 4 },
    agents: [{ x: 1, y: 2, z: 3, direction: [0, -3, 4] }],
    maxPitch: '30deg',
    bank: 0.5,
    steer: [when('on', [first(head([2, 0, 0]), follow([[1, 2, 3], new Vector(4, 5, 6)]), goTo(new Vector(7, 8, 9)))])],
  };
  const scene = resolve({ depth: 9, up: new Vector(0, 0, -5), obstacles: [sphere, box], ...species(kind) });
  const { start, agents, maxPitch, bank, steer } = scene.species.a;
  expect([scene.depth, scene.up, scene.obstacles]).toStrictEqual([9, { x: 0, y: 0, z: -1 }, [sphere, box]]);
  expect([start, bank, maxPitch]).toEqual([kind.start, 0.5, expect.closeTo(Math.PI / 6, 12)]);
  expect(agents).toEqual([{ x: 1, y: 2, z: 3, direction: { x: 0, y: -0.6, z: 0.8 } }]);
  expect(steer[0].rules[0].rules).toStrictEqual([
    { rule: 'head', weight: 1, direction: { x: 1, y: 0, z: 0 } },
    {
      rule: 'follow',
      weight: 1,
      path: [
        { x: 1, y: 2, z: 3 },
        { x: 4, y: 5, z: 6 },
      ],
      closed: false,
      reach: 10,
    },
    { rule: 'goTo', weight: 1, x: 7, y: 8, z: 9, within: 0 },
  ]);
  const text = JSON.stringify(scene, (_, value) => (value === Infinity ? 'unlimited' : value));
  expect(JSON.stringify(resolve(JSON.parse(text)))).toBe(JSON.stringify(scene));
});

test('a direction of any length but 0 keeps its way, gets length 1, and then keeps its bits', () => {
  const part = fc.double({ noNaN: true, noDefaultInfinity: true });
  const parts = fc.oneof(fc.tuple(part, part, part), fc.tuple(...Array(3).fill(fc.integer({ min: -99, max: 99 }))));
  const holds = (given) => {
    const largest = Math.max(...given.map(Math.abs));
    fc.pre(largest > 0);
    const { up } = resolve({ up: given });
    const scaled = given.map((each) => each / largest);
    for (const [axis, each] of Object.values(up).entries())
      expect(each).toBeCloseTo(scaled[axis] / Math.hypot(...scaled), 13);
    expect(resolve(JSON.parse(JSON.stringify({ up }))).up).toStrictEqual(up);
  };
  fc.assert(fc.property(parts, holds), { seed: 1, numRuns: 500 });
});

test('head tells a direction from options', () => {
  const direction = { x: 1, y: 2, z: 3 };
  expect(head(direction)).toStrictEqual({ rule: 'head', direction });
  expect(head(direction, { weight: 2 })).toStrictEqual({ rule: 'head', direction, weight: 2 });
  expect(head({ direction, weight: 2 })).toStrictEqual({ rule: 'head', direction, weight: 2 });
  expect(() => goTo(3)).toThrow('The point of goTo() must be an object with x, y and z; got 3.');
});

test('the usual mass is the volume of a ball', () => {
  expect(massOf(resolve(species({ radius: 3 })).species.a, 3)).toBeCloseTo(36 * Math.PI, 10);
});

test.each([
  ['tiles', { tiles: { size: 1, rows: ['.'] } }],
  ['"circle" at obstacles[0].shape', obstacle({ shape: 'circle', x: 0, y: 0, radius: 1 })],
  ['"rect" at obstacles[0].shape', obstacle({ shape: 'rect', x: 0, y: 0, width: 1, height: 1 })],
  ['"polygon" at obstacles[0].shape', obstacle({ shape: 'polygon', points: [] })],
  ['species.a.agents[0].heading', species({ agents: [{ ...ORIGIN, heading: 0 }] })],
  [`${RULE}.heading`, rule(planar.head(0))],
  [`${RULE}.partial`, rule(goTo({ partial: true }))],
  [`"escort" at ${RULE}.rule`, rule(planar.escort('b', { slots: [[0, 0]] }))],
  [`"flow" at ${RULE}.rules[1].rule`, rule(first(keep(), planar.flow([[0]])))],
  ['"perp". It', rule(formula('perp(self.direction)'))],
])('3D refuses %s by name', (name, scene) => {
  expect(errorOf(scene, SPATIAL_FORMAT).message).toContain(`${name} is 2D only (turnwise/world).`);
});

test.each([
  ['depth', { depth: 600 }],
  ['up', { up: [0, 1, 0] }],
  ['"sphere" at obstacles[0].shape', obstacle({ shape: 'sphere', ...ORIGIN, radius: 1 })],
  ['"box" at obstacles[0].shape', obstacle({ shape: 'box' })],
  ['obstacles[0].z', obstacle({ shape: 'circle', ...ORIGIN, radius: 1 })],
  ['species.a.maxPitch', species({ maxPitch: 1 })],
  ['species.a.bank', species({ bank: 1 })],
  ['species.a.start.z', species({ start: { ...ORIGIN, radius: 1 } })],
  ['species.a.agents[0].z', species({ agents: [ORIGIN] })],
  [`${RULE}.direction`, rule(head([1, 0, 0]))],
  [`${RULE}.z`, rule(goTo(ORIGIN))],
])('2D refuses %s by name', (name, scene) => {
  expect(errorOf(scene, PLANAR_FORMAT).message).toContain(`${name} is 3D only (turnwise/3d).`);
});

test("2D still passes over the z of a path's points and of another library's vector", () => {
  const steer = [planar.follow([{ x: 1, y: 2, z: 3 }]), planar.goTo(new Vector(1, 2, 3))];
  expect(JSON.stringify(resolveSceneIn(species({ steer }), PLANAR_FORMAT).species.a.steer)).not.toContain('z');
});

// Each row: a scene, then the path, the value and the allowance that its message has to hold.
test.each([
  [{ depth: 0 }, 'depth', 'got 0', '1e-6 to 1e9'],
  [{ up: [0, 0, -0] }, 'up', '[0, 0, 0]', 'not all 0'],
  [{ up: [0, Number.NaN, 1] }, 'up', 'NaN', 'finite'],
  [{ up: { x: 0, y: 1 } }, 'up', 'y: 1', 'z is missing'],
  [{ up: 'y' }, 'up', '"y"', '[x, y, z]'],
  [obstacle({ shape: 'cone' }), 'obstacles[0].shape', '"cone"', '"sphere", "box"'],
  [obstacle({ radius: 1 }), 'obstacles[0]', 'radius: 1', '"sphere", x, y, z'],
  [obstacle({ shape: 'sphere', x: 0, y: 0, radius: 1 }), 'obstacles[0].z', 'undefined', 'a number'],
  [species({ maxPitch: 30 }), 'species.a.maxPitch', 'got 30', '"30deg"'],
  [species({ maxPitch: '91deg' }), 'species.a.maxPitch', '"91deg"', '0 to 90 degrees'],
  [species({ bank: -1 }), 'species.a.bank', '-1', 'from 0'],
  [species({ start: { x: 0, y: 0, radius: 1 } }), 'species.a.start.z', 'undefined', 'a number'],
  [species({ agents: [{ x: 0, y: 0 }] }), 'species.a.agents[0].z', 'undefined', 'a number'],
  [species({ motion: 'force', steer: [goTo(ORIGIN)] }), `${RULE}.rule`, '"goTo"', 'force'],
  [rule(head(1)), `${RULE}.direction`, 'got 1', 'a direction'],
  [rule(head([1, 0])), `${RULE}.direction`, '[1, 0]', 'z is missing'],
  [rule(goTo({ x: 1, y: 2 })), `${RULE}.z`, 'undefined', 'when x is given'],
  [rule(goTo({ ...ORIGIN, of: 'b' })), `${RULE}.of`, '"b"', 'x, y and z'],
  [rule(follow([[1, 2]])), `${RULE}.path[0]`, '[1, 2]', 'z is missing'],
  [rule(follow([{ x: 1, y: 2 }])), `${RULE}.path[0].z`, 'undefined', 'a number'],
])('3D refusal %#', (scene, ...parts) => {
  const { message } = errorOf(scene, SPATIAL_FORMAT);
  for (const part of parts) expect(message).toContain(part);
});

test('a file is read by either entry or by its depth, and a fault is placed at its line and column', () => {
  const text = (field) => `{\n  // A comment.\n  "depth": 5,\n  "species": { "a": { ${field} } }\n}`;
  const good = text('"bank": 1');
  for (const parse of [spatial.parseScene, parseEitherScene]) {
    expect(parse(good, 'f')).toEqual({ depth: 5, species: { a: { bank: 1 } } });
    expect(() => parse(text('"bank": -1'), 'f')).toThrow(/^f:4:31: species.a.bank must be/);
    expect(() => parse('{ "depth": 5,\n "tiles": {} }', 'f')).toThrow(/^f:2:2: The field tiles is 2D only/);
  }
  expect(() => planar.parseScene(good, 'f')).toThrow('f:3:3: The field depth is 3D only (turnwise/3d).');
  expect(() => parseEitherScene('{ "up": [0, 1, 0] }', 'f')).toThrow(/^f:1:3: The field up is 3D only/);
});
