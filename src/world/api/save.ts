import { positionOf, type Space } from '../geometry/space.ts';
import { Field } from '../kernel/generated.ts';
import { AXIS_BITS } from '../store/gliding-axes.ts';
import { stateColumns } from '../store/population.ts';
import { frame } from '../store/snapshot/frame.ts';
import type { Header, SavedSpecies } from '../store/snapshot/header.ts';
import { writeText } from '../store/snapshot/text.ts';
import type { Store } from '../store/store.ts';
import { askedOf } from './agent.ts';
import type { AgentRegistry } from './registry.ts';
import type { Runner } from './runner.ts';

/** So that worlds in the same state give the same bytes. */
const byId = (a: { id: number }, b: { id: number }): number => a.id - b.id;

/** The format has an agent's own columns and its journey's before those that go by a rule's path. */
const pathsLast = (a: { name: string }, b: { name: string }): number =>
  Number(a.name.includes('.')) - Number(b.name.includes('.'));

function askedIn({ handles }: AgentRegistry, space: Space): Header['asked'] {
  const asked = [];
  for (const agent of handles) {
    const place = askedOf(agent);
    if (place) asked.push({ id: agent.id, ...positionOf(space, place.x, place.y, place.z ?? 0) });
  }
  return asked.sort(byId);
}

function glidingIn({ populations, space }: Store): Header['gliding'] {
  const gliding = populations.flatMap(({ table }) =>
    [...table.glidingAxes].flatMap(([slot, axes]) =>
      space.axes.filter((axis) => axes & AXIS_BITS[axis]).map((axis) => ({ id: table.idIn(slot) as number, axis })),
    ),
  );
  return gliding.length > 0 ? gliding.sort(byId) : undefined;
}

function againstIn({ events, registry }: Runner, species: string): SavedSpecies['against'] {
  const against = events.againstIn(registry.home(species));
  return against && Array.from(against, ([id, normals]) => ({ id, normals })).sort(byId);
}

/** Rows keep their order, which decides the order of the next step's sums and so their rounding. */
export function save(runner: Runner): Uint8Array<ArrayBuffer> {
  const { engine, registry, drivers } = runner;
  const { leftover, lag } = runner.clock;
  const { scene } = engine;
  const { steps, timeOffset, nextId, populations } = engine.store;
  const indexes = new Map(scene.obstacles.map((obstacle, index) => [obstacle, index]));
  const obstacles = engine.ground.obstacles.map((obstacle) => indexes.get(obstacle) ?? obstacle);
  const asked = askedIn(registry, engine.store.space);
  const gliding = glidingIn(engine.store);
  const driven = drivers.driven.map(({ agent, seconds }) => ({ id: agent.id, seconds })).sort(byId);
  const values: Uint8Array[] = [];
  const species = populations.map((population) => {
    const { name, table } = population;
    const columns = stateColumns(population).sort(pathsLast);
    const modes = table.has(Field.Mode) ? population.modes.saved() : undefined;
    for (const { field } of columns)
      values.push(modes && field === Field.Mode ? new Uint8Array(modes.values.buffer) : table.bytes(field));
    const names = columns.map((column) => column.name);
    const [listed, against] = [registry.listed(name), againstIn(runner, name)];
    return { name, count: table.count, columns: names, listed, modes: modes?.names, against };
  });
  const header: Header = {
    scene,
    steps,
    timeOffset,
    nextId,
    leftover,
    lag,
    obstacles,
    asked,
    gliding,
    driven,
    routes: engine.navigator.save(),
    species,
  };
  try {
    return frame([writeText(header), ...values]);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new Error('There is not enough memory for a snapshot of this world.', { cause });
  }
}
