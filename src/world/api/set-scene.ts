// Changes a running world's scene. All that can fail is done first, on the side, so a refusal changes nothing.

import { refuse } from '../../scene/errors.ts';
import type { AnyObstacle, AnyResolvedRule, AnyScene, AnySpecies } from '../../scene/index.ts';
import { MAX_AGENTS } from '../../scene/limits.ts';
import { columnsOf } from '../../scene/tiles.ts';
import type { ChangedBox } from '../geometry/ground-change.ts';
import type { TileEdit } from '../geometry/tile-map.ts';
import { Engine } from '../step/engine.ts';
import { transfer } from '../store/transfer.ts';
import { equalEnds } from './equal-ends.ts';
import type { Runner } from './runner.ts';
import { checkRuleNames } from './user-rules.ts';

/** What must be the same for one ground to be an edit of another, as text. */
function frameOf({ width, height, depth, edges, tiles }: AnyScene): string {
  return JSON.stringify([
    width,
    height,
    depth,
    edges,
    tiles && [tiles.size, columnsOf(tiles), tiles.rows.length, tiles.legend],
  ]);
}

function withoutParamValues(rule: AnyResolvedRule): object {
  if ('rules' in rule) return { ...rule, rules: rule.rules.map(withoutParamValues) };
  return rule.rule === 'formula' ? { ...rule, params: Object.keys(rule.params ?? {}) } : rule;
}

/** The part of a scene that kernel memory is laid out for, as text. JSON has null for Infinity, which no field takes. */
function layoutOf(scene: AnyScene): string {
  const { obstacles: _obstacles, tiles: _tiles, species, ...rest } = scene;
  const settings = Object.entries(species).map(([name, each]) => [
    name,
    { ...each, count: 0, agents: [], steer: each.steer.map(withoutParamValues) },
  ]);
  return JSON.stringify([frameOf(scene), rest, settings]);
}

/** The scene's obstacles, with the old handles of those that have not changed, so that handles go on working. */
function keepHandles(before: AnyScene, after: AnyScene): AnyScene {
  const spare = new Map<string, AnyObstacle[]>();
  for (const obstacle of before.obstacles) {
    const key = JSON.stringify(obstacle);
    spare.set(key, [...(spare.get(key) ?? []), obstacle]);
  }
  const obstacles = after.obstacles.map((obstacle) => spare.get(JSON.stringify(obstacle))?.shift() ?? obstacle);
  return Object.freeze({ ...after, obstacles: Object.freeze(obstacles) as AnyObstacle[] });
}

/** What calls have added stays, and what they have removed stays away. */
function obstaclesAfter({ scene, ground }: Engine, after: AnyScene): AnyObstacle[] {
  const [listed, present] = [new Set(scene.obstacles), new Set(ground.obstacles)];
  const fromScene = after.obstacles.filter((obstacle) => present.has(obstacle) || !listed.has(obstacle));
  return [...fromScene, ...ground.obstacles.filter((obstacle) => !listed.has(obstacle))];
}

/** For each species of the new scene, the most agents that it can have while the change is made. */
function peakCounts({ scene, store }: Engine, after: AnyScene): number[] {
  const peaks = Object.entries(after.species).map(([name, { count, agents }]) => {
    const living = store.find(name)?.table.count;
    if (living === undefined) return count + agents.length;
    const before = scene.species[name];
    const { head, tail } = equalEnds(before.agents, agents);
    return living + Math.max(count - before.count, 0) + agents.length - head - tail;
  });
  const total = peaks.reduce((sum, peak) => sum + peak, 0);
  if (total > MAX_AGENTS) refuse('The number of agents', total, `at most ${MAX_AGENTS}`);
  return peaks;
}

/** Whether a species meets the ground in another way than it did, so that its agents may no longer fit. */
function hasNewBodies(before: AnyScene, after: AnyScene): boolean {
  const bodyOf = ({ radius, passes = [] }: AnySpecies): string => JSON.stringify([radius, passes]);
  return Object.entries(after.species).some(
    ([name, species]) => Object.hasOwn(before.species, name) && bodyOf(before.species[name]) !== bodyOf(species),
  );
}

/**
 * A new engine for the scene, with the old one's agents in it, and where its ground differs. That and `edits` are
 * undefined if the map is another altogether.
 */
function rebuild(
  { engine: { store: old, ground: oldGround, scene: before, user }, registry }: Runner,
  scene: AnyScene,
  obstacles: readonly AnyObstacle[],
  edits: readonly TileEdit[] | undefined,
): [engine: Engine, boxes: ChangedBox[] | undefined] {
  checkRuleNames(scene, user.rules);
  const engine = new Engine(
    registry.dimension,
    scene,
    old.pool.size,
    user,
    edits?.length === 0 ? oldGround.tiles : undefined,
  );
  const { store, ground } = engine;
  store.steps = old.steps;
  store.nextId = old.nextId;
  store.timeOffset = old.timeOffset + old.steps * (old.dt - store.dt);
  ground.edit({ obstacles });
  for (const population of store.populations) {
    const from = old.find(population.name);
    if (from) transfer(store, from, population, old.dt);
  }
  return [engine, ground.takeOver(oldGround, edits, hasNewBodies(before, scene))];
}

/** The world goes on with a new engine, unless only obstacles, tiles, numbers of agents and formulas' params changed. */
export function setScene(runner: Runner, given: AnyScene): void {
  const { engine: old, registry } = runner;
  const before = old.scene;
  const scene = keepHandles(before, given);
  const obstacles = obstaclesAfter(old, scene);
  const peaks = peakCounts(old, scene);
  const isEdit = frameOf(before) === frameOf(scene);
  const tiles = isEdit ? ((scene.tiles && old.ground.tiles?.editsTo(scene.tiles)) ?? []) : undefined;
  const [engine, boxes] = layoutOf(before) === layoutOf(scene) ? [old] : rebuild(runner, scene, obstacles, tiles);
  const { store } = engine;
  for (const [index, population] of store.populations.entries()) store.makeRoom(population, peaks[index]);
  const expected = store.populations.filter(({ table }, index) => peaks[index] > table.count);
  engine.editGround(engine === old ? { obstacles, tiles } : {}, expected);

  engine.scene = scene;
  if (engine === old) {
    store.setParams(scene);
  } else {
    old.store.pool.stop();
    engine.navigator.takeOver(old.navigator, boxes);
    runner.use(engine);
  }
  for (const [name, { count, agents }] of Object.entries(scene.species)) {
    const earlier = Object.hasOwn(before.species, name) ? before.species[name] : undefined;
    registry.changeCount(name, count - (earlier?.count ?? 0));
    registry.changeListed(name, earlier?.agents ?? [], agents);
  }
  store.startWorkers();
}
