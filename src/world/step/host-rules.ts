// Starts the rules that run in TypeScript, each with a context that reaches only what it may read and write.

import { isActive, type OwnColumns, type PlannedRule } from '../../plan/index.ts';
import type { AnyScene, AnySpecies } from '../../scene/index.ts';
import { MAX_MAGNITUDE } from '../../scene/limits.ts';
import { areSolidTo } from '../../scene/solids.ts';
import { bulkOf } from '../geometry/bulk.ts';
import { Field, HostField, HostSense } from '../kernel/generated.ts';
import type { Locate, Navigator } from '../nav/index.ts';
import type { HostRule, Rows, RuleContext, StartHostRule, StateColumn, UserRules } from '../rules/context.ts';
import type { Ground } from '../store/ground.ts';
import type { Population } from '../store/population.ts';
import { onPathOf } from '../store/solids.ts';
import type { Store } from '../store/store.ts';
import type { Table } from '../store/table.ts';
import type { Agent } from '../types.ts';
import { Sightings } from './sightings.ts';

/** The user's functions, and the handles that they are given. */
export interface UserCode {
  readonly rules: UserRules;
  handleOf(species: string, id: number, slot: number): Agent;
  readonly locate: Locate;
}

interface Surroundings {
  readonly scene: AnyScene;
  readonly store: Store;
  readonly ground: Ground;
  readonly navigator: Navigator;
  readonly user: UserCode;
}

const NOBODY = Object.freeze([]);

function columnsOf(table: Table, columns: OwnColumns): Record<string, StateColumn> {
  const entries = Object.entries(columns).map(([name, { field, range }]) => [
    name,
    range === 'u32' ? table.sortedWords(field) : table.sortedFloats(field),
  ]);
  return Object.fromEntries(entries);
}

/** In radii: about the widest swerve round those who walk. There is no limit to one round those who will not move. */
const WIDEST_SWERVE = 8;

function leewayIn({ table, plan, settings }: Population): RuleContext['leewayOf'] {
  const { along, detour } = columnsOf(table, plan.avoidance);
  if (!along) return () => 0;
  return (row) => (detour.get(row) === 0 ? Number(along.get(row) !== 0) * settings.radius * WIDEST_SWERVE : Infinity);
}

function rowsOf({ table, settings }: Population, seenBy: AnySpecies): Rows {
  const column = (field: number): StateColumn => table.sortedFloats(field);
  return {
    count: () => table.count,
    bulk: areSolidTo(settings, seenBy) ? settings.radius : 0,
    id: table.sortedWords(Field.Id),
    ...{ x: column(Field.X), y: column(Field.Y), hx: column(Field.Hx), hy: column(Field.Hy) },
    ...{ vx: column(Field.Vx), vy: column(Field.Vy), glide: column(Field.Glide) },
    ...{ z: column(Field.Z), hz: column(Field.Hz), vz: column(Field.Vz), driftZ: column(Field.DriftZ) },
    ...{ speed: column(Field.Speed), turnRate: column(Field.TurnRate) },
    ...{ driftX: column(Field.DriftX), driftY: column(Field.DriftY) },
  };
}

function wrapOf({ edges, width, height, depth }: AnyScene): RuleContext['wrap'] {
  return edges === 'wrap' ? Object.freeze({ width, height, ...(depth !== undefined && { depth }) }) : undefined;
}

function contextFor(rule: PlannedRule, population: Population, surroundings: Surroundings): RuleContext {
  const { scene, store, ground, navigator, user } = surroundings;
  const { name, settings, table, records } = population;
  const { isSpatial } = store.space;
  const pull = rule.pull.x.field;
  const sightings = rule.sight && new Sightings(store, population, records[rule.sight.index]);
  const ways = navigator.detoursOf(rule);
  const mode = table.sortedFloats(Field.Mode);
  const goTos = population.plan.rules.filter(({ needs }) => needs.navigates);
  const straight = isSpatial && rule.needs.detours ? HostSense.Place : HostSense.Something;
  const sense = (): number => (rule.needs.detours && !ways.isOpen ? HostSense.Route : straight);
  const onPath = rule.source.rule === 'follow' ? onPathOf(population, store.pathParties) : [];
  return {
    species: settings,
    space: store.space,
    dt: store.dt,
    rows: rowsOf(population, settings),
    rowsOf: (species) => rowsOf(store.find(species) as Population, settings),
    isActive: (row) => isActive(rule, mode.get(row)),
    state: columnsOf(table, rule.state),
    bulkOnPath: () =>
      onPath.reduce((sum, each) => sum + bulkOf(store.space, each.settings.radius, each.table.count), 0),
    leewayOf: leewayIn(population),
    setPull(row, x, y, z, sensed, pace, left): void {
      table.setSorted(pull + HostField.X, row, x);
      table.setSorted(pull + HostField.Y, row, y);
      if (isSpatial) table.setSorted(pull + HostField.Z, row, z);
      table.setSorted(pull + HostField.Sensed, row, sensed ? sense() : HostSense.Nothing);
      table.setSorted(pull + HostField.Pace, row, pace);
      table.setSorted(pull + HostField.Left, row, left === undefined ? Infinity : Math.min(left, MAX_MAGNITUDE));
    },
    seenBy: (row) => sightings?.list(row) ?? NOBODY,
    ways,
    reportWaypoint(row, index, isEnd): void {
      const agent = { population, id: table.getSortedWord(Field.Id, row), slot: table.getSortedWord(Field.Slot, row) };
      navigator.events.push({ event: 'waypoint', ...agent, index });
      // While both rules count, it is goTo that says when an agent has arrived.
      if (isEnd && !goTos.some((goTo) => isActive(goTo, mode.get(row))))
        navigator.events.push({ event: 'arrived', ...agent });
    },
    agentAt: (row) => user.handleOf(name, table.getSortedWord(Field.Id, row), table.getSortedWord(Field.Slot, row)),
    wrap: wrapOf(scene),
    time: () => store.time,
    obstacles: () => ground.obstacles,
    userRules: user.rules,
  };
}

/** Those of one species. */
export interface HostRules {
  /** They may call the user's functions, and so may throw. */
  readonly plain: readonly HostRule[];
  readonly detouring: readonly HostRule[];
}

export function startHostRules(
  startHostRule: StartHostRule,
  population: Population,
  surroundings: Surroundings,
): HostRules {
  const start = (detours: boolean): HostRule[] =>
    population.plan.rules
      .filter(({ needs }) => needs.kind === 'host' && (needs.detours ?? false) === detours)
      .map((rule) => startHostRule(rule.source, contextFor(rule, population, surroundings)));
  return { plain: start(false), detouring: start(true) };
}
