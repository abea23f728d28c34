import { refuse } from '../../scene/errors.ts';
import { freeze } from '../../scene/freeze.ts';
import type { SceneFormat } from '../../scene/index.ts';
import type { Engine } from '../step/engine.ts';
import { AXIS_BITS } from '../store/gliding-axes.ts';
import { bytesFor, checkIds, fillColumns } from '../store/snapshot/columns.ts';
import { refuseDamaged, unframe } from '../store/snapshot/frame.ts';
import { type Header, readHeader } from '../store/snapshot/header.ts';
import { readText } from '../store/snapshot/text.ts';
import { settle } from '../store/transfer.ts';
import { ask, type Handle, slotOf } from './agent.ts';
import type { Runner } from './runner.ts';

/** A snapshot whose frame and header have been checked. */
export interface Opened extends Header {
  /** Every species' columns, one after another. */
  readonly values: Uint8Array;
}

/** A refusal from `read` is the snapshot's fault. One with a cause, such as a lack of memory, is the host's. */
function asDamage<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Error) || error.cause !== undefined || error.name !== 'Error') throw error;
    // The checksum held, and a later release may add a rule, a field or a value and keep the format's number.
    return refuseDamaged(`${error.message} It may instead be from a newer Turnwise.`);
  }
}

/** Such a snapshot is not damaged, and must not be called so. */
function refuseOtherDimension(header: unknown, { dimensions }: SceneFormat): void {
  const scene = (header as Partial<Header> | null)?.scene;
  if (typeof scene !== 'object' || scene === null || 'depth' in scene === (dimensions === 3)) return;
  const [kind, entry] = dimensions === 3 ? ['2D', 'turnwise/world'] : ['3D', 'turnwise/3d'];
  throw new Error(`This snapshot is of a ${kind} world. Open it with the restoreWorld of ${entry}.`);
}

export function openSnapshot(bytes: unknown, format: SceneFormat): Opened {
  const { value, rest } = readText(unframe(bytes));
  refuseOtherDimension(value, format);
  return asDamage(() => {
    const header = readHeader(value, format);
    const expected = header.species.reduce((sum, species) => sum + bytesFor(species), 0);
    if (rest.length !== expected) refuse('The size of its columns', rest.length, `${expected} bytes`);
    return { ...header, scene: freeze(header.scene), obstacles: freeze(header.obstacles), values: rest };
  });
}

function fillEngine({ scene, species, values, ...header }: Opened, engine: Engine): void {
  const { store, ground } = engine;
  store.steps = header.steps;
  store.timeOffset = header.timeOffset;
  store.nextId = header.nextId;
  engine.editGround({
    obstacles: header.obstacles.map((each) => (typeof each === 'number' ? scene.obstacles[each] : each)),
  });
  let start = 0;
  store.populations.forEach((population, index) => {
    fillColumns(store, population, species[index], values.subarray(start));
    settle(store, population);
    ground.placeRestored(population);
    start += bytesFor(species[index]);
  });
  checkIds(store);
}

/** Fills an empty world of the snapshot's scene. */
export function restore(opened: Opened, { engine, registry, drivers, events, clock }: Runner): void {
  asDamage(() => fillEngine(opened, engine));
  for (const { name, listed, against } of opened.species) {
    registry.enrol(name, listed);
    if (against) events.restoreAgainst(registry.home(name), new Map(against.map(({ id, normals }) => [id, normals])));
  }
  asDamage(() => engine.navigator.restore(opened.routes));
  const living = (id: number): Handle => registry.get(id) ?? refuseDamaged(`it tells of agent ${id}, which it lacks.`);
  for (const place of opened.asked) ask(living(place.id), place);
  for (const { id, axis } of opened.gliding ?? []) {
    const agent = living(id);
    const { glidingAxes } = registry.home(agent.species).population.table;
    glidingAxes.set(slotOf(agent), glidingAxes.get(slotOf(agent)) | AXIS_BITS[axis]);
  }
  for (const { id, seconds } of opened.driven) {
    const agent = living(id);
    drivers.expect({ agent, home: registry.home(agent.species), seconds });
  }
  Object.assign(clock, { leftover: opened.leftover, lag: opened.lag });
}
