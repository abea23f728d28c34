import fc from 'fast-check';
import { randomFrom } from './support.ts';
import { axesOf, isSpatial, sizeOf } from './vectors.ts';

const NAMES = ['a', 'b', 'c'];
const one = fc.constantFrom;
const some = (fields, requiredKeys = []) => fc.record(fields, { requiredKeys, noNullPrototype: true });

// Lengths and speeds are in world widths until `build` scales them.
const range = one(0.02, 0.07, 0.13, 0.3, 0.45, 0.55, 0.8, 2.5, Infinity);
const fov = one(0.4, '90deg', '180deg', 4, '270deg', '350deg', '360deg');
const weight = one(1, 0.3, 2.7, 11, -1.4, 0);
const sight = { of: fc.shuffledSubarray(NAMES, { minLength: 1 }), range, fov, weight };

const sensing = some(
  {
    ...sight,
    rule: one('attract', 'repel', 'align'),
    minRange: one(0.01, 0.1),
    falloff: one('none', 'linear'),
    pick: one('all', 'all', 'nearest', 'goalLine'),
    combine: one('mean', 'sum'),
    sample: one(100_000),
  },
  ['rule'],
);
const fixed = fc.oneof(
  some({ rule: one('keep'), weight }, ['rule']),
  some({ rule: one('head'), heading: one(0, 2, -7, '135deg'), weight }, ['rule', 'heading']),
);
const flock = some({ ...sight, rule: one('flock'), spacing: one(0.03, 0.1, 0.6) }, ['rule', 'spacing']);
const chase = some({ ...sight, rule: one('chase'), reach: one(0.001, 0.02) }, ['rule']);

function rules(leaves, depth) {
  const groups =
    depth === 0
      ? []
      : [some({ rule: one('sum', 'unit', 'first'), rules: rules(leaves, depth - 1), weight }, ['rule', 'rules'])];
  return fc.array(fc.oneof(...leaves, ...groups), { maxLength: 4 });
}

function cases(leaves, mostAgents, speciesFields = {}) {
  const species = some(
    {
      count: fc.oneof(fc.nat(5), fc.nat(mostAgents)),
      speed: one(0.05, 0.21, 0.6),
      turnRate: one(0.5, '270deg', 40, 400),
      ease: one(0.001, 0.2, 3),
      range,
      fov,
      ...speciesFields,
      steer: rules(leaves, 2),
    },
    ['count', 'steer'],
  );
  return fc.record({
    edges: one('wrap', 'wall', 'open'),
    width: one(800, 1, 37.3, 50_000),
    aspect: one(0.75, 1, 0.08, 6),
    dt: one(1 / 60, 0.1, 1),
    layout: one('even', 'clusters', 'stragglers', 'borders'),
    varied: fc.boolean(),
    seed: fc.nat(1e6),
    species: fc.record({ a: species, b: species, c: species }),
  });
}

export const crowdCases = cases([sensing, sensing, sensing, fixed], 200);
/** Few enough agents that `flock` does not sample. */
export const flockCases = cases([flock, sensing, fixed], 28);
/** Prey exactly as fast as its chaser lies on a boundary of the lead, so here every agent has its own speed. */
export const chaseCases = cases([chase, sensing, fixed], 20).map((testCase) => ({ ...testCase, ownSpeeds: true }));

const evade = some({ ...sight, rule: one('evade') }, ['rule']);
// Memories are in steps until `build` scales them.
const senses = { occlusion: one(true, true, false), memory: one(0, 2, 50), fade: one(0, 0.3, 1) };
const withSenses = (rule) => fc.tuple(rule, some(senses)).map(([fields, more]) => ({ ...fields, ...more }));
export const senseCases = cases([sensing, sensing, flock, chase, evade].map(withSenses), 20, senses).map(
  (testCase) => ({
    ...testCase,
    ownSpeeds: true,
    hasObstacles: true,
  }),
);

const nearest = one(1, 2, 7, 40);
const attending = (rule, fields) => fc.tuple(rule, some(fields)).map(([given, more]) => ({ ...given, ...more }));
const attentive = attending(sensing, { nearest, focus: one('20deg', '60deg', 2, '180deg') });
export const attentionCases = cases([attentive, attentive, fixed], 150);
export const attentionSenseCases = cases([attentive, attending(flock, { nearest })].map(withSenses), 20, senses).map(
  (testCase) => ({ ...testCase, ownSpeeds: true, hasObstacles: true }),
);

const fading = (rule) => attending(rule, { fade: senses.fade });
export const fadeCases = cases([sensing, attentive, attending(flock, { nearest })].map(fading), 28, {
  fade: senses.fade,
});

const MODES = ['', 'on', 'off'];
const when = (leaves) =>
  some({ rule: one('when'), mode: one('on', ['', 'off']), rules: rules(leaves, 0), weight }, ['rule', 'mode', 'rules']);
const moving = [sensing, flock, evade, fixed, fixed];
// Times are in steps, and `maxPitch` counts only in 3D.
const inertia = {
  motion: one('force', 'steer'),
  drag: one(0.01, 0.6),
  acceleration: one(0.01, 0.2),
  turnAcceleration: one(0.003, 0.1, 2),
  drift: one(0.5, 4, 50),
  startSpeed: one(0, 0.04, 1),
  minSpeed: one(0.03),
  maxPitch: one(0, '20deg', 1.3),
};
export const motionCases = cases([...moving, when(moving)], 20, inertia).map((testCase) => ({
  ...testCase,
  hasModes: true,
}));

const restless = {
  noise: one({ uniform: 0.4 }, { uniform: '360deg' }, { normal: 0.3 }),
  onWall: one('slide', 'stop', 'bounce'),
};
/** Agents that sense nobody, and so stay comparable for many steps. */
export const lonerCases = cases([fixed], 20, { ...inertia, ...restless });

/** A sphere, a thin wall and a block, which may overlap each other and the world's edges. */
function scatterSolids({ width, height, depth }, random) {
  const size = 0.25 * Math.min(width, height, depth);
  const spot = () => ({ x: random() * width, y: random() * height, z: random() * depth });
  return [
    { shape: 'sphere', ...spot(), radius: size * (0.2 + random()) },
    { shape: 'box', ...spot(), width: size * 0.05, height: size * 2, depth: size * 3 },
    { shape: 'box', x: -size, y: size / 5, z: -size, width: size * 2, height: size * 0.05, depth: size * 2 },
    { shape: 'box', ...spot(), width: size, height: size * 0.7, depth: size * 0.5 },
  ];
}

/** In 2D a circle, a thin rect and a concave polygon, which may overlap likewise. */
export function scatterObstacles(scene, random) {
  if (isSpatial(scene)) return scatterSolids(scene, random);
  const { width, height } = scene;
  const size = 0.15 * Math.min(width, height);
  const spot = () => ({ x: random() * width, y: random() * height });
  const { x, y } = spot();
  const dart = [
    [-1, -1],
    [1, 0],
    [-1, 1],
    [0.3, 0],
  ];
  return [
    { shape: 'circle', ...spot(), radius: size * (0.1 + random() * 0.6) },
    { shape: 'rect', ...spot(), width: size * 0.05, height: size * 2 },
    { shape: 'rect', x: -size, y: size / 5, width: size * 2, height: size * 0.05 },
    { shape: 'polygon', points: dart.map(([across, down]) => ({ x: x + across * size, y: y + down * size })) },
  ];
}

function scaleUnits(source, { width, dt }) {
  const copy = { ...source };
  for (const key of ['range', 'minRange', 'spacing', 'reach', 'speed', 'startSpeed', 'minSpeed', 'acceleration'])
    if (key in copy) copy[key] *= width;
  for (const [key, power] of Object.entries({ memory: 1, drift: 1, drag: -1, acceleration: -1, turnAcceleration: -2 }))
    if (key in copy) copy[key] *= dt ** power;
  return copy;
}

/** Scales a species' settings and drops those that may not go together. */
function buildSpecies(fields, scene) {
  const species = scaleUnits(fields, scene);
  const isForced = species.motion === 'force';
  const idle = isForced ? ['turnRate', 'turnAcceleration', 'ease', 'acceleration', 'drift'] : ['drag'];
  for (const key of idle) delete species[key];
  if (!species.speed) delete species.minSpeed;
  if (!(isForced || species.acceleration || species.drift)) delete species.startSpeed;
  if (!isSpatial(scene)) delete species.maxPitch;
  return species;
}

/** What stands in 3D for each heading of `head`. The first is toward the usual pole. */
const DIRECTIONS = { 0: [0, 1, 0], 2: [-1, 2, 3], '-7': [0.1, -9, -0.2], '135deg': [0, 0, -5] };

/** Scales a rule and drops the options that may not go together. */
function buildRule(source, scene, speciesRange) {
  const rule = scaleUnits(source, scene);
  if (rule.rule === 'head' && isSpatial(scene)) {
    rule.direction = DIRECTIONS[rule.heading];
    delete rule.heading;
  }
  const reach = rule.range ?? speciesRange ?? Infinity;
  if (reach === Infinity) delete rule.falloff;
  if (rule.minRange >= reach) delete rule.minRange;
  if (rule.pick || rule.memory || rule.occlusion || rule.nearest || rule.focus) delete rule.sample;
  if (rule.rules) rule.rules = rule.rules.map((part) => buildRule(part, scene, speciesRange));
  return rule;
}

function placer({ layout, edges }, axes, random) {
  const spread = edges === 'open' ? 100 : 1;
  const each = (partAt) => axes.map((_, index) => partAt(index));
  const centres = Array.from({ length: 3 }, () => each(() => (random() - 0.5) * spread));
  const inside = (value) => (edges === 'open' ? value : value - Math.floor(value));
  const near = (centre) => centre.map((value) => inside(value + (random() - 0.5) * 0.2));
  return {
    even: () => each(random),
    clusters: () => near(centres[Math.floor(random() * centres.length)]),
    stragglers: () => (random() < 0.1 ? each((at) => random() * spread * (at ? 1 : spread)) : near(each(() => 0.5))),
    borders: () => near(random() < 0.5 ? each(() => 0) : each((at) => (at < axes.length - 1 ? random() : 0))),
  }[layout];
}

/** A generated case as a scene with no agents, and the agents to add to it. */
export function build(testCase, dimensions = 2) {
  const { edges, width, aspect, dt, varied, ownSpeeds, seed } = testCase;
  const random = randomFrom(seed);
  const choose = (...values) => values[Math.floor(random() * values.length)];
  const anyWay = () => ({ x: random() - 0.5, y: random() - 0.5, z: random() - 0.5 });
  const scene = { edges, width, height: width * aspect, dt, species: {} };
  if (dimensions === 3) {
    // The generator's first numbers are small for a small seed.
    anyWay();
    Object.assign(scene, { depth: width * choose(1, 0.6, 0.1, 3), up: choose(undefined, [0, 0, -1], anyWay()) });
  }
  const axes = axesOf(scene);
  const place = placer(testCase, axes, random);
  const facing = () =>
    isSpatial(scene)
      ? { direction: random() < 0.05 ? { x: 0, y: choose(1, -1), z: 0 } : anyWay() }
      : { heading: (random() - 0.5) * 20 };
  if (testCase.hasObstacles) scene.obstacles = scatterObstacles(scene, random);
  const agents = [];
  for (const [name, { count, steer, ...fields }] of Object.entries(testCase.species)) {
    const species = buildSpecies(fields, scene);
    scene.species[name] = { ...species, steer: steer.map((rule) => buildRule(rule, scene, species.range)) };
    for (let index = 0; index < count; index++) {
      const spot = place().map((share, at) => [axes[at], share * sizeOf(scene)[axes[at]]]);
      const agent = { ...Object.fromEntries(spot), ...facing() };
      if (ownSpeeds && species.speed) agent.speed = species.speed * (0.5 + random());
      if (varied) agent.intensity = choose(1, 0, -3 * random(), 3 * random(), 3 * random());
      if (varied && random() < 0.5) agent.speed = choose(0, random() * width);
      if (varied && random() < 0.5) agent.turnRate = choose(0, Infinity, 10 * random(), 10 * random());
      if (species.motion === 'force') delete agent.turnRate;
      if (testCase.hasModes) agent.mode = choose(...MODES);
      agents.push([name, agent]);
    }
  }
  return { scene, agents };
}
