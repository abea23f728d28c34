// Tells users' handlers what a step brought.

import { mustBe, refuseUnknown, show } from '../../scene/errors.ts';
import { checkNoMore } from '../checks.ts';
import type { Position } from '../geometry/space.ts';
import type { Hit } from '../types.ts';
import type { Handle } from './agent.ts';
import type { Faults } from './faults.ts';
import { type Against, HitFinder } from './hits.ts';
import type { Home } from './place.ts';
import type { AgentRegistry } from './registry.ts';
import { TouchFinder } from './touches.ts';

const EVENTS = ['touch', 'hit', 'waypoint', 'arrived', 'stuck', 'step'];
/** How many species an event is for, if not one. */
const SPECIES_COUNTS: Readonly<Record<string, number | undefined>> = { touch: 2, step: 0 };
const RULES_FOR: Readonly<Record<string, readonly string[] | undefined>> = {
  waypoint: ['follow'],
  arrived: ['goTo', 'follow'],
  stuck: ['goTo'],
};
/** Touches are timed from 0 to 1 through the step. Then come hits, waypoints, the ends of journeys, and the step's own end. */
const AFTER_TOUCHES = 2;
const AFTER_HITS = 3;
const AFTER_WAYPOINTS = 4;
const AFTER_JOURNEYS = 5;

interface Listener {
  readonly event: string;
  readonly homes: readonly Home[];
  readonly handler: (...told: (Handle | Hit | number)[]) => void;
  readonly finder: TouchFinder | undefined;
  readonly hits: HitFinder | undefined;
}

interface Delivery {
  readonly listener: Listener;
  readonly time: number;
  readonly agents: readonly Handle[];
  /** What the handler is told after the agents: the hit, or the index of the waypoint. */
  readonly detail?: Hit | number;
}

function idAt({ agents }: Delivery, index: number): number {
  return agents[index]?.id ?? 0;
}

/** The sort is stable, so handlers of the same event keep the order in which they subscribed. */
function earlierFirst(a: Delivery, b: Delivery): number {
  return a.time - b.time || idAt(a, 0) - idAt(b, 0) || idAt(a, 1) - idAt(b, 1);
}

function speciesOf(homes: readonly Home[]): string {
  return homes.map(({ population }) => JSON.stringify(population.name)).join(' and ');
}

function describe({ listener: { event, handler, homes }, agents }: Delivery): string {
  const name = handler.name ? ` ${handler.name}` : '';
  if (agents.length === 0) return `The "${event}" handler${name}`;
  const ids = agents.map(({ id }) => `agent ${id}`).join(' and ');
  return `The "${event}" handler${name} for ${speciesOf(homes)}, given ${ids},`;
}

/** Splits the arguments of `on` that follow the event. */
function readArguments(event: string, rest: readonly unknown[]): [species: string[], handler: Listener['handler']] {
  const names = Array.from({ length: SPECIES_COUNTS[event] ?? 1 }, (_, index) => rest[index]);
  const form = `Write on(${[show(event), ...names.map(() => 'name'), 'handler'].join(', ')}).`;
  for (const name of names) if (typeof name !== 'string') throw new Error(`Unknown species ${show(name)}. ${form}`);
  const handler = rest[names.length];
  if (typeof handler !== 'function') throw new Error(`${mustBe('handler', handler, 'a function')} ${form}`);
  checkNoMore('on', rest.slice(names.length + 1), 'to stop listening, call the function that it returns');
  return [names as string[], handler as Listener['handler']];
}

/** A handler that could never be called is a mistake that would otherwise be silent. */
function checkPossible(event: string, homes: readonly Home[]): void {
  const refuseFor = (reason: string): never => {
    throw new Error(`Cannot listen for "${event}" on ${speciesOf(homes)}: ${reason}.`);
  };
  const needed = RULES_FOR[event];
  if (needed && !homes[0].population.plan.rules.some(({ source }) => needed.includes(source.rule)))
    refuseFor(`the species needs a ${needed.join(' rule, or a ')} rule`);
  if (event === 'touch' && homes.every(({ population }) => population.settings.radius === 0))
    refuseFor('at least one of them needs a radius above 0');
}

export class Events {
  readonly #registry: AgentRegistry;
  readonly #listeners = new Set<Listener>();
  /** What a snapshot told, for those who listen for hits before the next step. */
  readonly #restored = new Map<Home, Against>();

  constructor(registry: AgentRegistry) {
    this.#registry = registry;
  }

  /** `rest` is the event's species, then the handler. */
  on(event: string, rest: readonly unknown[]): () => void {
    if (!EVENTS.includes(event)) refuseUnknown('event', event, EVENTS);
    const [names, handler] = readArguments(event, rest);
    const homes = names.map((name) => this.#registry.home(name));
    checkPossible(event, homes);
    const finder = event === 'touch' ? new TouchFinder(this.#registry, homes[0], homes[1]) : undefined;
    const hits = event === 'hit' ? new HitFinder(this.#registry, homes[0], this.#restored.get(homes[0])) : undefined;
    if (hits) {
      homes[0].engine.checkIdle('listen for hits');
      homes[0].engine.store.noteHits(homes[0].population, true);
    }
    const listener = { event, homes, finder, hits, handler };
    this.#listeners.add(listener);
    return () => {
      if (this.#listeners.delete(listener) && hits) this.#askForHits(homes[0]);
    };
  }

  /** Which of a species are against a wall. It is known only while someone listens for their hits. */
  againstIn(home: Home): Against | undefined {
    const eldest = [...this.#listeners].find(({ hits, homes }) => hits && homes[0] === home);
    return eldest?.hits?.against ?? this.#restored.get(home);
  }

  restoreAgainst(home: Home, against: Against): void {
    this.#restored.set(home, against);
  }

  /** Ends every subscription, even in the middle of a delivery. */
  clear(): void {
    this.#listeners.clear();
  }

  /** For a new engine. Drops the listeners of species that the world no longer has. */
  prune(): void {
    for (const listener of this.#listeners) {
      if (!listener.homes.every((home) => this.#registry.homes.includes(home))) this.#listeners.delete(listener);
      else if (listener.hits) this.#askForHits(listener.homes[0]);
    }
  }

  #askForHits(home: Home): void {
    const isWanted = [...this.#listeners].some(({ hits, homes }) => hits && homes[0] === home);
    home.engine.store.noteHits(home.population, isWanted);
  }

  /** Finds every event of the last step before it calls any handler, since handlers change the world. */
  deliver(driven: ReadonlyMap<Handle, Position>, faults: Faults): void {
    if (this.#restored.size > 0) this.#restored.clear();
    if (this.#listeners.size === 0) return;
    const deliveries = [...this.#listeners].flatMap((listener) => this.#gather(listener, driven));
    for (const delivery of deliveries.sort(earlierFirst)) {
      const { listener, agents, detail } = delivery;
      if (!this.#listeners.has(listener) || !agents.every(({ alive }) => alive)) continue;
      try {
        listener.handler.call(undefined, ...agents, ...(detail === undefined ? [] : [detail]));
      } catch (error) {
        faults.add(describe(delivery), error);
      }
    }
  }

  #gather(listener: Listener, driven: ReadonlyMap<Handle, Position>): Delivery[] {
    if (listener.event === 'step') return [{ listener, time: AFTER_JOURNEYS, agents: [] }];
    if (listener.finder) return listener.finder.find(driven).map(({ time, agents }) => ({ listener, time, agents }));
    if (listener.hits) {
      const hits = listener.hits.find().filter(({ agent }) => !driven.has(agent));
      return hits.map(({ agent, hit }) => ({ listener, time: AFTER_TOUCHES, agents: [agent], detail: hit }));
    }
    const [home] = listener.homes;
    const time = listener.event === 'waypoint' ? AFTER_HITS : AFTER_WAYPOINTS;
    return home.engine.navigator.events
      .filter(({ event, population }) => event === listener.event && population === home.population)
      .map(({ id, slot, index }) => ({
        listener,
        time,
        agents: [this.#registry.handle(home, id, slot)],
        detail: index,
      }))
      .filter(({ agents }) => !driven.has(agents[0]));
  }
}
