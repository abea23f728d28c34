// For every rule, option, shape and field in the two schemas, a small scene that uses it.

import { read } from '../docs/manual.ts';

const SCHEMAS = ['scene.schema.json', 'scene-3d.schema.json'].map((file) => JSON.parse(read(file)));

const fieldsOf = (partOf) => [...new Set(SCHEMAS.flatMap((schema) => Object.keys(partOf(schema)?.properties ?? {})))];
const definedBy = (field) => [
  ...new Set(
    SCHEMAS.flatMap(({ definitions }) =>
      Object.keys(definitions).filter((name) => definitions[name].properties?.[field]),
    ),
  ),
];

const point = (dimensions) => ({ x: 50, y: 50, ...(dimensions === 3 && { z: 50 }) });
const UP = { x: 0, y: 0, z: 1 };

const SHAPES = {
  circle: { ...point(2), radius: 5 },
  rect: { ...point(2), width: 5, height: 5 },
  polygon: { points: [point(2), { x: 60, y: 50 }, { x: 50, y: 60 }] },
  sphere: { ...point(3), radius: 5 },
  box: { ...point(3), width: 5, height: 5, depth: 5 },
};
const roundShape = (dimensions) => (dimensions === 2 ? 'circle' : 'sphere');
const obstacle = (shape, fields = {}) => ({ shape, ...SHAPES[shape], ...fields });

/** A value for each field that is not its default. */
const values = (dimensions) => ({
  ...{ $schema: 'scene.schema.json', version: 1, width: 300, height: 300, depth: 300, up: UP, edges: 'wall' },
  ...{ dt: 0.1, seed: 7, tiles: { size: 10, rows: ['#.'] }, species: { other: {} } },
  ...{ obstacles: [obstacle(roundShape(dimensions))], layer: 'water', opaque: false },
  ...{ count: 3, start: { ...point(dimensions), radius: 9 }, agents: [point(dimensions)], steer: [{ rule: 'align' }] },
  ...{ motion: 'force', drag: 1, speed: 9, startSpeed: 1, minSpeed: 1, acceleration: 9, drift: 1 },
  ...{ turnRate: 1, turnAcceleration: 1, ease: 1, noise: { normal: 1 }, maxPitch: 1, bank: 1 },
  ...{ radius: 2, solid: true, mass: 2, level: 'air', passes: ['wall'], onWall: 'bounce', traits: { fear: 1 } },
  ...{ x: 20, y: 20, z: 20, heading: 1, direction: UP, intensity: 2, mode: 'calm' },
  ...{ weight: 2, of: 'other', range: 40, fov: 2, occlusion: true, memory: 1, fade: 0.5, minRange: 1, nearest: 2 },
  ...{ focus: 1, falloff: 'linear', pick: 'nearest', combine: 'sum', sample: 30, spacing: 9, reach: 3 },
  ...{ within: 3, partial: true, lookAhead: 2, rate: 2, period: 2, closed: true, rules: [{ rule: 'keep' }] },
  ...{ path: [point(dimensions), { ...point(dimensions), x: 90 }], slots: [{ x: -9, y: 0 }], field: [[0, 1]] },
  ...{ area: SHAPES.rect, pull: 'mean(toward)', set: { fear: '1' }, where: { near: 'count' }, params: { gain: 1 } },
});

function given(dimensions, ...names) {
  const all = values(dimensions);
  const unknown = names.find((name) => !(name in all));
  if (unknown) throw new Error(`Give ${unknown} a value in test/scene/probes.ts.`);
  return Object.fromEntries(names.map((name) => [name, all[name]]));
}

/** What a rule cannot do without. */
const required = (dimensions) => ({
  head: [dimensions === 2 ? 'heading' : 'direction'],
  follow: ['path'],
  escort: ['of', 'slots'],
  flow: ['field'],
  formula: ['pull'],
  when: ['mode', 'rules'],
  sum: ['rules'],
  unit: ['rules'],
  first: ['rules'],
});

/** What a field needs beside it, in a species, a listed agent and a rule. */
const companions = (dimensions) => ({
  species: { drag: ['motion'], startSpeed: ['acceleration'], memory: ['steer'], fade: ['fov'] },
  agent: { startSpeed: ['acceleration'] },
  rule: { x: Object.keys(point(dimensions)), y: Object.keys(point(dimensions)), z: ['x', 'y'], fade: ['fov'] },
});

function sceneOf(dimensions, species = {}, fields = {}) {
  const walker = { count: 2, speed: 10, radius: 1, range: 50, traits: { fear: 0 }, ...species };
  return { ...(dimensions === 3 && { depth: 200 }), species: { walker, other: {} }, ...fields };
}

function withRule(dimensions, rule, ...options) {
  const beside = options.flatMap((option) => companions(dimensions).rule[option] ?? []);
  const fields = given(dimensions, ...(required(dimensions)[rule] ?? []), ...beside, ...options);
  return sceneOf(dimensions, { steer: [{ rule: rule === 'custom' ? 'my:rule' : rule, ...fields }] });
}

const probe = (kind, name, scene, more = {}) => ({ kind, name, label: name, scene, ...more });
const ruleNamed = (name) => ({ kind: 'Rule', name, word: name === 'custom' ? 'my:rule' : name });
const OBSTACLES = { kind: 'Scene', name: 'obstacles' };

const withFormula = (pull) => (dimensions) => sceneOf(dimensions, { steer: [{ rule: 'formula', pull }] });

/** `within` lists what else its scene needs to run. `word` is what a refusal calls it, if not by its name. */
export const PROBES = [
  ...fieldsOf((schema) => schema).map((name) => probe('Scene', name, (n) => sceneOf(n, {}, given(n, name)))),
  ...definedBy('shape').flatMap((shape) => [
    probe('Shape', shape, (n) => sceneOf(n, {}, { obstacles: [obstacle(shape)] }), { within: [OBSTACLES] }),
    ...fieldsOf(({ definitions }) => definitions[shape])
      .filter((name) => !(name in obstacle(shape)))
      .map((name) =>
        probe('Shape', shape, (n) => sceneOf(n, {}, { obstacles: [obstacle(shape, given(n, name))] }), {
          label: `${shape}.${name}`,
          within: [OBSTACLES],
        }),
      ),
  ]),
  ...fieldsOf(({ definitions }) => definitions.species).map((name) =>
    probe('Species', name, (n) => sceneOf(n, given(n, name, ...(companions(n).species[name] ?? [])))),
  ),
  ...fieldsOf(({ definitions }) => definitions.species.properties.agents.items).map((name) =>
    probe('Listed agent', name, (n) =>
      sceneOf(n, { ...given(n, ...(companions(n).agent[name] ?? [])), agents: [{ ...point(n), ...given(n, name) }] }),
    ),
  ),
  ...definedBy('rule').flatMap((rule) => [
    probe('Rule', rule, (n) => withRule(n, rule), ruleNamed(rule)),
    ...fieldsOf(({ definitions }) => definitions[rule])
      .filter((option) => option !== 'rule')
      .map((option) =>
        probe("A rule's option", option, (n) => withRule(n, rule, option), {
          label: `${rule}.${option}`,
          within: [ruleNamed(rule)],
        }),
      ),
  ]),
  probe('Formula', 'perp', withFormula('perp(self.direction)')),
  probe('Formula', '.z', withFormula('self.direction * self.position.z'), { word: 'z' }),
];
