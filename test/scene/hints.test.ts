import { decide, seek } from 'turnwise';
import { watch } from 'turnwise/lab';
import { createWorld } from 'turnwise/world';
import { describe, expect, test } from 'vitest';
import { SPECIES_FIELDS } from '../../src/scene/fields.ts';

const AGENT = { x: 0, y: 0, heading: 0 };
const world = createWorld({ species: { fish: {}, shark: {} } });
const fish = (fields) => createWorld({ species: { fish: fields } });
const field = (name) => fish({ [name]: 1 });

/** The name that the refusal offers, if any. */
function hintOf(call, name) {
  try {
    call(name);
  } catch ({ message }) {
    expect(message).toContain(JSON.stringify(name).slice(0, 40));
    return message.match(/did you mean "(.*?)"/i)?.[1];
  }
  throw new Error(`${name} was not refused.`);
}

describe.each([
  ['a field of a scene', (name) => createWorld({ [name]: 1 }), 'widht', 'width'],
  ['a field of a species', field, 'turn_rate', 'turnRate'],
  ['a field from another library', field, 'maxSpeed', 'speed'],
  ['a shape in full', (shape) => createWorld({ obstacles: [{ shape }] }), 'rectangle', 'rect'],
  ['a rule', (rule) => fish({ steer: [{ rule }] }), 'GOTO', 'goTo'],
  ['a shape', (shape) => createWorld({ obstacles: [{ shape }] }), 'rcet', 'rect'],
  ["a rule's species", (of) => fish({ steer: [{ rule: 'flock', of }] }), 'fishes', 'fish'],
  ["a query's species", (name) => world.agents(name), 'shrak', 'shark'],
  ['an event', (name) => world.on(name, 'fish', () => {}), 'arrive', 'arrived'],
  ['an option of a world', (name) => createWorld({}, { [name]: 1 }), 'thread', 'threads'],
  ['an option of seek', (name) => seek(AGENT, AGENT, { turnRate: 1, dt: 1, [name]: 1 }), 'td', 'dt'],
  ['a pick of decide', (pick) => decide(AGENT, [], { pick }), 'near', 'nearest'],
  ["a watcher's species", (name) => watch(world, { species: [name] }), 'Fish', 'fish'],
])('%s', (_, call, slip, meant) => {
  test(`${slip} suggests ${meant}`, () => {
    expect(hintOf(call, slip)).toBe(meant);
  });

  test('that is like no known name suggests nothing', () => {
    const names = ['zzqqxxjj', 'fuel', 'colour', 'q', 'e', '', 'z'.repeat(150)];
    expect(names.filter((name) => hintOf(call, name) !== undefined)).toEqual([]);
  });
});

test('a letter dropped, doubled, changed or swapped, or a slip of case, suggests the field', () => {
  const known = Object.keys(SPECIES_FIELDS);
  for (const name of known) {
    const slips = [...name].flatMap((letter, index) => {
      const [before, after] = [name.slice(0, index), name.slice(index + 1)];
      const swapped = after.slice(0, 1) + letter + after.slice(1);
      return [after, letter + letter + after, `q${after}`, swapped].map((rest) => before + rest);
    });
    for (const slip of [...slips, name.toUpperCase()].filter((slip) => !known.includes(slip))) {
      expect(hintOf(field, slip), slip).toBe(name);
    }
  }
});
