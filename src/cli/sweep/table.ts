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

/** Those that are neither a parameter nor a measure. */
export const OWN_COLUMNS = ['run', 'seed', 'sweep', 'shard'];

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
  if (found.sweep !== wanted.sweep)
    return 'a different grid (its parameters, seeds, steps, plugin or way of measuring)';
  if (found.shard === wanted.shard) return undefined;
  return found.shard ? `shard ${found.shard}` : 'the whole sweep, not a shard';
}

export function formatTable({ header, rows, identity }: Table): string {
  const shard = identity?.shard;
  const lines = shard ? [`${header},shard`, ...rows.map((row) => `${row},${shard}`)] : [header, ...rows];
  return `${lines.join('\n')}\n`;
}
