// A long table, with a row for each individual in each frame.
import { show } from '../../scene/errors.ts';
import { errorAtLine, readTable, type Table } from '../../text/table/index.ts';
import { type Collected, collect, type Individual } from './collect.ts';
import { type Columns, findColumns } from './columns.ts';
import { meaningOf, type Role } from './names.ts';
import { type Grouped, type Growing, groupRows, ranking } from './rows.ts';
import { type Axes, checkSpecies, type ReadOptions, type Sample, type Samples } from './samples.ts';

/** As PeTrack and JuPedSim write it: "# framerate: 25.00". */
const STATED_FPS = /\b(?:frame ?rate|fps)\b[\s:=,;"]*(\d+(?:[.,]\d+)?)/i;

function compareText(a: string, b: string): number {
  return a.length - b.length || (a < b ? -1 : a > b ? 1 : 0);
}

/** Whole numbers come in their own order, since the shorter text is first. */
function compareIndividuals(a: Individual, b: Individual): number {
  return compareText(a.id, b.id) || compareText(a.species, b.species);
}

/** Every axis of a vector, or nothing if the file has none. */
function axesOf(prefix: '' | 'v' | 'h', columns: Columns, dimensions: number): Role[] | undefined {
  const roles = ['x', 'y', 'z'].slice(0, dimensions).map((axis) => (prefix + axis) as Role);
  const [present, absent] = [roles.find((role) => columns[role]), roles.find((role) => !columns[role])];
  if (!present) return undefined;
  if (!absent) return roles;
  throw new Error(`there is a column for ${present}, but none for ${absent}. Choose with the columns option.`);
}

/** Whether the file's directions have only two axes. */
function hasFlatDirections({ vx, vz, hx, hz, heading }: Columns): boolean {
  return Boolean((vx && !vz) || (hx ? !hz : heading));
}

function noRows(name: string): Error {
  return new Error(`${name} has no rows. A line that starts with #, % or // is a comment.`);
}

function columnsOf({ header, first }: Table, { name, columns: asked }: ReadOptions): Columns {
  const top = header ?? first;
  if (!top) throw noRows(name);
  try {
    const columns = findColumns(header?.cells ?? [], top.cells.length, asked);
    if (columns.z?.isChosen && hasFlatDirections(columns)) {
      throw new Error('z makes these tracks 3D, but their headings or velocities are 2D. Leave out one or the other.');
    }
    for (const prefix of ['v', 'h'] as const) axesOf(prefix, columns, columns[`${prefix}z`] ? 3 : 2);
    return columns;
  } catch (error) {
    throw errorAtLine(name, top.line, (error as Error).message);
  }
}

/** For each individual, whether a value of its own in any of `columns` differs from its first. */
function changes({ individuals, individual }: Collected, columns: readonly Growing[]): Uint8Array {
  const changed = new Uint8Array(individuals.length);
  for (const column of columns) {
    const first = new Float64Array(individuals.length).fill(Number.NaN);
    for (let row = 0; row < column.length; row++) {
      const [who, value] = [individual.at(row), column.at(row)];
      if (Number.isNaN(first[who])) first[who] = value;
      else if (Math.abs(value - first[who]) > 0) changed[who] = 1;
    }
  }
  return changed;
}

/** Why a column named z is no coordinate, if it is none. */
function doubtAboutZ(columns: Columns, collected: Collected): string | undefined {
  const { z, vz, hz } = columns;
  if (!z || z.isChosen) return undefined;
  if (hasFlatDirections(columns)) return 'its headings or velocities are 2D';
  if (vz || hz || changes(collected, [collected.values.z as Growing]).includes(1)) return undefined;
  return `nobody's ${z.name} ever changes, as with a person's height. For 3D, put z=${z.index + 1} in the columns option`;
}

/** As in a watcher, the default leaves out a species that never moves, such as food. */
function chooseSpecies(collected: Collected, position: Growing[], { name, species }: ReadOptions): Set<string> {
  const all = new Set(collected.individuals.map((each) => each.species));
  checkSpecies(species ?? [], [...all].filter(Boolean), name);
  if (species || all.size === 1) return new Set(species ?? all);
  const moved = changes(collected, position);
  const moving = new Set(collected.individuals.filter((_, index) => moved[index]).map((each) => each.species));
  return moving.size > 0 ? moving : all;
}

/** Names the pair whose later row is first in the file. In `grouped`, the rows of a pair are side by side. */
function checkSingle({ rows }: Grouped, collected: Collected, columns: Columns, name: string): void {
  const { individual, stamp, line } = collected;
  let [first, again] = [0, Infinity];
  for (let place = 1; place < rows.length; place++) {
    const [a, b] = [rows[place - 1], rows[place]];
    if (b < again && individual.at(a) === individual.at(b) && stamp.at(a) === stamp.at(b)) [first, again] = [a, b];
  }
  if (again === Infinity) return;
  const who = `${columns.id?.name} ${show(collected.individuals[individual.at(again)].id)}`;
  const when = `${columns.frame ? 'in frame' : 'at time'} ${collected.stamps[stamp.at(again)]}`;
  throw errorAtLine(
    name,
    line.at(again),
    `${who} is given twice ${when}, here and on line ${line.at(first)}. Keep one.`,
  );
}

function gather(columns: readonly Growing[], rows: Uint32Array): Axes {
  return columns.map((column) => {
    const values = new Float64Array(rows.length);
    for (let place = 0; place < rows.length; place++) values[place] = column.at(rows[place]);
    return values;
  });
}

function fpsIn(preamble: readonly string[]): number | undefined {
  return Number(STATED_FPS.exec(preamble.join('|'))?.[1].replace(',', '.')) || undefined;
}

export function readLongTable(source: string | Iterable<Uint8Array>, options: ReadOptions): Samples {
  const { name, decimal, columns: asked = [] } = options;
  const own = asked.map((entry) => entry.replace(/^[^=]*=/, '')).filter(Boolean);
  const table = readTable(source, { name, decimal, isName: (cell) => !!meaningOf(cell) || own.includes(cell) });
  const columns = columnsOf(table, options);
  const collected = collect(table, columns, name);
  const { individuals, stamps, times, individual, stamp, values } = collected;
  if (individuals.length === 0) throw noRows(name);

  // Sorted by both, so that the order of the file's rows cannot change the last digit of a sum.
  const [who, when] = [ranking(individuals, compareIndividuals), ranking(stamps, (a, b) => a - b)];
  const rankOf = (row: number): number => who.ranks[individual.at(row)];
  const byIndividual = groupRows(stamp.length, (row) => row, individuals.length, rankOf).rows;
  const grouped = groupRows(
    stamp.length,
    (at) => byIndividual[at],
    stamps.length,
    (row) => when.ranks[stamp.at(row)],
  );
  checkSingle(grouped, collected, columns, name);

  const doubt = doubtAboutZ(columns, collected);
  const dimensions = columns.z && !doubt ? 3 : 2;
  const [position = [], velocity, heading] = (['', 'v', 'h'] as const).map((prefix) =>
    axesOf(prefix, columns, dimensions)?.map((role) => values[role] as Growing),
  );
  const species = chooseSpecies(collected, position, options);
  const isMeasured = individuals.map((each) => species.has(each.species));
  const still = new Set(
    options.species ? [] : individuals.filter((_, at) => !isMeasured[at]).map((each) => each.species),
  );

  function at(index: number): Sample {
    const rows = grouped.rows
      .subarray(grouped.starts[index], grouped.starts[index + 1])
      .filter((row) => isMeasured[individual.at(row)] && !position.some((axis) => Number.isNaN(axis.at(row))));
    const [angle] = !heading && values.heading ? gather([values.heading], rows) : [];
    return {
      id: rows.map(rankOf),
      position: gather(position, rows),
      heading: heading ? gather(heading, rows) : angle && [angle.map(Math.cos), angle.map(Math.sin)],
      velocity: velocity && gather(velocity, rows),
    };
  }

  return {
    dimensions,
    ids: who.order.map((index) => individuals[index].id),
    frames: columns.frame && Float64Array.from(when.order, (index) => stamps[index]),
    times: columns.time && Float64Array.from(when.order, (index) => times[index]),
    fps: fpsIn(table.preamble),
    notes: [
      ...(doubt ? [`It is read as 2D, since ${doubt}.`] : []),
      ...(still.size > 0
        ? [`It has species that never move, ${show([...still])}. Only the species option takes them in.`]
        : []),
    ],
    at,
  };
}
