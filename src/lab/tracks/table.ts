// A long table, with a row for each individual in each frame.
import { show } from '../../scene/errors.ts';
import { errorAtLine, readTable, type Table } from '../../text/table/index.ts';
import { type Collected, collect } from './collect.ts';
import { type Columns, findColumns } from './columns.ts';
import { meaningOf, type Role } from './names.ts';
import type { Growing } from './rows.ts';
import { type Axes, askedSpecies, type Directions, type ReadOptions, type Sample, type Samples } from './samples.ts';
import { sortRows } from './sort.ts';

/** As PeTrack and JuPedSim write it: "# framerate: 25.00". */
const STATED_FPS = /\b(?:frame ?rate|fps)\b[\s:=,;"]*(\d+(?:[.,]\d+)?)/i;

const HIDDEN_IDS = 'If ids start with #, % or //, put another column first.';

/** Every axis of a vector, or nothing if the file has none. */
function axesOf(prefix: '' | 'v' | 'h', columns: Columns, dimensions: number, option: string): Role[] | undefined {
  const roles = ['x', 'y', 'z'].slice(0, dimensions).map((axis) => (prefix + axis) as Role);
  const [present, absent] = [roles.find((role) => columns[role]), roles.find((role) => !columns[role])];
  if (!present) return undefined;
  if (!absent) return roles;
  throw new Error(`there is a column for ${present}, but none for ${absent}. Choose with ${option}.`);
}

/** Whether the file's directions have only two axes. */
function hasFlatDirections({ vx, vz, hx, hz, heading }: Columns): boolean {
  return Boolean((vx && !vz) || (hx ? !hz : heading));
}

function noRows(name: string): Error {
  return new Error(`${name} has no rows. A line that starts with #, % or // is a comment. ${HIDDEN_IDS}`);
}

function columnsOf({ header, first }: Table, { name, columns: asked }: ReadOptions, option: string): Columns {
  const top = header ?? first;
  if (!top) throw noRows(name);
  try {
    const columns = findColumns({ header: header?.cells ?? [], width: top.cells.length, option }, asked);
    if (columns.z?.isChosen && hasFlatDirections(columns)) {
      throw new Error('z makes these tracks 3D, but their headings or velocities are 2D. Leave out one or the other.');
    }
    for (const prefix of ['v', 'h'] as const) axesOf(prefix, columns, columns[`${prefix}z`] ? 3 : 2, option);
    return columns;
  } catch (error) {
    throw errorAtLine(name, top.line, (error as Error).message);
  }
}

/** For each individual, whether a value of its own in any of `columns` differs from its first. */
function changes({ individuals, individual }: Collected, columns: readonly Growing[]): Uint8Array {
  const changed = new Uint8Array(individuals.ids.length);
  for (const column of columns) {
    const first = new Float64Array(changed.length).fill(Number.NaN);
    for (let row = 0; row < column.length; row++) {
      const [who, value] = [individual.at(row), column.at(row)];
      if (Number.isNaN(first[who])) first[who] = value;
      else if (Math.abs(value - first[who]) > 0) changed[who] = 1;
    }
  }
  return changed;
}

/** Why a column named z is no coordinate, if it is none. */
function doubtAboutZ(columns: Columns, collected: Collected, option: string): string | undefined {
  const { z, vz, hz } = columns;
  if (!z || z.isChosen) return undefined;
  if (hasFlatDirections(columns)) return 'its headings or velocities are 2D';
  if (vz || hz || changes(collected, [collected.values.z as Growing]).includes(1)) return undefined;
  return `nobody's ${z.name} ever changes, as with a person's height. For 3D, put z=${z.index + 1} in ${option}`;
}

/** Indexes into the file's species. As in a watcher, the default leaves out one that never moves, such as food. */
function chooseSpecies(collected: Collected, position: Growing[], options: ReadOptions): Set<number> {
  const { species: all, speciesOf } = collected.individuals;
  const asked = askedSpecies(options, all.list.filter(Boolean));
  if (options.species) return new Set(asked.map((each) => all.find(each) as number));
  const moved = all.list.length > 1 ? changes(collected, position) : [];
  const moving = new Set<number>();
  for (let who = 0; who < moved.length; who++) if (moved[who]) moving.add(speciesOf.at(who));
  return moving.size > 0 ? moving : new Set(all.list.keys());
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
  const { name, decimal, columns: asked = [], optionName } = options;
  const option = optionName('columns');
  const own = asked.map((entry) => entry.replace(/^[^=]*=/, '')).filter(Boolean);
  let commented: string | undefined;
  const table = readTable(source, {
    name,
    decimal,
    decimalAdvice: `Set ${optionName('decimal')} to "," or ".".`,
    isName: (cell) => !!meaningOf(cell) || own.includes(cell),
    onCommentedRow: ([first]): void => {
      commented ??= first;
    },
  });
  const columns = columnsOf(table, options, option);
  const collected = collect(table, columns, options);
  const { individuals, stamps, times, individual, values, traits } = collected;
  if (individual.length === 0) throw noRows(name);
  const { who, when, rows: sorted, starts } = sortRows(collected, columns, name);

  // With the id in another column, such a line can only be a row that someone has taken out.
  const hiddenId = columns.id?.index === 0 && commented;
  const doubt = doubtAboutZ(columns, collected, option);
  const dimensions = columns.z && !doubt ? 3 : 2;
  const [position = [], velocity, heading] = (['', 'v', 'h'] as const).map((prefix) =>
    axesOf(prefix, columns, dimensions, option)?.map((role) => values[role] as Growing),
  );
  const species = chooseSpecies(collected, position, options);
  const { ids, speciesOf } = individuals;
  const isMeasured = new Uint8Array(ids.length).map((_, each) => Number(species.has(speciesOf.at(each))));
  const still = options.species ? [] : individuals.species.list.filter((_, kind) => !species.has(kind));

  function at(index: number): Sample {
    const found = sorted.slice(starts[index], starts[index + 1]);
    let count = 0;
    for (const row of found) {
      if (isMeasured[individual.at(row)] && !position.some((axis) => Number.isNaN(axis.at(row)))) found[count++] = row;
    }
    const rows = found.subarray(0, count);
    return {
      id: rows.map((row) => who.ranks[individual.at(row)]),
      position: gather(position, rows),
      directions(): Directions {
        const [angle] = !heading && values.heading ? gather([values.heading], rows) : [];
        return {
          heading: heading ? gather(heading, rows) : angle && [angle.map(Math.cos), angle.map(Math.sin)],
          velocity: velocity && gather(velocity, rows),
        };
      },
      traits: () => traits.map((trait) => [trait.name, gather([trait.values], rows)[0]]),
    };
  }

  return {
    dimensions,
    ids: Array.from(who.order, (index) => ids[index]),
    frames: columns.frame && Float64Array.from(when.order, (index) => stamps[index]),
    times: columns.time && Float64Array.from(when.order, (index) => times[index]),
    fps: fpsIn(table.preamble),
    notes: [
      ...(hiddenId ? [`A row that starts ${show(hiddenId)} is passed over as a comment. ${HIDDEN_IDS}`] : []),
      ...(doubt ? [`It is read as 2D, since ${doubt}.`] : []),
      ...(still.length > 0
        ? [`It has species that never move, ${show(still)}. Only ${optionName('species')} takes them in.`]
        : []),
    ],
    at,
  };
}
