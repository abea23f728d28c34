// Holds the table "What runs where" to the schemas, and to what each world really accepts.

import * as spatial from 'turnwise/3d';
import { createGpuWorld } from 'turnwise/gpu';
import * as planar from 'turnwise/world';
import { expect, test, vi } from 'vitest';
import { tokensOf, worldMembers } from '../docs/manual.ts';
import { PROBES } from './probes.ts';

const tokens = tokensOf('docs/scenes.md');
const heading = tokens.findIndex(({ type, text }) => type === 'heading' && text === 'What runs where');
const table = tokens.slice(heading).find(({ type }) => type === 'table');

let lastKind = '';
const rows = table.rows.map(([kind, names, ...cells]) => {
  lastKind = kind.text || lastKind;
  const [in2d, in3d, onGpu] = cells.map(({ text }) => text === 'yes');
  const listed = names.tokens.filter(({ type }) => type === 'codespan').map(({ text }) => text);
  return { kind: lastKind, listed, isTheRest: names.text === 'The rest', 2: in2d, 3: in3d, onGpu };
});

function rowOf({ kind, name }) {
  const ofKind = rows.filter((row) => row.kind === kind);
  return ofKind.find(({ listed }) => listed.includes(name)) ?? ofKind.find(({ isTheRest }) => isTheRest);
}

const CPU = { 2: planar, 3: spatial };
const rules = { 'my:rule': () => {} };

/** The message that refuses the scene, if there is one. */
function refusalOnCpu(dimensions, scene) {
  try {
    const world = CPU[dimensions].createWorld(scene, { rules });
    world.step();
    world.dispose();
  } catch ({ message }) {
    return message;
  }
}

/** The GPU checks a scene before it asks for a device. test/gpu holds what it accepts to the CPU's results. */
async function refusalOnGpu(scene) {
  vi.stubGlobal('navigator', undefined);
  const { message } = await createGpuWorld(scene).catch((error) => error);
  vi.unstubAllGlobals();
  return message.includes('navigator.gpu is missing') ? undefined : message;
}

const cases = PROBES.flatMap((probe) => [2, 3].map((dimensions) => ({ ...probe, dimensions })));

test.each(cases)('$kind: $label, in $dimensions dimensions', async (probe) => {
  const { dimensions } = probe;
  const needs = [probe, ...(probe.within ?? [])];
  const lacking = (where) => needs.filter((need) => !rowOf(need)[where]).map(({ word, name }) => word ?? name);
  const expectRefused = (message, names) =>
    names.length === 0 ? expect(message).toBeUndefined() : expect(message).toMatch(new RegExp(names.join('|')));

  const scene = probe.scene(dimensions);
  expectRefused(refusalOnCpu(dimensions, scene), lacking(dimensions));
  // A depth is what makes a scene 3D on the GPU.
  if (dimensions === 3 || !('depth' in scene)) {
    expectRefused(await refusalOnGpu(scene), [...lacking(dimensions), ...lacking('onGpu')]);
  }
});

test("a world's members differ between 2D and 3D as the table says", () => {
  const in3d = spatial.createWorld({});
  const refused = worldMembers().filter((name) => {
    try {
      if (typeof in3d[name] === 'function' && name !== 'dispose') in3d[name]();
      return !(name in in3d);
    } catch ({ message }) {
      return message.includes('2D only');
    }
  });
  const listed = rows.filter((row) => row.kind === 'World' && !row[3]).flatMap(({ listed }) => listed);
  expect(listed.sort()).toEqual(refused.sort());
});

test('the table lists only names that exist, each once', () => {
  const listed = rows.flatMap(({ kind, listed }) => (kind === 'World' ? [] : listed.map((name) => `${kind} ${name}`)));
  const known = PROBES.map(({ kind, name }) => `${kind} ${name}`);
  expect(listed.filter((entry) => !known.includes(entry))).toEqual([]);
  expect(listed).toEqual([...new Set(listed)]);
});
