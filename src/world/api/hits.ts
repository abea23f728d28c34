// Finds the agents of one species that ran into a wall in the last step.

import { confine, dotOf, type Position, positionOf } from '../geometry/space.ts';
import { Field, HitRecord, Meeting } from '../kernel/generated.ts';
import { WORD_BYTES } from '../kernel/memory.ts';
import { isStepped } from '../store/population.ts';
import type { Hit } from '../types.ts';
import type { Handle } from './agent.ts';
import type { Home } from './place.ts';
import type { AgentRegistry } from './registry.ts';

/** The cosine above which the walls that a body meets in two steps running are one, such as a curve that it follows. */
const SAME_WALL = 0.8;

/**
 * For each agent that was against a wall after the last step, by its id, the normal, and then that of the other side
 * of a crease.
 */
export type Against = ReadonlyMap<number, Position[]>;

export class HitFinder {
  /** Unknown before the first step, unless a snapshot told of it. */
  against: Against | undefined;
  readonly #registry: AgentRegistry;
  readonly #home: Home;

  constructor(registry: AgentRegistry, home: Home, against: Against | undefined) {
    this.against = against;
    this.#registry = registry;
    this.#home = home;
  }

  /** Call it once after each step. */
  find(): { agent: Handle; hit: Hit }[] {
    const { engine, population } = this.#home;
    const { table } = population;
    const { heap, space } = engine.store;
    const [before, against] = [this.against, new Map<number, Position[]>()];
    const found: { agent: Handle; hit: Hit }[] = [];
    this.against = against;
    if (!isStepped(population)) return found;

    // A body that slides along a curved crease meets its two sides by turns.
    const followsCreases = space.isSpatial && (population.settings.onWall ?? 'slide') === 'slide';
    const { offsets, bytes } = HitRecord;
    for (let row = 0; row < table.count; row++) {
      const address = table.hits.address + row * bytes;
      const meeting = heap.words[(address + offsets.meeting) / WORD_BYTES];
      if (meeting === Meeting.None && !before?.size) continue;
      const id = table.getWord(Field.Id, row);
      const last = before?.get(id);
      if (meeting === Meeting.None) {
        if (last && space.axes.every((_, axis) => table.get(Field.Vx + axis, row) === 0)) against.set(id, last);
        continue;
      }
      const read = (field: keyof typeof offsets): number => heap.floats[(address + offsets[field]) / WORD_BYTES] + 0;
      const normal = positionOf(space, read('normalX'), read('normalY'), read('normalZ'));
      // A move that is cut short after many laps of a wrapped world has met no wall.
      if (dotOf(normal, normal) === 0) continue;
      const other = last?.find((each) => dotOf(each, normal) <= SAME_WALL);
      against.set(id, other && followsCreases ? [normal, other] : [normal]);
      const wasClear = before && !last;
      const isSameWall = last?.some((each) => dotOf(each, normal) > SAME_WALL);
      if (!wasClear && (meeting !== Meeting.Reached || isSameWall)) continue;
      const wall = engine.ground.wallOf(heap.words[(address + offsets.wall) / WORD_BYTES] | 0);
      const place = positionOf(
        space,
        confine(space.x, read('x')),
        confine(space.y, read('y')),
        confine(space.z, read('z')),
      );
      found.push({
        agent: this.#registry.handle(this.#home, id, table.getWord(Field.Slot, row)),
        hit: { ...place, distance: read('distance'), normal: { ...normal }, ...wall } as Hit,
      });
    }
    return found;
  }
}
