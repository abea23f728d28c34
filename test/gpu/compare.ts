// Steps random scenes on the GPU and on the CPU. Where the two differ, an oracle must say that rounding could do that.

import fc from 'fast-check';
import * as spatial from 'turnwise/3d';
import * as planar from 'turnwise/world';
import { expect } from 'vitest';
import { interpret } from '../formula/interpreter.ts';
import { randomScene } from '../formula/scenes.ts';
import { bodiesOf, situationOf } from '../formula/situation.ts';
import { ROUNDS } from '../formula/support.ts';
import { predict } from '../world/oracle-motion.ts';
import { build } from '../world/random-scenes.ts';
import { angleApart, lengthOf, longestSide, offset, pointOf, velocityOf } from '../world/vectors.ts';
import { rowsOf } from './rows.ts';

/** Radians. */
export const TOLERANCE = 1e-4;
/** The share of agents that may differ because a neighbour is on the very edge of sight, or pulls nearly cancel. */
const MOST_EXCUSED = 0.005;

export const onCpu = (scene) => ('depth' in scene ? spatial : planar).createWorld(scene);
export const facingOf = ({ hx, hy, hz }) => ({ x: hx, y: hy, z: hz });

/** Whether a row from the GPU is the CPU's, to the tolerance. */
export function agrees(scene, actual, expected, tolerance = TOLERANCE) {
  const stride = lengthOf(velocityOf(expected)) * scene.dt;
  const rounding = 2e-6 * Math.max(longestSide(scene), lengthOf(pointOf(expected)));
  const isNear = (name) =>
    Math.abs(actual.traits[name] - expected.traits[name]) <= tolerance * Math.max(1, Math.abs(expected.traits[name]));
  return (
    actual.id === expected.id &&
    angleApart(facingOf(actual), facingOf(expected)) <= tolerance &&
    lengthOf(offset(scene, actual, expected)) <= tolerance * stride + rounding &&
    Object.keys(expected.traits).every(isNear)
  );
}

const searchesIn = (rules) =>
  rules.flatMap((rule) => (rule.rules ? searchesIn(rule.rules) : ['keep', 'head'].includes(rule.rule) ? [] : rule));

/** Of the families in world/random-scenes.ts. Software compiles each rule that senses slowly, so a plain run takes few. */
export function builtInCases(cases, dimensions, count) {
  const worthwhile = cases.filter(({ species }) => {
    const all = Object.values(species);
    const isQuick = searchesIn(all.flatMap(({ steer }) => steer)).length <= 3;
    return all.some((each) => each.count > 15 && searchesIn(each.steer).length > 0) && (isQuick || ROUNDS > 1);
  });
  return fc.sample(worthwhile, { seed: dimensions, numRuns: count * ROUNDS }).map((testCase) => ({
    ...build(testCase, dimensions),
    isUnsure({ scene }, bodies, self) {
      const { doubt, error } = predict(scene, bodies, self);
      return !!doubt || error > TOLERANCE / 2;
    },
  }));
}

function hasUnsureFormula(world, bodies, self) {
  return world.scene.species[self.species].steer.some((rule) => {
    const { situation, doubt } = situationOf(world, bodies, self, rule);
    const { pull = [], set } = interpret(rule)(situation);
    const size = Math.hypot(...pull.map(({ value }) => value));
    const isLoose = (error, scale) => error === Infinity || error > (TOLERANCE / 20) * scale;
    return (
      doubt ||
      pull.some(({ error }) => isLoose(error, size)) ||
      Object.values(set).some(({ error, value }) => isLoose(error, Math.max(1, Math.abs(value))))
    );
  });
}

/** The scenes of formula/scenes.ts, less what the GPU does not run. */
export function formulaCases(kind, dimensions, count) {
  return Array.from({ length: count * ROUNDS }, (_, seed) => {
    const scene = randomScene(seed, kind, dimensions);
    for (const species of Object.values(scene.species)) {
      species.steer = species.steer.map((rule) => rule.rules?.[0] ?? rule);
    }
    return { scene, agents: [], isUnsure: hasUnsureFormula };
  });
}

/** `stepOnGpu` gives the rows after one step. `fewest` is how many agents it must have compared. */
export async function expectAgreement(cases, stepOnGpu, fewest) {
  const tally = { all: 0, excused: 0 };
  for (const { scene, agents, isUnsure } of cases) {
    const [before, after] = [onCpu(scene), onCpu(scene)];
    for (const world of [before, after]) for (const [species, agent] of agents) world.add(species, agent);
    after.step();
    const [actual, expected, bodies] = [await stepOnGpu(scene, agents), await rowsOf(after), bodiesOf(before)];
    expect(actual.length).toBe(expected.length);
    for (const [index, row] of expected.entries()) {
      tally.all++;
      if (agrees(before.scene, actual[index], row)) continue;
      const facts = JSON.stringify({
        gpu: actual[index],
        cpu: row,
        was: bodies[index],
        edges: scene.edges,
        ...scene.species[row.species],
        agents: undefined,
      });
      if (!isUnsure(before, bodies, bodies[index])) throw new Error(`The GPU differs from the CPU: ${facts}`);
      tally.excused++;
    }
    for (const world of [before, after]) world.dispose();
  }
  expect(tally.all).toBeGreaterThan(fewest);
  expect(tally.excused / tally.all).toBeLessThan(MOST_EXCUSED);
}
