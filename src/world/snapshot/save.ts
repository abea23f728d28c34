import type { Clock } from '../clock.ts';
import type { Engine } from '../engine.ts';
import type { Roster } from '../roster.ts';
import { stateColumns } from '../state.ts';
import { frame } from './frame.ts';
import type { Header } from './header.ts';
import { writeText } from './text.ts';

/** Rows keep their order, which decides the order of the next step's sums and so their rounding. */
export function save(engine: Engine, roster: Roster, { leftover, lag }: Clock): Uint8Array<ArrayBuffer> {
  const { scene, steps, timeOffset, nextId } = engine;
  const indexes = new Map(scene.obstacles.map((obstacle, index) => [obstacle, index]));
  const obstacles = engine.obstacles.terrain.obstacles.map((obstacle) => indexes.get(obstacle) ?? obstacle);
  const asked = roster.asked();
  const values: Uint8Array[] = [];
  const species = engine.populations.map((population) => {
    const { name, table } = population;
    const columns = stateColumns(population).filter(({ field }) => table.has(field));
    for (const { field } of columns) values.push(table.bytes(field));
    return {
      name,
      count: table.count,
      columns: columns.map((column) => column.name),
      listed: roster.listed(name),
      asked: asked.get(name) ?? [],
    };
  });
  const header: Header = { scene, steps, timeOffset, nextId, leftover, lag, obstacles, species };
  try {
    return frame([writeText(header), ...values]);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new Error('There is not enough memory for a snapshot of this world.', { cause });
  }
}
