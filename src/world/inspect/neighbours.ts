// Whom an agent sees, and why it misses the others in range. It makes no object for each, as they may be very many.

import { cosine, sine } from '../../math/trig.ts';
import { coneOf, type PlannedRule, type PlannedSight } from '../../plan/index.ts';
import type { Point } from '../../steer/index.ts';
import type { Preview } from '../step/preview.ts';
import { NeighbourQuery } from '../store/neighbour-query.ts';
import type { Population } from '../store/population.ts';
import type { Store } from '../store/store.ts';
import type { Agent } from '../types.ts';

/** It is seen; or it is in range of a rule, but outside the cone or behind an obstacle. */
export type Standing = 'seen' | 'outside' | 'blocked';

interface Neighbour {
  readonly id: number;
  readonly distance: number;
  readonly standing: Standing;
}

export interface Neighbours {
  /** Those that it remembers count as seen. */
  readonly counts: Record<Standing, number>;
  /** Nearest first. */
  readonly nearest: readonly Neighbour[];
  /** The offsets to where it remembers those that it no longer sees. */
  readonly remembered: readonly Point[];
}

/** `reach` is the range, or the distance at which a rule with `nearest` has had its fill. */
type Cone = PlannedSight & { reach: number; leastCosine: number };

/** Keeps the nearest of many, and sorts only now and then. */
class Shortlist {
  readonly #most: number;
  #list: Neighbour[] = [];
  #farthest = Infinity;

  constructor(most: number) {
    this.#most = most;
  }

  offer(id: number, distance: number, standing: Standing): void {
    if (distance >= this.#farthest) return;
    const length = this.#list.push({ id, distance, standing });
    if (length === 2 * this.#most) this.#farthest = this.nearest()[this.#most - 1].distance;
  }

  nearest(): Neighbour[] {
    this.#list = this.#list.sort((a, b) => a.distance - b.distance).slice(0, this.#most);
    return this.#list;
  }
}

/** Why one that is not seen is not. `ahead` is how far it lies along the heading. Undefined if no rule reaches it. */
function whyUnseen(cones: readonly Cone[], distance: number, ahead: number): Standing | undefined {
  let why: Standing | undefined;
  for (const { minRange, reach, leastCosine, occlusion } of cones) {
    if (distance < minRange || distance >= reach) continue;
    if (ahead < leastCosine * distance) why = 'outside';
    else if (occlusion) return 'blocked';
  }
  return why;
}

/** One species that the agent senses. `isSeen` flags its sorted rows. */
interface Sensed {
  readonly name: string;
  readonly query: NeighbourQuery;
  readonly isSeen: Uint8Array;
}

/** Flags those that a rule sees, and notes the offsets of those that it only remembers, by id. */
function markSeen(store: Store, count: number, sensed: readonly Sensed[], remembered: Map<number, Point>): number {
  let farthest = 0;
  for (const { query, isSeen } of sensed) {
    for (let index = 0; index < count; index++) {
      if (!query.isOfSpecies(index)) continue;
      farthest = Math.max(farthest, query.distance(index));
      if (query.row(index) >= 0) isSeen[query.row(index)] = 1;
      else remembered.set(store.heap.kernel.neighbourId(index) >>> 0, { x: query.dx(index), y: query.dy(index) });
    }
  }
  return farthest;
}

/** Lists at most `most` of the agents that `rules` reach, and counts them all. */
export function neighboursOf(
  store: Store,
  agent: Agent,
  rules: readonly PlannedRule[],
  listNeighbours: Preview['listNeighbours'],
  most: number,
): Neighbours {
  const names = new Set(rules.flatMap(({ sight }) => sight?.of ?? []));
  const sensedOf = (each: Population): Sensed => ({
    name: each.name,
    query: new NeighbourQuery(store, each),
    isSeen: new Uint8Array(each.table.count),
  });
  const sensed = store.populations.filter(({ name }) => names.has(name)).map(sensedOf);
  const remembered = new Map<number, Point>();
  const cones = rules.flatMap((rule): Cone[] => {
    const { sight } = rule;
    if (!sight) return [];
    const count = listNeighbours(rule);
    const farthest = markSeen(store, count, sensed, remembered);
    const isFull = sight.nearest > 0 && count >= sight.nearest;
    return [{ ...sight, reach: isFull ? farthest : sight.range, leastCosine: coneOf(sight.fov) }];
  });

  const counts = { seen: 0, outside: 0, blocked: 0 };
  const shortlist = new Shortlist(most);
  const { id: ownId, x, y, heading } = agent;
  const [hx, hy] = [cosine(heading), sine(heading)];
  for (const { name, query, isSeen } of sensed) {
    const own = cones.filter(({ of }) => of.includes(name));
    const count = query.search(x, y, Math.max(...own.map(({ range }) => range)));
    for (let index = 0; index < count; index++) {
      const [id, distance] = [query.id(index), query.distance(index)];
      const ahead = query.dx(index) * hx + query.dy(index) * hy;
      const standing = isSeen[query.row(index)] ? 'seen' : whyUnseen(own, distance, ahead);
      if (!standing || id === ownId) continue;
      counts[standing]++;
      if (standing === 'seen' && remembered.size > 0) remembered.delete(id);
      shortlist.offer(id, distance, standing);
    }
  }
  counts.seen += remembered.size;
  return { counts, nearest: shortlist.nearest(), remembered: [...remembered.values()] };
}
