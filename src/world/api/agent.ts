import { refuse } from '../../scene/errors.ts';
import { checkMode, checkOwnTurnRate, checkSigned, checkSize } from '../checks.ts';
import { type AxisName, confine, type Position, positionOf } from '../geometry/space.ts';
import { Field, SpeciesRecord } from '../kernel/generated.ts';
import { putAlong } from '../store/glide.ts';
import { driftSpeedOf, type Population, setDriftAhead } from '../store/population.ts';
import type { Agent } from '../types.ts';
import { readPosition } from './objects.ts';
import { type Home, homeToChange, isRemoved, type Remains, spaceIn } from './place.ts';
import { push } from './push.ts';
import { OF_SPECIES, READ_ONLY, refuseWrites, SPECIES_SETTINGS } from './refused-writes.ts';
import { checkTraits, copyTraits, moveTraits, Traits, writeTraits } from './traits.ts';

/** What can be written besides its position and the way that it faces. */
export const OWN_VALUES = ['intensity', 'speed', 'turnRate', 'target', 'targetAgent', 'mode', 'traits'];

/** A handle's private state, for the rest of this folder. */
export let placeOf: (agent: Handle) => Home | Remains;
export let slotOf: (agent: Handle) => number;
/** The value in one of its columns, or the last that it had. */
export let fieldOf: (agent: Handle, field: number) => number;
/** Writes one coordinate. */
export let moveAlong: (agent: Handle, axis: AxisName, value: number) => void;
/** Where writes since the last step have asked for a living agent to be, if it could not be put there. */
export let askedOf: (agent: Handle) => Position | undefined;
export let ask: (agent: Handle, place: Position) => void;
/** Call it when the agent's species has a new plan. */
export let followPlan: (agent: Handle) => void;
/** Copies the agent's values into its handle, which from then on is not alive. */
export let retire: (agent: Handle) => void;

/** What an agent's handle has in both dimensions. */
export abstract class Handle implements Omit<Agent, 'heading' | 'targetAgent'> {
  /** The fields that can be written. */
  declare static readonly writable: readonly string[];
  readonly #id: number;
  readonly #slot: number;
  #place: Home | Remains;
  /** Where writes in one step have asked for it to be, if an obstacle is there. */
  #asked: (Position & { step: number }) | undefined;
  /** Made when first asked for. */
  #traits: Traits | undefined;

  static {
    placeOf = (agent) => agent.#place;
    slotOf = (agent) => agent.#slot;
    fieldOf = (agent, field) => agent.#get(field);
    moveAlong = (agent, axis, value) => agent.#put(axis, value);
    askedOf = (agent) => (agent.#asked?.step === (agent.#place as Home).engine.store.steps ? agent.#asked : undefined);
    ask = (agent, { x, y, z }) => {
      agent.#asked = { x, y, z, step: (agent.#place as Home).engine.store.steps };
    };
    followPlan = (agent) => {
      if (agent.#traits) moveTraits(agent.#traits, agent.#place);
    };
    retire = (agent) => {
      const values = Array.from({ length: Field.FirstState }, (_, field) => agent.#get(field));
      const traits = copyTraits((agent.#place as Home).population, agent.#slot);
      agent.#place = {
        species: agent.species,
        journey: agent.journey,
        mode: agent.mode,
        values,
        traits,
        space: spaceIn(agent.#place),
      };
      followPlan(agent);
    };
  }

  constructor(home: Home, id: number, slot: number) {
    this.#place = home;
    this.#id = id;
    this.#slot = slot;
  }

  get id(): number {
    return this.#id;
  }

  get species(): string {
    return isRemoved(this.#place) ? this.#place.species : this.#place.population.name;
  }

  get alive(): boolean {
    return !isRemoved(this.#place);
  }

  get x(): number {
    return this.#get(Field.X);
  }

  set x(value: number) {
    this.#put('x', value);
  }

  get y(): number {
    return this.#get(Field.Y);
  }

  set y(value: number) {
    this.#put('y', value);
  }

  get intensity(): number {
    return this.#get(Field.Intensity);
  }

  set intensity(value: number) {
    const { engine, population } = this.#home('intensity');
    this.#setOwn(Field.Intensity, checkSigned('intensity', value));
    if (value < 0) engine.store.heap.write(SpeciesRecord, population.record, { mayRepel: true });
  }

  get speed(): number {
    return this.#get(Field.Speed);
  }

  set speed(value: number) {
    this.#home('speed');
    this.#setOwn(Field.Speed, checkSize('speed', value));
  }

  get turnRate(): number {
    return this.#get(Field.TurnRate);
  }

  set turnRate(value: number) {
    const { population } = this.#home('turnRate');
    this.#setOwn(Field.TurnRate, checkOwnTurnRate(population, value));
  }

  get target(): Readonly<Position> | undefined {
    if (!this.#get(Field.HasTarget)) return undefined;
    return Object.freeze(
      positionOf(spaceIn(this.#place), this.#get(Field.TargetX), this.#get(Field.TargetY), this.#get(Field.TargetZ)),
    );
  }

  set target(value: Readonly<Position> | undefined) {
    const { engine, population } = this.#home('target');
    const { space, ownFields } = engine.store;
    const point = value === undefined || value === null ? undefined : readPosition(space, 'target', value);
    if (!point && !this.#get(Field.HasTarget)) return;
    engine.store.provide(population, ownFields.target);
    if (point) engine.navigator.setQuarry(population, population.table.rowOf(this.#slot), undefined);
    this.#set(Field.HasTarget, point ? 1 : 0);
    this.#set(Field.TargetX, point ? confine(space.x, point.x) : 0);
    this.#set(Field.TargetY, point ? confine(space.y, point.y) : 0);
    if (space.isSpatial) this.#set(Field.TargetZ, confine(space.z, point?.z ?? 0));
  }

  get targetAgent(): Agent | undefined {
    if (isRemoved(this.#place)) return undefined;
    const { engine, population } = this.#place;
    const id = engine.navigator.quarryOf(population, population.table.rowOf(this.#slot));
    const place = id === undefined ? undefined : engine.user.locate(id);
    return place && engine.user.handleOf(place.population.name, id as number, place.slot);
  }

  set targetAgent(value: Agent | undefined) {
    const home = this.#home('targetAgent');
    const quarry = value === undefined || value === null ? undefined : checkQuarry(home, value);
    if (quarry === this) refuse('targetAgent', value, 'another agent than this one');
    if (quarry) this.target = undefined;
    const id = quarry?.alive ? quarry.id : undefined;
    home.engine.navigator.setQuarry(home.population, home.population.table.rowOf(this.#slot), id);
  }

  get mode(): string {
    if (isRemoved(this.#place)) return this.#place.mode;
    const { modes, table } = this.#place.population;
    return modes.get(table.rowOf(this.#slot));
  }

  set mode(value: string) {
    const { engine, population } = this.#home('mode');
    if (checkMode('mode', value) === this.mode) return;
    engine.store.provide(population, engine.store.ownFields.mode);
    const row = population.table.rowOf(this.#slot);
    const before = this.#get(Field.Mode);
    population.modes.set(row, value);
    engine.navigator.modeChanged(population, row, before);
  }

  get traits(): Record<string, number> {
    this.#traits ??= new Traits(this.#place, this.#id, this.#slot);
    return this.#traits;
  }

  set traits(values: Record<string, number>) {
    const { population } = this.#home('traits');
    writeTraits(population, this.#slot, checkTraits(population, values));
  }

  get distanceLeft(): number | undefined {
    if (isRemoved(this.#place)) return undefined;
    const { engine, population } = this.#place;
    return engine.navigator.distanceLeft(population, population.table.rowOf(this.#slot));
  }

  get journey(): Agent['journey'] {
    if (isRemoved(this.#place)) return this.#place.journey;
    const { engine, population } = this.#place;
    return engine.navigator.journeyOf(population, population.table.rowOf(this.#slot));
  }

  get vx(): number {
    return this.#get(Field.Vx);
  }

  get vy(): number {
    return this.#get(Field.Vy);
  }

  push(offset: Position, seconds = 0): void {
    const { engine, population } = this.#home('push');
    push(engine.store, population, this.#slot, offset, seconds);
  }

  /** A handle's fields are getters, which JSON.stringify would not see. */
  abstract toJSON(): object;

  /** Nor would Node's console. */
  [Symbol.for('nodejs.util.inspect.custom')](): object {
    return this.toJSON();
  }

  #home(name: string): Home {
    return homeToChange(this.#place, this.#id, name);
  }

  /** Moving along x and then y must end where it asks for, even if the point half way is inside an obstacle. */
  #put(axis: AxisName, value: number): void {
    const { engine, population } = this.#home(axis);
    const { table } = population;
    const row = table.rowOf(this.#slot);
    const asked = askedOf(this);
    const x = axis === 'x' ? checkSigned('x', value) : (asked?.x ?? table.get(Field.X, row));
    const y = axis === 'y' ? checkSigned('y', value) : (asked?.y ?? table.get(Field.Y, row));
    const z = axis === 'z' ? checkSigned('z', value) : (asked?.z ?? table.get(Field.Z, row));
    const spot = engine.ground.place(population, x, y, z);
    const moved = spot.x !== Math.fround(x) || spot.y !== Math.fround(y) || (spot.z ?? 0) !== Math.fround(z);
    this.#asked = moved ? { x, y, z, step: engine.store.steps } : undefined;
    putAlong(table, row, spot, axis);
  }

  #get(field: number): number {
    if (isRemoved(this.#place)) return this.#place.values[field];
    const { table } = this.#place.population;
    return table.get(field, table.rowOf(this.#slot));
  }

  #set(field: number, value: number): void {
    const { table } = (this.#place as Home).population;
    table.set(field, table.rowOf(this.#slot), value);
  }

  #setOwn(field: number, value: number): void {
    const { engine, population } = this.#place as Home;
    if (value === this.#get(field)) return;
    engine.store.provide(population, [field]);
    this.#set(field, value);
  }
}

/** One that has been removed is taken too, since a game can lose its target at any time. */
export function checkQuarry({ engine, population }: Home, value: unknown): Handle {
  if (!(value instanceof Handle)) return refuse('targetAgent', value, 'an agent; for a point, set target');
  const place = placeOf(value);
  if (!isRemoved(place) && place.engine !== engine) refuse('targetAgent', value, 'an agent of the same world');
  if (!population.plan.navigated)
    throw new Error(`Cannot set targetAgent: the species ${JSON.stringify(population.name)} needs a goTo rule.`);
  return value;
}

/** Call it when the way that a row faces has been written. Under force, its velocity turns with it. */
export function turnVelocity(population: Population, row: number): void {
  if (population.settings.motion === 'force') setDriftAhead(population, row, driftSpeedOf(population.table, row));
}

/** For `toJSON`. `motion` is its position, the way that it faces, and its velocity. */
export function describe(agent: Handle, motion: object): object {
  const { id, species, alive, intensity, speed, turnRate, target, journey, mode } = agent;
  const shown = { id, species, alive, ...motion, intensity, speed, turnRate, target, journey, mode };
  const traits = { ...agent.traits };
  return Object.keys(traits).length > 0 ? { ...shown, traits } : shown;
}

refuseWrites(Handle.prototype, ['id', 'species', 'alive', 'journey', 'distanceLeft', 'vx', 'vy'], READ_ONLY);
refuseWrites(Handle.prototype, SPECIES_SETTINGS, OF_SPECIES);
