import fc from 'fast-check';
import { createWorld, parseScene } from 'turnwise/world';
import { afterEach, expect, it, vi } from 'vitest';
import { moveRule, replaceSpecies } from '../../playground/editor/changes.ts';
import { getIn, setIn } from '../../playground/editor/data.ts';
import { Edits } from '../../playground/editor/edits.ts';
import { format, patch } from '../../playground/editor/json/text.ts';
import { fromShown, SLIDER_STEPS, spanOf, valueAt } from '../../playground/editor/panel/numbers.ts';
import { definition, fieldsOf, quantityOf, RULE_NAMES, SCENE } from '../../playground/editor/schema.ts';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

it('holds back a drag over 100,000 agents until it rests, however slow the frames', () => {
  const SLOW_FRAME = 500;
  vi.useFakeTimers();
  vi.stubGlobal('requestAnimationFrame', (callback) => setTimeout(callback, SLOW_FRAME));
  const scene = { species: { bird: { count: 100_000, agents: [] } } };
  const stage = { scene, world: { scene }, on: () => {}, apply: vi.fn(), message: {}, attempt: (act) => act() };
  const edits = new Edits(stage, () => {});
  const path = ['species', 'bird', 'speed'];
  for (let speed = 1; speed <= 10; speed++) {
    edits.drag(path, (old) => setIn(old, path, speed), 'drag');
    vi.advanceTimersByTime(SLOW_FRAME);
    expect(getIn(edits.scene, path)).toBe(speed);
  }
  expect(stage.apply).not.toHaveBeenCalled();
  vi.runAllTimers();
  expect(stage.apply.mock.calls).toEqual([[setIn(scene, path, 10), 'drag']]);
});

it("keeps every slider rising, and inside its field's limits", () => {
  const schemas = [SCENE, ...['species', 'circle', 'rect', ...RULE_NAMES].map(definition)];
  let sliders = 0;
  for (const [name, field] of schemas.flatMap(fieldsOf)) {
    const quantity = quantityOf(field);
    const span = quantity && spanOf(name, field, quantity, { width: 7, height: 5 });
    if (!span) continue;
    sliders++;
    const values = Array.from({ length: SLIDER_STEPS + 1 }, (_, at) => valueAt(at, span, quantity));
    const perUnit = typeof fromShown(1, quantity) === 'string' ? Math.PI / 180 : 1;
    expect(values, name).toEqual(values.toSorted((a, b) => a - b));
    expect(values[0] * perUnit, name).toBeGreaterThanOrEqual(quantity.minimum);
    expect(values.at(-1) * perUnit, name).toBeLessThanOrEqual(quantity.maximum);
    expect(new Set(values).size, name).toBeGreaterThan(50);
  }
  expect(sliders).toBeGreaterThan(50);
});

it('finds a rule that was moved into a later group', () => {
  const steer = ['species', 'a', 'steer'];
  const scene = { species: { a: { steer: [{ rule: 'keep' }, { rule: 'sum', rules: [{ rule: 'wander' }] }] } } };
  const moved = moveRule(scene, [...steer, 0], [...steer, 1, 'rules']);
  expect(moved.path).toEqual([...steer, 0, 'rules', 1]);
  expect(createWorld(moved.scene).scene.species.a.steer).toMatchObject([
    { rule: 'sum', rules: [{ rule: 'wander' }, { rule: 'keep' }] },
  ]);
});

it('writes any JSON so that it reads back', () => {
  const readsBack = (value) => {
    expect(JSON.stringify(JSON.parse(format(value)))).toBe(JSON.stringify(value));
  };
  fc.assert(fc.property(fc.jsonValue(), readsBack), { seed: 1 });
});

it('patches added, changed and removed fields in among comments', () => {
  const text =
    '{\n  // Mine\n  "species": { "a.b": { "count": 1, "steer": [{ "rule": "keep" }, { "rule": "wander" }] } }\n}';
  const before = parseScene(text);
  const changes = [
    [['width'], 5],
    [['species', 'a.b', 'count'], undefined],
    [['species', 'a.b', 'steer', 0], undefined],
    [['species', 'a.b', 'steer', 2], { rule: 'flock' }],
    [['species', '__proto__'], { count: 2 }],
  ];
  for (const [path, value] of changes) {
    const after = setIn(before, path, value);
    const patched = patch(text, before, after);
    expect(patched).toContain('// Mine');
    expect(JSON.stringify(parseScene(patched))).toBe(JSON.stringify(after));
  }
});

it('keeps the comments round a species that is renamed, and inside it', () => {
  const text = `// Top
{ "species": {
  "a": { "count": 1 /* Inside */ },
  "b": { "steer": [{ "rule": "chase", "of": "a" }] } // After
} }`;
  const before = parseScene(text);
  expect(patch(text, before, replaceSpecies(before, 'a', 'fox'))).toBe(text.replaceAll('"a"', '"fox"'));
});
