// Finds the pairs that touched during the last step.

import { areSolidTo, TOUCH_SLACK } from '../../scene/solids.ts';
import { lengthOf, type Position } from '../geometry/space.ts';
import { contactTime } from '../geometry/sweep.ts';
import { Field } from '../kernel/generated.ts';
import { NeighbourQuery } from '../store/neighbour-query.ts';
import { type Handle, slotOf } from './agent.ts';
import type { Home } from './place.ts';
import type { AgentRegistry } from './registry.ts';

/** Searches are in f32 and leave out their very edge, so they reach farther by this share of the lengths involved. */
const SEARCH_MARGIN = 1e-6;
/** An agent that moves more than this many times its species' mean, and a body's width, does its own search. */
const FAST = 2;

export interface Touch {
  /** The share of the step after which they met. */
  readonly time: number;
  readonly agents: [Handle, Handle];
}

/** How far each live row of a species moved in the last step. Kept from step to step, to reuse its arrays. */
class Strides {
  x = new Float64Array(0);
  y = new Float64Array(0);
  z = new Float64Array(0);
  size = new Float64Array(0);
  longest = 0;
  mean = 0;

  measure(home: Home, driven: ReadonlyMap<Handle, Position>): void {
    const { table, name } = home.population;
    const { dt } = home.engine.scene;
    if (this.x.length < table.count) {
      [this.x, this.y, this.z, this.size] = [this.x, this.y, this.z, this.size].map(
        () => new Float64Array(table.capacity),
      );
    }
    const { x, y, z, size } = this;
    const [vx, vy, glide] = [table.floats(Field.Vx), table.floats(Field.Vy), table.floats(Field.Glide)];
    for (let row = 0; row < table.count; row++) {
      x[row] = vx[row] * glide[row] * dt;
      y[row] = vy[row] * glide[row] * dt;
    }
    if (table.has(Field.Vz)) {
      const vz = table.floats(Field.Vz);
      for (let row = 0; row < table.count; row++) z[row] = vz[row] * glide[row] * dt;
    }
    for (const [agent, stride] of driven) {
      if (agent.species !== name) continue;
      const row = table.rowOf(slotOf(agent));
      x[row] = stride.x;
      y[row] = stride.y;
      z[row] = stride.z ?? 0;
    }
    let [longest, total] = [0, 0];
    for (let row = 0; row < table.count; row++) {
      size[row] = lengthOf(x[row], y[row], z[row]);
      longest = Math.max(longest, size[row]);
      total += size[row];
    }
    this.longest = longest;
    this.mean = total / table.count;
  }
}

interface Side {
  readonly home: Home;
  readonly strides: Strides;
}

/** Watches two species, which may be the same. */
export class TouchFinder {
  readonly #registry: AgentRegistry;
  readonly #a: Side;
  readonly #b: Side;
  /** The distance between centres at which a pair touches. */
  #reach = 0;

  constructor(registry: AgentRegistry, a: Home, b: Home) {
    this.#registry = registry;
    this.#a = { home: a, strides: new Strides() };
    this.#b = a === b ? this.#a : { home: b, strides: new Strides() };
  }

  /** `driven` overrides the strides that velocities would give. */
  find(driven: ReadonlyMap<Handle, Position>): Touch[] {
    const touches = this.#findOnStraightWays(driven);
    const [a, b] = [this.#a, this.#b];
    const impacts = a === b ? this.#impacts(a, a) : [...this.#impacts(a, b), ...this.#impacts(b, a)];
    if (impacts.length === 0) return touches;
    // An impact bends both ways, so straight ones can miss it, or put it too late.
    const earliest = new Map<string, Touch>();
    for (const touch of [...touches, ...impacts]) {
      const pair = `${touch.agents[0].id} ${touch.agents[1].id}`;
      if (touch.time < (earliest.get(pair)?.time ?? Infinity)) earliest.set(pair, touch);
    }
    return [...earliest.values()];
  }

  /** Those in which one of `own` ran into one of `others`. */
  #impacts(own: Side, others: Side): Touch[] {
    const { engine, population } = own.home;
    const handleIn = ({ home }: Side, slot: number): Handle =>
      this.#registry.handle(home, home.population.table.idIn(slot) as number, slot);
    return [...population.table.impacts]
      .filter(({ otherSpecies }) => engine.store.populations[otherSpecies] === others.home.population)
      .map(({ slot, otherSlot, time }) =>
        this.#touchOf(own, handleIn(own, slot), others, handleIn(others, otherSlot), time),
      );
  }

  #touchOf(own: Side, mine: Handle, others: Side, theirs: Handle, time: number): Touch {
    const isFirst = own === others ? mine.id < theirs.id : own === this.#a;
    return { time, agents: isFirst ? [mine, theirs] : [theirs, mine] };
  }

  /**
   * The smaller species searches the larger, far enough to find all but its fast agents. Those search for themselves,
   * so that one bullet does not widen everyone's search.
   */
  #findOnStraightWays(driven: ReadonlyMap<Handle, Position>): Touch[] {
    const [a, b] = [this.#a, this.#b];
    const [few, many] = a.home.population.table.count <= b.home.population.table.count ? [a, b] : [b, a];
    const touches: Touch[] = [];
    if (few.home.population.table.count === 0) return touches;
    const [first, second] = [a.home.population.settings, b.home.population.settings];
    this.#reach = (first.radius + second.radius) * (areSolidTo(first, second) ? 1 + TOUCH_SLACK : 1);
    few.strides.measure(few.home, driven);
    if (many !== few) many.strides.measure(many.home, driven);
    const usual = FAST * (many.strides.mean + this.#reach);

    const [nearFew, nearMany] = [few, many].map(({ home }) => new NeighbourQuery(home.engine.store, home.population));
    for (let row = 0; row < few.home.population.table.count; row++) {
      const most = Math.min(Math.max(usual, few.strides.size[row]), many.strides.longest);
      this.#search(few, row, many, nearMany, most, false, touches);
    }
    if (many.strides.longest <= usual) return touches;
    for (let row = 0; row < many.home.population.table.count; row++) {
      const stride = many.strides.size[row];
      if (stride > usual) this.#search(many, row, few, nearFew, stride, true, touches);
    }
    return touches;
  }

  /** Adds one row's touches with the others whose strides are up to `most`, or, if it `isFast`, below that. */
  #search(
    own: Side,
    row: number,
    others: Side,
    query: NeighbourQuery,
    most: number,
    isFast: boolean,
    out: Touch[],
  ): void {
    const { space } = own.home.engine.store;
    const { table } = own.home.population;
    const otherTable = others.home.population.table;
    const x = table.get(Field.X, row);
    const y = table.get(Field.Y, row);
    const z = table.get(Field.Z, row);
    const id = table.getWord(Field.Id, row);
    const range = this.#reach + own.strides.size[row] + most;
    const count = query.search(
      x,
      y,
      z,
      range + (range + space.x.period + space.y.period + space.z.period) * SEARCH_MARGIN,
    );
    for (let index = 0; index < count; index++) {
      const otherId = query.id(index);
      // Within one species a pair comes up both ways round, and counts with the lower id as one of the few.
      if (own === others && (isFast ? otherId >= id : otherId <= id)) continue;
      const slot = query.slot(index);
      const other = otherTable.rowOf(slot);
      const stride = others.strides.size[other];
      if (isFast ? stride >= most : stride > most) continue;
      const dx = otherTable.get(Field.X, other) - x;
      const dy = otherTable.get(Field.Y, other) - y;
      const dz = otherTable.get(Field.Z, other) - z;
      const mx = others.strides.x[other] - own.strides.x[row];
      const my = others.strides.y[other] - own.strides.y[row];
      const mz = others.strides.z[other] - own.strides.z[row];
      const time = contactTime(space, dx, dy, dz, mx, my, mz, this.#reach);
      if (time === Infinity) continue;
      const mine = this.#registry.handle(own.home, id, table.getWord(Field.Slot, row));
      const theirs = this.#registry.handle(others.home, otherId, slot);
      out.push(this.#touchOf(own, mine, others, theirs, time));
    }
  }
}
