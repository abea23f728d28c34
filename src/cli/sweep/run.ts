import { messageOf } from '../errors.ts';
import { writeFileAtomically } from '../output.ts';
import { startProgress } from '../progress.ts';
import { openJournal, retireJournal } from './journal.ts';
import type { Plan } from './plan.ts';
import { startPool } from './pool.ts';
import { rowsAlreadyIn } from './read.ts';
import { runsOf, type Shard, shardLabel } from './shard.ts';
import { formatTable, type Identity, runOf, type Table } from './table.ts';
import measureRun, { type Measured, type Task } from './worker.ts';

/** Does `runs` on up to `jobs` threads, and hands over each row as soon as it is known. */
async function runAll(plan: Plan, runs: readonly number[], jobs: number, take: (row: string) => void): Promise<void> {
  const threads = Math.min(jobs, runs.length);
  const pool = threads > 1 ? await startPool(threads, plan.task(runs[0]).plugin) : undefined;
  const measure = (task: Task): Promise<Measured> => (pool ? pool.run(task) : measureRun(task));
  // One iterator feeds every thread, so only the scenes being run are held in memory.
  const queue = runs.values();
  let isOver = false;
  const drain = async (): Promise<void> => {
    for (const run of queue) {
      const measures = await measure(plan.task(run)).catch((error) => {
        throw new Error(`Run ${run} (${plan.describe(run)}) failed: ${messageOf(error)}`);
      });
      if (isOver) return;
      take(plan.row(run, measures));
    }
  };
  try {
    await Promise.all(Array.from({ length: threads }, drain));
  } finally {
    isOver = true;
    await pool?.destroy();
  }
}

/** Writes a finished table to `out`, or else to stdout. */
export async function saveTable(table: Required<Table>, out: string | undefined): Promise<void> {
  if (out === undefined) {
    process.stdout.write(formatTable(table));
    return;
  }
  // Something else may have taken the name since the sweep began.
  rowsAlreadyIn(out, table.header, table.identity);
  await writeFileAtomically(out, formatTable(table));
}

/** Does the runs that neither `out` nor its journal holds yet, and saves the table. */
export async function runSweep(
  plan: Plan,
  { out, shard, jobs }: { out?: string; shard?: Shard; jobs: number },
): Promise<Table> {
  const identity: Identity = { sweep: plan.sweep, shard: shard && shardLabel(shard) };
  const runs = runsOf(plan.total, shard);
  await plan.check(runs);
  const saved = out === undefined ? [] : rowsAlreadyIn(out, plan.header, identity);
  const journal = out === undefined ? undefined : openJournal(out, identity);
  const rows = new Map([...saved, ...(journal?.rows ?? [])].map((row) => [runOf(row), row]));
  const left = runs.filter((run) => !rows.has(run));
  let done = runs.length - left.length;
  if (done > 0) process.stderr.write(`Resuming: ${done} of ${runs.length} runs are done.\n`);

  const progress = startProgress(runs.length, 'runs', done);
  try {
    await runAll(plan, left, jobs, (row) => {
      journal?.append(row);
      rows.set(runOf(row), row);
      progress.update(++done);
    });
  } finally {
    progress.stop();
    journal?.close();
  }

  const table = { header: plan.header, identity, rows: runs.flatMap((run) => rows.get(run) ?? []) };
  await saveTable(table, out);
  if (out !== undefined) retireJournal(out);
  return table;
}
