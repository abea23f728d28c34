import { existsSync } from 'node:fs';
import { readIfPresent } from '../input.ts';
import { journalPath } from './journal.ts';
import { parseTable } from './read.ts';
import { parseShard, runsOf, type Shard, shardLabel } from './shard.ts';
import { explainDifference, type Identity, runOf, type Table, totalRuns } from './table.ts';

const MAX_LISTED = 50;

type Part = Required<Table> & { path: string; shard: Shard };

function list(numbers: readonly number[]): string {
  const rest = numbers.length - MAX_LISTED;
  return numbers.slice(0, MAX_LISTED).join(',') + (rest > 0 ? ` and ${rest} more` : '');
}

function readPart(path: string): Part {
  const bytes = readIfPresent(path);
  if (path.endsWith(journalPath('')) || (bytes.length === 0 && existsSync(journalPath(path)))) {
    throw new Error(`${path} is unfinished. Run its sweep again, and it will resume.`);
  }
  if (!existsSync(path)) throw new Error(`${path} does not exist.`);
  const table = parseTable(path, bytes);
  if (!table.identity) throw new Error(`${path} holds no rows of a sweep.`);
  const { identity } = table;
  const shard = parseShard(identity.shard?.replace(' of ', '/') ?? '1/1');
  const wanted = runsOf(totalRuns(identity), shard);
  const found = new Set(table.rows.map(runOf));
  const missing = wanted.filter((run) => !found.has(run));
  if (missing.length > 0 || table.rows.length > wanted.length) {
    const fault = missing.length > 0 ? `lacks run ${list(missing)}` : 'has a run twice, or one of another shard';
    throw new Error(`${path} (shard ${shardLabel(shard)}) ${fault}. Run its sweep again to mend it.`);
  }
  return { ...table, identity, path, shard };
}

function checkAlike(part: Part, first: Part): void {
  const difference = explainDifference({ sweep: part.identity.sweep }, { sweep: first.identity.sweep });
  if (difference)
    throw new Error(`${part.path} cannot be merged with ${first.path}: it holds work from ${difference}.`);
  if (part.header !== first.header) {
    throw new Error(`${part.path} and ${first.path} have different columns: ${part.header} against ${first.header}.`);
  }
  if (part.shard.count !== first.shard.count) {
    const [one, other] = [part, first].map(({ path, shard }) => `${path} is shard ${shardLabel(shard)}`);
    throw new Error(`${one}, but ${other}. Merge the shards of one split.`);
  }
}

function checkComplete(parts: readonly Part[]): void {
  const { count } = parts[0].shard;
  const paths = new Map<number, string[]>();
  for (const { shard, path } of parts) paths.set(shard.index, [...(paths.get(shard.index) ?? []), path]);
  const missing = runsOf(count).filter((index) => !paths.has(index));
  const faults = [...paths]
    .filter(([, files]) => files.length > 1)
    .map(([index, files]) => `Shard ${index} of ${count} is doubled: ${files.join(', ')}.`);
  if (missing.length > 0) faults.unshift(`Missing: shard ${list(missing)} of ${count}.`);
  if (faults.length > 0) throw new Error(faults.join(' '));
}

/** Joins shards into the table that the whole sweep would have made. */
export function mergeShards(paths: readonly string[]): Required<Table> {
  const parts = paths.map(readPart);
  for (const part of parts) checkAlike(part, parts[0]);
  checkComplete(parts);
  const identity: Identity = { sweep: parts[0].identity.sweep };
  const rows = parts.flatMap((part) => part.rows).sort((a, b) => runOf(a) - runOf(b));
  return { header: parts[0].header, rows, identity };
}
