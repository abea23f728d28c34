// Who is near a point or an agent.

import { TAU } from '../../math/trig.ts';
import { coneOf } from '../../plan/index.ts';
import { refuse } from '../../scene/errors.ts';
import type { Point } from '../../steer/index.ts';
import { checkFields } from '../checks.ts';
import { type Space, wrapped } from '../geometry/space.ts';
import { type Cone, findNearestAgent, type NearestAgent, NeighbourQuery } from '../store/neighbour-query.ts';
import type { QueryOptions } from '../types.ts';
import { Handle } from './agent.ts';
import { readPosition } from './objects.ts';
import type { Home } from './place.ts';
import type { AgentRegistry } from './registry.ts';

interface Found {
  readonly home: Home;
  readonly id: number;
  readonly slot: number;
  readonly distance: number;
}

function nearerFirst(a: Found, b: Found): number {
  return a.distance - b.distance || a.id - b.id;
}

function checkRange(range: unknown): number {
  return typeof range === 'number' && range >= 0 ? range : refuse('range', range, 'a number, 0 or more');
}

function checkFov(fov: unknown): number {
  if (typeof fov === 'number' && fov >= 0 && fov <= TAU) return fov;
  return refuse('fov', fov, 'a number of radians from 0 to 2π (for degrees, use deg())');
}

/** How far a neighbour lies along a cone's axis. */
function aheadOf(query: NeighbourQuery, index: number, { hx, hy, hz }: Cone): number {
  return query.dx(index) * hx + query.dy(index) * hy + (hz && query.dz(index) * hz);
}

/** One checked question, which holds until the world next changes. */
export class Query {
  readonly #registry: AgentRegistry;
  readonly #homes: Home[];
  readonly #x: number;
  readonly #y: number;
  readonly #z: number;
  readonly #ownId: number | undefined;
  readonly #range: number;
  readonly #cone: Cone | undefined;

  constructor(
    registry: AgentRegistry,
    space: Space,
    species: string | readonly string[],
    from: Point,
    options: QueryOptions,
  ) {
    this.#registry = registry;
    this.#homes = [...new Set([species].flat())].map((name) => registry.home(name));
    if (from instanceof Handle && registry.homeOf(from)) this.#ownId = from.id;
    const { x, y, z = 0 } = readPosition(space, 'from', from);
    // Far from the world, an f32 could not tell which place a wrapped coordinate stands for.
    this.#x = wrapped(space.x, x);
    this.#y = wrapped(space.y, y);
    this.#z = wrapped(space.z, z);

    checkFields('options', options, ['range', 'fov']);
    const { range = Infinity, fov = TAU } = options;
    this.#range = checkRange(range);
    if (checkFov(fov) === TAU) return;
    const { x: hx, y: hy, z: hz = 0 } = registry.dimension.axisOfCone(from);
    this.#cone = { hx, hy, hz, least: coneOf(fov) };
  }

  within(): Handle[] {
    const found: Found[] = [];
    for (const home of this.#homes) this.#gather(home, found);
    return found.sort(nearerFirst).map(({ home, id, slot }) => this.#registry.handle(home, id, slot));
  }

  nearest(): Handle | undefined {
    if (this.#homes.length === 0) return undefined;
    const { store } = this.#homes[0].engine;
    const populations = this.#homes.map(({ population }) => population);
    const found: NearestAgent = { population: undefined, row: 0, slot: 0, id: 0, distance: 0 };
    findNearestAgent(store, populations, this.#x, this.#y, this.#z, this.#ownId ?? -1, found, this.#range, this.#cone);
    const home = this.#homes.find(({ population }) => population === found.population);
    return home && this.#registry.handle(home, found.id, found.slot);
  }

  /** Adds those that it sees to `found`. */
  #gather(home: Home, found: Found[]): void {
    const cone = this.#cone;
    const query = new NeighbourQuery(home.engine.store, home.population);
    const count = query.search(this.#x, this.#y, this.#z, this.#range);
    for (let index = 0; index < count; index++) {
      const distance = query.distance(index);
      if (cone && aheadOf(query, index, cone) < cone.least * distance) continue;
      const id = query.id(index);
      if (id !== this.#ownId) found.push({ home, id, slot: query.slot(index), distance });
    }
  }
}
