// Gives a world its scene, or another. All that can fail is done first, so a refusal changes nothing.

import type { SpeciesPlan } from '../plan/index.ts';
import type { AnyScene } from '../scene/index.ts';
import { equalEnds } from '../world/api/equal-ends.ts';
import { type Space, spaceOf } from '../world/geometry/space.ts';
import { addAgents, fieldsOf, scatterAgents } from './agents.ts';
import { arrange, ownFieldsOf, planRoom } from './arrange.ts';
import { applyEdits, editOfAll, removeAgents } from './edits.ts';
import type { Engine } from './engine.ts';
import { newest, type Run, runsOf, sizeOf, without } from './ids.ts';
import type { Needs } from './layout.ts';
import { Action } from './shaders/edit.ts';
import type { PlannedScene } from './subset.ts';
import { readNewAgent, type Values } from './values.ts';

/** What a new scene does to one species' agents. It is as on the CPU: see `AgentRegistry`. */
interface Change extends Needs {
  /** The ids of those that stay. */
  readonly staying: Run[];
  readonly scattered: number;
  /** The entries of `agents` that are new, and the ids of those before and after them, which carry on. */
  readonly added: readonly Values[];
  readonly listed: readonly [head: number[], tail: number[]];
}

function changeOf(engine: Engine, space: Space, plan: SpeciesPlan): Change {
  const population = engine.find(plan.name);
  const { ids = [], listed = [] } = population ?? {};
  const before = population?.region.plan.settings ?? { count: 0, agents: [] };
  const { count, agents } = plan.settings;
  const { head, tail } = equalEnds(before.agents, agents);
  const added = agents
    .slice(head, agents.length - tail)
    .map(({ mode: _, ...entry }) => readNewAgent(space, plan, entry));
  const surplus = newest(without(ids, runsOf(listed)), before.count - count);
  const staying = without(without(ids, surplus), runsOf(listed.slice(head, listed.length - tail)));
  const scattered = Math.max(count - before.count, 0);
  return {
    ...{ plan, staying, scattered, added },
    listed: [listed.slice(0, head), listed.slice(listed.length - tail)],
    count: sizeOf(staying) + scattered + added.length,
    ownFields: ownFieldsOf(population, fieldsOf(added)),
  };
}

/** What says where agents may be, as text. */
function boundsOf({ width, height, depth, edges, species }: AnyScene): string {
  return JSON.stringify([width, height, depth, edges, Object.values(species).map(({ radius }) => radius)]);
}

export function setScene(engine: Engine, { scene, plans, steerings }: PlannedScene, isFirst = false): void {
  const before = engine.scene;
  const space = spaceOf(scene);
  const changes = plans.map((plan) => changeOf(engine, space, plan));
  const layout = planRoom(
    engine,
    changes,
    changes.reduce((sum, each) => sum + each.scattered + each.added.length, 0),
  );

  for (const { plan, staying } of changes) {
    const population = engine.find(plan.name);
    if (population) removeAgents(engine, population, without(population.ids, staying));
  }
  engine.timeOffset += engine.steps * (before.dt - scene.dt);
  engine.scene = scene;
  engine.space = space;
  engine.steerings = steerings;
  arrange(engine, layout);
  if (boundsOf(before) !== boundsOf(scene))
    for (const population of engine.populations) applyEdits(engine, population, [editOfAll(Action.Confine)]);

  // Ids go as on the CPU: at the start, every species' counted agents come before any listed one.
  const { populations } = engine;
  if (isFirst) for (const each of populations) scatterAgents(engine, each, changes[each.kind].scattered);
  for (const population of populations) {
    const { scattered, added, listed } = changes[population.kind];
    if (!isFirst) scatterAgents(engine, population, scattered);
    population.listed = [...listed[0], ...addAgents(engine, population, added), ...listed[1]];
  }
}
