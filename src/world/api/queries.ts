// Who is near a point or an agent.

import { cosine, sine, TAU } from '../../math/trig.ts';
import { coneOf } from '../../plan/index.ts';
import { refuse } from '../../scene/errors.ts';
import type { Point } from '../../steer/index.ts';
import { checkFields } from '../checks.ts';
import { type Axis, confine, type Space } from '../geometry/space.ts';
import { NeighbourQuery } from '../store/neighbour-query.ts';
import type { QueryOptions } from '../types.ts';
import { Handle, type Home } from './agent.ts';
import { readFacing, readPoint } from './objects.ts';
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

function neighboursIn({ engine, population }: Home): NeighbourQuery {
  return new NeighbourQuery(engine.store, population);
}

function checkRange(range: unknown): number {
  return typeof range === 'number' && range >= 0 ? range : refuse('range', range, 'a number, 0 or more');
}

function checkFov(fov: unknown): number {
  if (typeof fov === 'number' && fov >= 0 && fov <= TAU) return fov;
  return refuse('fov', fov, 'a number of radians from 0 to 2π (for degrees, use deg())');
}

/** Far from the world, an f32 could not tell which place a wrapped coordinate stands for. Walls do not move it. */
function wrapped(axis: Axis, coordinate: number): number {
  return axis.period === 0 ? coordinate : confine(axis, coordinate);
}

/** One checked question, which holds until the world next changes. */
export class Query {
  readonly #registry: AgentRegistry;
  readonly #homes: Home[];
  readonly #x: number;
  readonly #y: number;
  readonly #ownId: number | undefined;
  readonly #range: number;
  readonly #cone: { hx: number; hy: number; least: number } | undefined;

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
    const { x, y } = readPoint('from', from);
    this.#x = wrapped(space.x, x);
    this.#y = wrapped(space.y, y);

    checkFields('options', options, ['range', 'fov']);
    const { range = Infinity, fov = TAU } = options;
    this.#range = checkRange(range);
    if (checkFov(fov) === TAU) return;
    const heading = readFacing('from', from) ?? refuse('from', from, 'something with a heading or rotation, for fov');
    this.#cone = { hx: cosine(heading), hy: sine(heading), least: coneOf(fov) };
  }

  within(): Handle[] {
    const found: Found[] = [];
    for (const home of this.#homes) this.#gather(home, neighboursIn(home), this.#range, found);
    return found.sort(nearerFirst).map((item) => this.#handleOf(item));
  }

  nearest(): Handle | undefined {
    const found: Found[] = [];
    for (const home of this.#homes) this.#gatherFirstCircle(home, found);
    if (found.length === 0) return undefined;
    return this.#handleOf(found.reduce((best, item) => (nearerFirst(item, best) < 0 ? item : best)));
  }

  /** Looks in widening circles, until one holds somebody. */
  #gatherFirstCircle(home: Home, found: Found[]): void {
    const before = found.length;
    const query = neighboursIn(home);
    for (let reach = query.spacing / 2 || 1; found.length === before; reach *= 2) {
      const listed = this.#gather(home, query, Math.min(reach, this.#range), found);
      if (reach >= this.#range || listed === home.population.table.count) return;
    }
  }

  /** Adds those that it sees to `found`. Returns how many are in range, seen or not. */
  #gather(home: Home, query: NeighbourQuery, range: number, found: Found[]): number {
    const cone = this.#cone;
    const count = query.search(this.#x, this.#y, range);
    for (let index = 0; index < count; index++) {
      const distance = query.distance(index);
      if (cone && query.dx(index) * cone.hx + query.dy(index) * cone.hy < cone.least * distance) continue;
      const id = query.id(index);
      if (id !== this.#ownId) found.push({ home, id, slot: query.slot(index), distance });
    }
    return count;
  }

  #handleOf({ home, id, slot }: Found): Handle {
    return this.#registry.handle(home, id, slot);
  }
}
