// The CSV of `--series`.
import type { Growing } from '../../lab/tracks/rows.ts';
import { csvCell } from '../csv.ts';
import type { Write } from '../output.ts';
import type { Series } from './take.ts';

const CHUNK_CHARACTERS = 1 << 16;

/** A row for each frame in which someone counts. With several files, each row starts with its file's label. */
export async function writeSeries(files: readonly { label: string; series: Series }[], write: Write): Promise<void> {
  const start = (cell: string): string => (files.length > 1 ? `${csvCell(cell)},` : '');
  let text = `${start('file')}${[...files[0].series.keys()].map(csvCell).join()}\n`;
  for (const { label, series } of files) {
    const columns = [...series.values()];
    const counts = series.get('count') as Growing;
    for (let row = 0; row < counts.length; row++) {
      if (counts.at(row) > 0) text += `${start(label)}${columns.map((column) => csvCell(column.at(row))).join()}\n`;
      if (text.length < CHUNK_CHARACTERS) continue;
      await write(text);
      text = '';
    }
  }
  await write(text);
}
