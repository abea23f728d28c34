// The files that the command reads back, after another program has saved them.
import { beforeAll, expect, test } from 'vitest';
import { openJournal } from '../../src/cli/sweep/journal.ts';
import { mergeShards } from '../../src/cli/sweep/merge.ts';
import { parseTable } from '../../src/cli/sweep/read.ts';
import { formatTable } from '../../src/cli/sweep/table.ts';
import { workspace } from './workspace.ts';

const GRID = ['--vary', 'célérité:species.fish.speed=1e-7,1500.5', '--vary', 'species.fish.occlusion=true,false'];
const SWEEP = ['sweep', 'scene.json', ...GRID, '--seeds', '3', '--steps', '4', '--jobs', '1'];
const BOM = '\ufeff';
const { run, read, write, path } = workspace();
const crlf = (text) => text.replaceAll('\n', '\r\n');
const eachCell = (change) => (text) => text.replace(/[^,\n]+/g, change);

let whole: string;
let shard: string;
beforeAll(async () => {
  whole = (await run(...SWEEP)).stdout;
  shard = (await run(...SWEEP, '--shard', '1/2')).stdout;
  await run(...SWEEP, '--shard', '2/2', '--out', '2.csv');
});

function mergeWith(content) {
  write('1.csv', content);
  return formatTable(mergeShards([path('1.csv'), path('2.csv')]));
}

test.each([
  ['a byte-order mark', (text) => BOM + text],
  ['CRLF', crlf],
  ['CR', (text) => text.replaceAll('\n', '\r')],
  ['UTF-16, as PowerShell redirects', (text) => Buffer.from(BOM + crlf(text), 'utf16le')],
  ['every cell quoted', (text) => BOM + eachCell('"$&"')(text)],
  ['padded cells', eachCell(' $& ')],
  ['no last line end', (text) => text.trimEnd()],
  ['blank lines and empty rows', (text) => text.replaceAll('\n', '\n\n,,,\n')],
  ['empty columns at the end', (text) => text.replaceAll('\n', ',,\n')],
  ['TRUE and 1.00E-07', (text) => text.replaceAll('true', 'TRUE').replaceAll('1e-7', '1.00E-07')],
  ['trailing zeros', eachCell((cell) => (/^\d+$/.test(cell) ? `${cell}.00` : cell))],
  ['sorted rows', (text) => text.replace(/\n(.*\n)(.*\n)/, '\n$2$1')],
])('a shard with %s merges to the bytes of the whole sweep', (_, save) => {
  expect(save(shard)).not.toEqual(shard);
  expect(mergeWith(save(shard))).toBe(whole);
});

test.each([
  ['semicolons', (text) => text.replaceAll(',', ';'), /1\.csv, line 1: commas must separate the columns/],
  ['tabs', (text) => text.replaceAll(',', '\t'), /line 1: commas must separate the columns/],
  ['quotes and semicolons', (text) => eachCell('"$&"')(text).replaceAll(',', ';'), /line 1: commas must/],
  ['quotes and tabs', (text) => text.replace('seed', '"seed"').replaceAll(',', '\t'), /line 1: commas must/],
  ['Latin-1', (text) => Buffer.from(text, 'latin1'), /line 1: this is not UTF-8/],
  ['a title', (text) => `Results\n${text}`, /line 1: the first column must be "run".*"Results"/],
  ['a lost column', (text) => text.replace('milling,', ''), /line 1: there is no column "milling"/],
  ['a new column', (text) => text.replace('\n', ',notes\n'), /line 1: the column "notes" is out of place/],
  ['a decimal comma', (text) => text.replace('1500.5', '"1500,5"'), /line 5: célérité must be .*"1500,5"/],
  ['an error cell', (text) => text.replace(',40,', ',#N/A,'), /line 2: count must be .*"#N\/A"/],
  ['one in an unended line', (text) => text.replace(/,40,(.*)\n$/, ',#N/A,$1'), /line 7: count must be/],
  ['a note below', (text) => `${text}\nSeen`, /line 9: it has 1 cells, but the header has 12/],
  ['a row of another shard', (text) => text.replace(/1 of 2\n$/, '2 of 2\n'), /line 7: .* from shard 2 of 2/],
  [
    'an open quote',
    (text) => text.replace('1500.5', '"1500.5'),
    /1\.csv is not valid CSV\. On line 5, a quote is never closed/,
  ],
])('a shard with %s is refused, with the cause', (_, save, message) => {
  expect(() => mergeWith(save(shard))).toThrow(message);
});

test('a CSV cut at any byte after its first row keeps exactly its whole rows', () => {
  for (const text of [whole, shard]) {
    const [header, ...lines] = text.trimEnd().split('\n');
    for (let length = header.length + lines[0].length + 1; length <= text.length; length++) {
      const cut = text.slice(0, length);
      const kept = cut.split('\n').filter((line) => lines.includes(line));
      expect(formatTable(parseTable('a.csv', Buffer.from(cut)))).toBe(`${[header, ...kept].join('\n')}\n`);
    }
  }
});

test('a sweep resumes from a saved CSV, and replaces its own plot with other line ends', async () => {
  write('all.csv', BOM + crlf(whole.replace(/.*\n$/, '')));
  const args = [...SWEEP, '--out', 'all.csv', '--plot', 'all.svg'];
  expect((await run(...args)).stderr).toContain('Resuming: 11 of 12');
  expect(read('all.csv')).toBe(whole);
  const plot = read('all.svg');
  write('all.svg', crlf(plot));
  await run('merge', 'all.csv', '--plot', 'all.svg');
  expect(read('all.svg')).toBe(plot);
});

test('a journal with a byte-order mark and CRLF keeps its rows and its claim', () => {
  const open = (sweep) => openJournal(path('j.csv'), { sweep });
  const first = open('1.0.0/aa/bb/3');
  first.append('1,a');
  first.close();
  write('j.csv.journal', BOM + crlf(read('j.csv.journal')));
  expect(() => open('1.0.0/aa/cc/3')).toThrow(/different grid/);
  const second = open('1.0.0/aa/bb/3');
  second.close();
  expect(second.rows).toEqual(['1,a']);
});
