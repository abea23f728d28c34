// Routes in a snapshot's header. Anyone can write one, so every value is checked.

import * as v from 'valibot';
import { refuseAt, refuseUnknown } from '../../../scene/errors.ts';
import { MAX_AGENTS, MAX_MAGNITUDE } from '../../../scene/limits.ts';
import { readFields } from '../../../scene/read.ts';
import { anyList, flag, integerFrom, listOf, numberFrom, text } from '../../../scene/values.ts';
import { Field } from '../../kernel/generated.ts';
import { MAX_ID } from '../../store/settings.ts';
import { Waypoint } from '../roadmap/waypoint.ts';
import { MOST_EDITS } from './edits.ts';
import type { RouteGuide, Services } from './route-guide.ts';
import { NEEDS, OUTCOMES, Trip } from './trip.ts';

/** An obstacle can reach beyond the range of positions, and a route round it too. */
const FARTHEST = 8 * MAX_MAGNITUDE;
const far = numberFrom(-FARTHEST, FARTHEST);
const count = integerFrom(0, Number.MAX_SAFE_INTEGER);

const FIELDS = {
  budgets: listOf('budgets', 2, 2),
  edits: listOf('boxes', 0, MOST_EDITS),
  waypoints: anyList('a list'),
  rules: anyList('a list'),
};
const BUDGET_FIELDS = { debt: count, limit: integerFrom(1, Number.MAX_SAFE_INTEGER) };
const EDIT_FIELDS = { left: far, top: far, right: far, bottom: far, opens: flag };
const RULE_FIELDS = { name: text, trips: listOf('trips', 0, MAX_AGENTS) };
const WAYPOINT_FIELDS = {
  ...{ x: far, y: far, outX: numberFrom(-2, 2), outY: numberFrom(-2, 2) },
  ...{ next: v.optional(count), dx: far, dy: far },
};
const TRIP_FIELDS = {
  id: integerFrom(0, MAX_ID),
  outcome: v.picklist(OUTCOMES, `one of ${OUTCOMES.join(', ')}`),
  ...{ goalX: far, goalY: far, waypoint: v.optional(count), dx: far, dy: far, room: far },
  need: v.optional(v.picklist(NEEDS, `one of ${NEEDS.join(', ')}`)),
  since: count,
};

/** A route from a forged snapshot can lead to longer offsets than any real one, and the next snapshot must still open. */
function savedOffset({ dx, dy }: Trip | Waypoint): { dx: number; dy: number } {
  const bounded = (part: number): number => Math.min(Math.max(part, -FARTHEST), FARTHEST);
  return { dx: bounded(dx), dy: bounded(dy) };
}

/** Lists each waypoint once, after the one that it leads to. */
class WaypointList {
  readonly saved: object[] = [];
  readonly #indexes = new Map<Waypoint | undefined, number>();

  indexOf(first: Waypoint | undefined): number | undefined {
    const unlisted: Waypoint[] = [];
    for (let waypoint = first; waypoint && !this.#indexes.has(waypoint); waypoint = waypoint.next)
      unlisted.push(waypoint);
    for (const waypoint of unlisted.reverse()) {
      const { x, y, outX, outY, next } = waypoint;
      const saved = { x, y, outX, outY, next: this.#indexes.get(next), ...savedOffset(waypoint) };
      this.#indexes.set(waypoint, this.saved.push(saved) - 1);
    }
    return this.#indexes.get(first);
  }
}

export function saveTrips({ dispatcher, edits }: Services, guides: readonly RouteGuide[]): object {
  const waypoints = new WaypointList();
  const rules = guides.map((guide) => {
    const { table } = guide.population;
    const slots = table.words(Field.Slot);
    const trips = Array.from(table.words(Field.Id), (id, row) => guide.tripOf(slots[row], id) ?? []).flat();
    const saved = trips.map((trip) => ({ ...trip, ...savedOffset(trip), waypoint: waypoints.indexOf(trip.waypoint) }));
    return { name: guide.name, trips: saved };
  });
  return { budgets: dispatcher.budgets, edits: edits.boxes, waypoints: waypoints.saved, rules };
}

function waypointAt(waypoints: readonly Waypoint[], index: number | undefined, path: string): Waypoint | undefined {
  if (index === undefined) return undefined;
  return waypoints.at(index) ?? refuseAt(path, index, 'the index of a waypoint listed before it');
}

function restoreRule(
  inputs: readonly unknown[],
  guide: RouteGuide,
  waypoints: readonly Waypoint[],
  path: string,
): void {
  const { table } = guide.population;
  const slots = table.words(Field.Slot);
  const slotsById = new Map(Array.from(table.words(Field.Id), (id, row) => [id, slots[row]]));
  inputs.forEach((input, index) => {
    const at = `${path}.trips[${index}]`;
    const { id, waypoint, ...rest } = readFields(TRIP_FIELDS, input, at);
    const slot = slotsById.get(id) ?? refuseAt(`${at}.id`, id, 'the id of an agent of its species');
    const trip = Object.assign(new Trip(id), rest, { waypoint: waypointAt(waypoints, waypoint, `${at}.waypoint`) });
    if ((waypoint === undefined) !== (trip.outcome === 'pending' || trip.outcome === 'none'))
      refuseAt(`${at}.waypoint`, waypoint, 'given if, and only if, a route was found');
    if (trip.outcome === 'pending' && !trip.need) refuseAt(`${at}.need`, undefined, 'given while it is pending');
    guide.setTrip(slot, trip);
  });
}

export function restoreTrips(input: unknown, { dispatcher, edits }: Services, guides: readonly RouteGuide[]): void {
  const saved = readFields(FIELDS, input, 'routes');
  dispatcher.budgets = saved.budgets.map((each, index) => readFields(BUDGET_FIELDS, each, `routes.budgets[${index}]`));
  edits.add(saved.edits.map((each, index) => readFields(EDIT_FIELDS, each, `routes.edits[${index}]`)));
  const waypoints: Waypoint[] = [];
  saved.waypoints.forEach((each, index) => {
    const path = `routes.waypoints[${index}]`;
    const { x, y, outX, outY, next, dx, dy } = readFields(WAYPOINT_FIELDS, each, path);
    waypoints.push(new Waypoint(x, y, outX, outY, waypointAt(waypoints, next, `${path}.next`), dx, dy));
  });
  saved.rules.forEach((each, index) => {
    const path = `routes.rules[${index}]`;
    const { name, trips } = readFields(RULE_FIELDS, each, path);
    const names = guides.map((guide) => guide.name);
    restoreRule(trips, guides[names.indexOf(name)] ?? refuseUnknown('rule', name, names), waypoints, path);
  });
}
