// Whatever a release can save must be in a fixture, or nothing would show that a later one still opens it.
// When one of these fails, add a folder of fixtures for the next release. Those that are there never change.
import Ajv from 'ajv';
import { describe, expect, test, vi } from 'vitest';
import { MEASURES } from '../../src/lab/measures.ts';
import { planScene } from '../../src/plan/index.ts';
import { PLANAR_FORMAT, resolveSceneIn } from '../../src/scene/index.ts';
import { readFields } from '../../src/scene/read.ts';
import { SPATIAL_FORMAT } from '../../src/scene/spatial/format.ts';
import { unpack } from '../snapshot/support.ts';
import { filesEnding, libraryOf, read, rules } from './saved.ts';

vi.mock('../../src/scene/read.ts', { spy: true });

const sceneOf = (name) => libraryOf(name).parseScene(read(`${name}.json`));
const without = (wanted, held) => [...new Set(wanted)].filter((each) => !held.includes(each));
const isGiven = (value) => value !== undefined && value?.length !== 0;

/** The parts of a schema that its `node` leads to, each with its pointer and with what it describes of `value`. */
function partsOf(node, pointer, value) {
  const part = (key, schema, values) => ({ pointer: `${pointer}/${key}`, schema, values });
  const { properties = {}, additionalProperties, items } = node;
  const choices = ['oneOf', 'anyOf', 'allOf'].flatMap((kind) =>
    (node[kind] ?? []).map((schema, index) => part(`${kind}/${index}`, schema, [value])),
  );
  return [
    ...choices,
    ...Object.entries(properties).map(([name, schema]) => part(`properties/${name}`, schema, [value?.[name]])),
    ...(items ? [part('items', items, Array.isArray(value) ? value : [])] : []),
    ...(additionalProperties ? [part('additionalProperties', additionalProperties, Object.values(value ?? {}))] : []),
  ];
}

/** The pointers of the fields that a schema has, and of those that scenes give. */
function fieldsOf(schema, scenes) {
  const ajv = new Ajv({ strict: false, code: { optimize: false } }).addSchema(schema, 'scene');
  const all = (node, pointer) => [pointer, ...partsOf(node, pointer).flatMap((part) => all(part.schema, part.pointer))];
  const definitions = Object.entries(schema.definitions).map(([name, node]) => all(node, `#/definitions/${name}`));
  function given(node, pointer, value) {
    if (!isGiven(value)) return [];
    const inner = node.$ref ? [[schema.definitions[node.$ref.split('/').at(-1)], node.$ref, value]] : [];
    for (const part of partsOf(node, pointer, value)) {
      const fits = (each) => !node.oneOf || ajv.validate(`scene${part.pointer}`, each);
      inner.push(...part.values.filter(fits).map((each) => [part.schema, part.pointer, each]));
    }
    return [pointer, ...inner.flatMap((each) => given(...each))];
  }
  return {
    possible: [all(schema, '#'), ...definitions].flat().filter((pointer) => /\/properties\/[^/]+$/.test(pointer)),
    held: scenes.flatMap((scene) => given(schema, '#', scene)),
  };
}

/** A column's name with its rule's kind in place of its path, and a memory's with no owner, as in "wander.rate". */
function kindOf(name, { rules }) {
  const [, path, own] = /^(steer.*?\](?!\.rules))\.(.*)/.exec(name) ?? [];
  if (!path) return name.replace(/^traits\..*/, 'traits');
  if (own.startsWith('memory')) return own.replace(/traits\..*/, 'traits');
  return `${rules.findLast((rule) => rule.path === path).source.rule}.${own}`;
}

describe.each([
  ['2D', PLANAR_FORMAT, 'scene.schema.json'],
  ['3D', SPATIAL_FORMAT, 'scene-3d.schema.json'],
])('the saved worlds in %s hold', (_, format, schemaFile) => {
  const names = filesEnding('.snapshot').filter((name) => 'depth' in sceneOf(name) === (format.dimensions === 3));
  const saved = names.map((name) => unpack(read(`${name}.snapshot`)).header);

  test('every rule, shape and field of a scene', () => {
    const { possible, held } = fieldsOf(JSON.parse(String(read(`../../${schemaFile}`))), names.map(sceneOf));
    for (const [rule, { fields }] of Object.entries(format.rules))
      for (const field of Object.keys(fields)) expect(possible).toContain(`#/definitions/${rule}/properties/${field}`);
    expect(without(possible, held)).toEqual([]);
  });

  test('every column', () => {
    const [possible, held] = [[], []];
    for (const { scene, species } of saved) {
      planScene(resolveSceneIn(scene, format), format).forEach((plan, index) => {
        possible.push(...plan.columns.filter(({ range }) => range).map(({ name }) => kindOf(name, plan)));
        if (species[index].count > 0) held.push(...species[index].columns.map((name) => kindOf(name, plan)));
      });
    }
    expect(possible).toEqual(expect.arrayContaining(['mode', 'journey', 'wander.started', 'memory[3].traits']));
    expect(without(possible, held)).toEqual([]);
  });

  test('every field of a header, at any depth', () => {
    /** The objects that `open` checks, each under the names of the fields that it may have. */
    function checkedBy(open) {
      vi.mocked(readFields).mockClear();
      open();
      return vi.mocked(readFields).mock.calls.map(([fields, input]) => ({ fields: Object.keys(fields), input }));
    }
    const [possible, held] = [[], []];
    for (const name of names) {
      const { restoreWorld } = libraryOf(name);
      const ofScene = checkedBy(() => sceneOf(name)).map(({ fields }) => fields.join());
      for (const { fields, input } of checkedBy(() => restoreWorld(read(`${name}.snapshot`), { rules }).dispose())) {
        if (ofScene.includes(fields.join())) continue;
        const label = (field) => `${field} in { ${fields.join(', ')} }`;
        possible.push(...fields.map(label));
        held.push(...fields.filter((field) => isGiven(input[field])).map(label));
      }
    }
    expect(held).toContain('seconds in { id, seconds }');
    const lacking = without(possible, held).map((label) => label.split(' ')[0]);
    expect(lacking).toEqual(format.dimensions === 3 ? ['routes'] : []);
  });
});

test('the saved sweeps hold every measure that is a number', () => {
  const held = filesEnding('sweep.csv').flatMap((folder) =>
    String(read(`${folder}sweep.csv`))
      .split('\n')[0]
      .split(','),
  );
  const numbers = Object.keys(MEASURES).filter((name) => MEASURES[name].kind !== 'curve');
  expect(numbers).toContain('speed');
  expect(without(numbers, held)).toEqual([]);
});
