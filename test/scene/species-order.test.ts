import fc from 'fast-check';
import { createWorld, parseScene } from 'turnwise/world';
import { expect, test } from 'vitest';

/** Each name is on its own line, from line 2. */
const fileOf = (names) => `{"species": {\n${names.map((name) => `"${name}": {"count": 1}`).join(',\n')}}}`;

function namesById(text) {
  const world = createWorld(parseScene(text));
  const names = Object.keys(world.scene.species).map((_, id) => world.get(id).species);
  world.dispose();
  return names;
}

test.each([
  [['2', '1'], /^a\.json:3:1: The species "1" cannot come after "2".*whole numbers.*ids.*Move it before "2"/],
  [['1', 'fish', 'shark', '7'], /^a\.json:5:1: The species "7" cannot come after "fish"/],
])('the species %j are refused, with the reason', (names, message) => {
  expect(() => parseScene(fileOf(names), 'a.json')).toThrow(message);
});

test('a file keeps its order or is refused, and what JSON.stringify writes always opens', () => {
  const name = fc.constantFrom('0', '1', '2', '10', '01', '-1', '1.5', '1e3', '4294967294', '4294967295', 'a', '2b');
  const outcomes = new Set();
  const holds = (names) => {
    const stored = JSON.parse(fileOf(names));
    const storedNames = Object.keys(stored.species);
    expect(namesById(JSON.stringify(stored))).toEqual(storedNames);
    const isKept = storedNames.join() === names.join();
    if (isKept) expect(namesById(fileOf(names))).toEqual(names);
    else expect(() => parseScene(fileOf(names))).toThrow('cannot come after');
    outcomes.add(isKept);
  };
  fc.assert(fc.property(fc.uniqueArray(name, { maxLength: 4 }), holds), { seed: 1, numRuns: 100 });
  expect(outcomes.size).toBe(2);
});

test("the order of a rule's params does not matter", () => {
  const text = '{"species": {"1": {"steer": [{"rule": "my:own", "params": {"species": {"2": 0, "1": 0}}}]}}}';
  expect(parseScene(text)).toEqual(JSON.parse(text));
});
