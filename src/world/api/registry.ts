import { refuse, refuseUnknown } from '../../scene/errors.ts';
import type { AnySpecies } from '../../scene/index.ts';
import { Field } from '../kernel/generated.ts';
import type { Locate } from '../nav/index.ts';
import type { Engine } from '../step/engine.ts';
import type { Agent, AgentOptions } from '../types.ts';
import { addAgent } from './add-agent.ts';
import { followPlan, Handle, placeOf, retire, slotOf } from './agent.ts';
import type { Dimension } from './dimension.ts';
import { equalEnds } from './equal-ends.ts';
import { type Home, isRemoved } from './place.ts';

/** The agents of a species that a world started with, which may have no handles yet. */
interface Batch {
  readonly home: Home;
  /** The slot that an id was given, if it is one of these. */
  slotFor(id: number): number | undefined;
}

type Listed = AnySpecies['agents'];

function indexIn(sorted: Uint32Array, id: number): number | undefined {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < id) low = middle + 1;
    else high = middle;
  }
  return sorted[low] === id ? low : undefined;
}

/** Gives each agent its one handle. A handle is made when first asked for, so a crowd that is only drawn has none. */
export class AgentRegistry {
  readonly dimension: Dimension;
  homes: readonly Home[] = [];
  #byName = new Map<string, Home>();
  readonly #handles = new Map<number, Handle>();
  #batches: Batch[] = [];
  /** For each species, the ids of the agents that the entries of its `agents` made. */
  readonly #listed = new Map<string, number[]>();

  constructor(dimension: Dimension) {
    this.dimension = dimension;
  }

  /** Makes the agents that the scene starts with. */
  populate(): void {
    for (const home of this.homes) {
      const { engine, population } = home;
      const [first, { count }] = [engine.store.nextId, population.settings];
      this.#batches.push({ home, slotFor: (id) => (id >= first && id < first + count ? id - first : undefined) });
      engine.scatter(population, count);
    }
    for (const { population } of this.homes) this.changeListed(population.name, [], population.settings.agents);
  }

  /** Takes on the rows that a snapshot has filled, and gives them slots in order of id. */
  enrol(species: string, listed: number[]): void {
    const home = this.home(species);
    const ids = home.population.table.words(Field.Id);
    const sorted = ids.slice().sort();
    home.population.table.words(Field.Slot).set(ids.map((id) => indexIn(sorted, id) as number));
    this.#batches.push({ home, slotFor: (id) => indexIn(sorted, id) });
    this.#listed.set(species, listed);
  }

  listed(species: string): number[] {
    return this.#listed.get(species) ?? [];
  }

  /** The handles that have been made for living agents. */
  get handles(): Iterable<Handle> {
    return this.#handles.values();
  }

  /** Follows the agents into an engine that has taken them over. Those of a species that it lacks are removed. */
  moveTo(engine: Engine): void {
    const names = new Set(engine.store.populations.map(({ name }) => name));
    for (const agent of this.#handles.values()) if (!names.has(agent.species)) this.remove(agent);
    for (const name of this.#listed.keys()) if (!names.has(name)) this.#listed.delete(name);
    this.#batches = this.#batches.filter(({ home }) => names.has(home.population.name));
    this.homes = engine.store.populations.map((population) =>
      Object.assign(this.#byName.get(population.name) ?? {}, { engine, population }),
    );
    this.#byName = new Map(this.homes.map((home) => [home.population.name, home]));
    for (const agent of this.#handles.values()) followPlan(agent);
  }

  /** Scatters more of a species, or removes its newest that the scene does not list. */
  changeCount(species: string, change: number): void {
    if (change === 0) return;
    const { engine, population } = this.home(species);
    if (change > 0) engine.scatter(population, change);
    // This gives the new ones their handles too, without which `get` could not find them.
    const agents = this.all(species);
    if (change > 0) return;
    const listed = new Set(this.listed(species));
    for (const agent of agents.filter(({ id }) => !listed.has(id)).slice(change)) this.remove(agent);
  }

  /** Replaces the agents of the entries that differ. Those of the equal entries at either end carry on. */
  changeListed(species: string, before: Listed, after: Listed): void {
    const { head, tail } = equalEnds(before, after);
    const ids = this.listed(species);
    for (const id of ids.slice(head, before.length - tail)) {
      const agent = this.get(id);
      if (agent) this.remove(agent);
    }
    const added = after.slice(head, after.length - tail).map((entry) => this.add(species, entry).id);
    this.#listed.set(species, [...ids.slice(0, head), ...added, ...ids.slice(before.length - tail)]);
  }

  home(species: string): Home {
    return this.#byName.get(species) ?? refuseUnknown('species', species, [...this.#byName.keys()]);
  }

  /** Refuses anything but an agent of this world or a removed one. Gives its home if it is alive. */
  homeOf(agent: unknown): Home | undefined {
    if (!(agent instanceof Handle)) return refuse('agent', agent, 'an agent from add, get or agents');
    const place = placeOf(agent);
    if (isRemoved(place)) return undefined;
    if (this.#handles.get(agent.id) !== agent)
      throw new Error(`Agent ${agent.id} belongs to another world. Use this one's get(id).`);
    return place;
  }

  /** `homeOf`, for something that a removed agent is refused. */
  livingHome(action: string, agent: unknown): Home {
    const home = this.homeOf(agent);
    if (!home) throw new Error(`Cannot ${action} agent ${(agent as Handle).id}: it has been removed.`);
    return home;
  }

  add(species: string, options: AgentOptions): Handle {
    const agent = addAgent(this.dimension, this.home(species), options);
    this.#handles.set(agent.id, agent);
    return agent;
  }

  remove(agent: Handle): void {
    const home = this.homeOf(agent);
    if (!home) return;
    retire(agent);
    home.population.table.remove(slotOf(agent));
    this.#handles.delete(agent.id);
  }

  get(id: number): Handle | undefined {
    const known = this.#handles.get(id);
    if (known) return known;
    // Every agent added later has had a handle since, so this can only be a starting one.
    for (const { home, slotFor } of this.#batches) {
      const slot = slotFor(id);
      if (slot !== undefined && home.population.table.idIn(slot) === id) return this.handle(home, id, slot);
    }
    return undefined;
  }

  handle(home: Home, id: number, slot: number): Handle {
    let agent = this.#handles.get(id);
    if (!agent) {
      agent = this.dimension.createHandle(home, id, slot);
      this.#handles.set(id, agent);
    }
    return agent;
  }

  /** For a user's rule, which knows its agent's species by name. */
  readonly handleOf = (species: string, id: number, slot: number): Agent =>
    (this.#handles.get(id) ?? this.handle(this.home(species), id, slot)) as Handle & Agent;

  readonly locate: Locate = (id) => {
    const agent = this.get(id);
    return agent && { population: (placeOf(agent) as Home).population, slot: slotOf(agent) };
  };

  /** In creation order. */
  all(species: string): Handle[] {
    const home = this.home(species);
    const { table } = home.population;
    const slots = table.words(Field.Slot);
    const agents = Array.from(table.words(Field.Id), (id, row) => this.handle(home, id, slots[row]));
    return agents.sort((a, b) => a.id - b.id);
  }

  retireAll(): void {
    for (const agent of this.#handles.values()) retire(agent);
  }
}
