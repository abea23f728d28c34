import { readFileSync, statSync } from 'node:fs';
import { codeOf, fileError } from '../errors.ts';

export const MEASURES = ['count', 'polarization', 'milling', 'nearestDistance', 'groupCount', 'flips'] as const;
export type Measure = (typeof MEASURES)[number];

/**
 * What a row belongs to. `sweep` is `release/scene/grid/runs`: the package's version, two fingerprints and the number of
 * runs. Every row carries it, so a CSV needs no companion file to be resumed or merged.
 */
export type Identity = { sweep: string; shard?: string };

/** A sweep's CSV. Rows stay text, so that they pass through a resume or a merge byte for byte. */
export type Table = {
  /** Without the shard column, as are the rows. */
  header: string;
  rows: string[];
  /** Missing if there are no rows. */
  identity?: Identity;
};

export const OWN_COLUMNS = ['run', 'seed', ...MEASURES, 'sweep', 'shard'];
const HEADER = new RegExp(`^(run,(?:.+,)?seed,${MEASURES.join(',')},sweep)(,shard)?$`);
const ROW = /^([1-9]\d*,.+,([^,/]+\/[\da-f]+\/[\da-f]+\/[1-9]\d*))(?:,(\d+ of \d+))?$/;

/** A file's text, or none if it does not exist. */
export function readIfPresent(path: string): string {
  try {
    // Reading a pipe or a terminal would wait for ever.
    if (!statSync(path).isFile()) throw new Error('it is not a plain file');
    return readFileSync(path, 'utf8');
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return '';
    throw fileError('read', path, error);
  }
}

/** Splits a line of our own making, in which no cell holds a line break. */
export function cellsOf(line: string): string[] {
  return Array.from(`${line},`.matchAll(/(?:"((?:[^"]|"")*)"|([^,]*)),/g), ([, quoted, plain]) =>
    quoted === undefined ? plain : quoted.replaceAll('""', '"'),
  );
}

export function runOf(row: string): number {
  return Number.parseInt(row, 10);
}

export function totalRuns({ sweep }: Identity): number {
  return Number(sweep.split('/')[3]);
}

/** Says how `found` differs from `wanted`, as a noun phrase, if it does. */
export function explainDifference(found: Identity, wanted: Identity): string | undefined {
  const [release, scene] = found.sweep.split('/');
  const [wantedRelease, wantedScene] = wanted.sweep.split('/');
  if (release !== wantedRelease) return `a different release (${release}, not ${wantedRelease})`;
  if (scene !== wantedScene) return 'a different scene';
  if (found.sweep !== wanted.sweep) return 'a different grid (its parameters, seeds, steps or way of measuring)';
  if (found.shard === wanted.shard) return undefined;
  return found.shard ? `shard ${found.shard}` : 'the whole sweep, not a shard';
}

/** Returns `undefined` for text that no sweep wrote. A last line without its line end was cut short, and is dropped. */
export function parseTable(path: string, text: string): Table | undefined {
  const [first, ...lines] = text.split(/\r?\n/).slice(0, -1);
  const head = HEADER.exec(first ?? '');
  if (!head) return undefined;
  const width = cellsOf(first).length;
  const table: Table = { header: head[1], rows: [] };
  lines.forEach((line, index) => {
    const [, row, sweep, shard] = ROW.exec(line) ?? [];
    table.identity ??= { sweep, shard };
    const belongs = sweep === table.identity.sweep && shard === table.identity.shard;
    if (!row || !belongs || cellsOf(line).length !== width || runOf(row) > totalRuns(table.identity)) {
      throw new Error(`${path}, line ${index + 2}: this is not a row of the file's sweep. Nothing was changed.`);
    }
    table.rows.push(row);
  });
  return table;
}

export function formatTable({ header, rows, identity }: Table): string {
  const shard = identity?.shard;
  const lines = shard ? [`${header},shard`, ...rows.map((row) => `${row},${shard}`)] : [header, ...rows];
  return `${lines.join('\n')}\n`;
}

/** The rows that `out` already holds. Throws if writing this sweep there would destroy anything else. */
export function rowsAlreadyIn(out: string, header: string, identity: Identity): string[] {
  const text = readIfPresent(out);
  if (text === '') return [];
  const table = parseTable(out, text);
  const advice = 'It was left as it is: delete it, or choose another --out.';
  const difference = table?.identity && explainDifference(table.identity, identity);
  if (difference) throw new Error(`${out} holds work from ${difference}. ${advice}`);
  if (table?.header !== header) throw new Error(`${out} exists and is not this sweep's CSV. ${advice}`);
  return table.rows;
}
