// Where a body goes in place of a goal that it cannot be on.

import { confine, inset, lengthOf, type Space, shortLength, shortWay, skinAt } from '../../geometry/space.ts';
import type { Population } from '../../store/population.ts';
import type { SpatialGround } from '../../store/spatial/ground.ts';
import type { Store } from '../../store/store.ts';
import type { Traveller } from '../traveller.ts';
import type { Clearance } from './clearance.ts';

/** The side that faces an agent counts if the goal is up to this many times as deep under it as under the nearest. */
const DEEPEST_SIDE = 2;

/** The free place that is nearest to a goal. */
interface Nearest {
  readonly goalX: number;
  readonly goalY: number;
  readonly goalZ: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  /** How far that is from where the goal would be with no obstacles. */
  readonly gap: number;
}

function isFor(nearest: Nearest | undefined, { goalX, goalY, goalZ }: Traveller): nearest is Nearest {
  return nearest !== undefined && nearest.goalX === goalX && nearest.goalY === goalY && nearest.goalZ === goalZ;
}

export class StandIns {
  readonly #ground: SpatialGround;
  readonly #population: Population;
  readonly #clearance: Clearance;
  /** Where the centre of a body can be. */
  readonly #room: Space;
  /** These are only a cache, which holds while the ground has the same obstacles. */
  #bySlot: (Nearest | undefined)[] = [];
  #last: Nearest | undefined;
  #obstacles: SpatialGround['obstacles'] | undefined;

  constructor({ space }: Store, ground: SpatialGround, population: Population, clearance: Clearance) {
    const { radius } = population.settings;
    this.#ground = ground;
    this.#population = population;
    this.#clearance = clearance;
    this.#room = { ...space, x: inset(space.x, radius), y: inset(space.y, radius), z: inset(space.z, radius) };
  }

  /** Gives a traveller the offset to its goal, or to a place that stands in for it. Returns whether an obstacle is why. */
  aim(traveller: Traveller): boolean {
    const { x, y, z } = this.#room;
    this.#aimAt(traveller, confine(x, traveller.goalX), confine(y, traveller.goalY), confine(z, traveller.goalZ));
    if (this.#ground.obstacles.length === 0) return false;
    const nearest = this.#nearestFor(traveller);
    if (nearest.gap === 0) return false;
    if (!this.#stopAtSide(traveller, nearest.gap)) this.#aimAt(traveller, nearest.x, nearest.y, nearest.z);
    return true;
  }

  #aimAt(traveller: Traveller, x: number, y: number, z: number): void {
    const room = this.#room;
    traveller.dx = shortWay(room.x, x - traveller.x);
    traveller.dy = shortWay(room.y, y - traveller.y);
    traveller.dz = shortWay(room.z, z - traveller.z);
  }

  /** Shortens the offset to a goal that is deep in an obstacle, to end on the side that faces it. Returns whether it could. */
  #stopAtSide(traveller: Traveller, gap: number): boolean {
    const { x, y, z, dx, dy, dz } = traveller;
    const { radius } = this.#population.settings;
    if (gap <= radius) return false;
    const start = Math.max(1 - (radius + (gap - radius) * DEEPEST_SIDE) / lengthOf(dx, dy, dz), 0);
    const room = this.#room;
    const fromX = confine(room.x, x + dx * start);
    const fromY = confine(room.y, y + dy * start);
    const fromZ = confine(room.z, z + dz * start);
    if (start > 0 && !this.#ground.isFree(this.#population, { x: fromX, y: fromY, z: fromZ })) return false;
    const rest = 1 - start;
    const width = radius + skinAt(room, fromX, fromY, fromZ);
    const share = start + rest * this.#clearance.cast(fromX, fromY, fromZ, dx * rest, dy * rest, dz * rest, width);
    traveller.dx *= share;
    traveller.dy *= share;
    traveller.dz *= share;
    return true;
  }

  #nearestFor(traveller: Traveller): Nearest {
    if (this.#obstacles !== this.#ground.obstacles) {
      this.#obstacles = this.#ground.obstacles;
      this.#bySlot = [];
      this.#last = undefined;
    }
    const { slot } = traveller;
    while (this.#bySlot.length <= slot) this.#bySlot.push(undefined);
    const own = this.#bySlot[slot];
    if (isFor(own, traveller)) return own;
    // A horde has one goal, however that moves.
    if (!isFor(this.#last, traveller)) this.#last = this.#find(traveller);
    this.#bySlot[slot] = this.#last;
    return this.#last;
  }

  #find({ goalX, goalY, goalZ }: Traveller): Nearest {
    const room = this.#room;
    const insideX = Math.fround(confine(room.x, goalX));
    const insideY = Math.fround(confine(room.y, goalY));
    const insideZ = Math.fround(confine(room.z, goalZ));
    const inside = { x: insideX, y: insideY, z: insideZ };
    // A snapshot may hold a body that is wedged in a world with no free place.
    const { x, y, z = 0 } = this.#ground.nearestFree(this.#population, inside) ?? inside;
    return { goalX, goalY, goalZ, x, y, z, gap: shortLength(room, x - insideX, y - insideY, z - insideZ) };
  }
}
