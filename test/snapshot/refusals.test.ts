import { runInNewContext } from 'node:vm';
import { createWorld, parseScene, restoreWorld } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { run } from '../world/support.ts';
import { floats, pack, seal, unpack, viewOf } from './support.ts';
import { busyTown, townRules } from './town.ts';

const DAMAGED = /^This snapshot is damaged: /;
const town = busyTown().snapshot();
const small = run(createWorld({ species: { a: { count: 3, speed: 9, steer: [{ rule: 'wander' }] } } }), 4).snapshot();
const open = (bytes) => restoreWorld(bytes, { rules: townRules });

function messageFor(bytes) {
  try {
    open(bytes);
  } catch (error) {
    return error.message;
  }
  return 'It opened.';
}

function edited(edit) {
  const parts = unpack(town);
  edit(parts);
  for (const [index, species] of parts.header.species.entries()) species.columns = Object.keys(parts.columns[index]);
  return pack(parts);
}

test('one that is cut at any length is refused as damaged', () => {
  for (let length = 0; length < small.length; length++) {
    expect(messageFor(small.subarray(0, length))).toMatch(/^This snapshot is damaged: it is cut short/);
  }
});

test('one with any one bit changed is refused as damaged', () => {
  const messages = Array.from({ length: small.length * 8 }, (_, bit) =>
    messageFor(small.with(bit >> 3, small[bit >> 3] ^ (1 << (bit & 7)))),
  );
  expect(messages.filter((message) => !DAMAGED.test(message))).toEqual([]);
});

test('one that has been through text, or has had bytes added, is refused as damaged', () => {
  const asText = Buffer.from(Buffer.from(town).toString());
  for (const bytes of [asText, Buffer.concat([town, Buffer.from('\n')]), Buffer.concat([town, town])]) {
    expect(messageFor(bytes)).toMatch(DAMAGED);
  }
  expect(messageFor(Buffer.from('{ "species": {} }'))).toMatch('may be another kind of file');
});

test('one that is given as a scene file is told apart', () => {
  expect(() => parseScene(town)).toThrow('This is a snapshot, not a scene');
});

test('one of a newer format is refused by its number, whatever its body', () => {
  expect(messageFor(seal(Buffer.from('anything'), 2))).toMatch('format 2, which needs a newer Turnwise');
});

test.each([undefined, null, 'VFVSTldJU0U=', [84, 85], new Float32Array(9), Promise.resolve(small), { 0: 84 }])(
  'what is not bytes is refused by name: %s',
  (value) => expect(messageFor(value)).toMatch(/^bytes must be a snapshot, as a Uint8Array or an ArrayBuffer; got /),
);

test('the bytes may be a buffer, a view at any offset or from another realm, and the world does not keep them', () => {
  const expected = viewOf(open(town));
  const shifted = Buffer.concat([Buffer.alloc(3), town]).subarray(3);
  const world = open(shifted);
  shifted.fill(0);
  const others = [town.slice().buffer, runInNewContext('Uint8Array.from(town)', { town })].map(open);
  for (const each of [world, ...others]) expect(viewOf(each)).toEqual(expected);
});

test('a missing rule and a bad option are named, and are not called damage', () => {
  expect(() => restoreWorld(town)).toThrow(/^Unknown rule "my:drift".*options\.rules/);
  expect(() => restoreWorld(small, { thread: 2 })).toThrow(/^Unknown field "thread"/);
});

describe('one that another program wrote', () => {
  test('opens with its columns in any order, and those that it leaves out take their usual values', () => {
    const reversed = edited(({ columns }) => {
      for (const [index, each] of columns.entries())
        columns[index] = Object.fromEntries(Object.entries(each).reverse());
    });
    expect(open(reversed).snapshot()).toEqual(town);
    const bare = edited(({ columns }) => {
      for (const [index, { id, x, y, hx, hy }] of columns.entries()) columns[index] = { id, x, y, hx, hy };
    });
    expect(open(bare).agents('walker').at(-1)).toMatchObject({ speed: 70, target: undefined, journey: 'none', vx: 0 });
  });

  test('finds its routes afresh if its waypoints lead nowhere', () => {
    const world = open(edited(({ columns }) => floats(columns[0].waypoint).fill(9999)));
    expect(
      run(world, 900)
        .agents('walker')
        .map(({ journey }) => journey),
    ).toEqual(Array(12).fill('arrived'));
  });

  test.each([4e-6, 0.5, 20])('has an agent that is %d inside an obstacle put outside it', (depth) => {
    const obstacles = [{ shape: 'circle', x: 0, y: 0, radius: 30 }];
    const parts = unpack(createWorld({ obstacles, species: { a: { agents: [{ x: 50, y: 0 }] } } }).snapshot());
    floats(parts.columns[0].x).fill(30 - depth);
    const { x } = restoreWorld(pack(parts)).get(0);
    expect(x).toBeGreaterThanOrEqual(30);
    expect(x).toBeLessThan(30.1);
  });

  const set = (species, name, value) => (parts) => floats(parts.columns[species][name]).fill(value);
  test.each([
    [set(0, 'x', NaN), 'x in row 0 of "walker" must be a number from -1000000000 to 1000000000; got NaN.'],
    [set(0, 'hx', 0.01), 'The heading in row 0 of "walker" must be of length 1'],
    [set(0, 'journey', 1.5), 'journey in row 0 of "walker" must be a whole number from 0 to 4'],
    [set(2, 'steer[0].memory[1].member', 2), 'must be a whole number from 0 to 1'],
    [set(4, 'steer[0].slot', 2), 'must be a whole number from 0 to 1'],
    [({ columns }) => columns[1].id.set([columns[0].id[0]]), 'An id must be used once'],
    [({ header }) => Object.assign(header, { nextId: 3 }), 'below nextId, 3'],
    [({ header }) => Object.assign(header.species[6], { count: 9e6 }), 'The size of its columns'],
    [({ header }) => Object.assign(header, { obstacles: [0, 0] }), 'obstacles[1] must be the index'],
    [({ header }) => Object.assign(header.scene, { dt: 0 }), 'dt must be a number'],
    [({ header }) => header.driven.push({ id: 3, seconds: 0 }), 'it tells of agent 3, which it lacks'],
    [({ header }) => header.scene.species.cat.steer.push({ rule: 'pounce' }), 'be from a newer Turnwise.'],
    [({ header }) => Object.assign(header.scene.species.cat, { onWall: 'climb' }), 'be from a newer Turnwise.'],
    [({ columns }) => delete columns[6].y, 'and include id, x, y, hx, hy'],
    [({ columns }) => Object.assign(columns[6], { journey: columns[6].x }), 'Unknown column "journey"'],
  ])('is refused as damaged, by what is wrong with it: %#', (edit, problem) => {
    expect(messageFor(edited(edit))).toMatch(DAMAGED);
    expect(messageFor(edited(edit))).toContain(problem);
  });
});
