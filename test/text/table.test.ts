import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTable } from '../../src/text/table/index.ts';

function read(source, options = {}) {
  const table = readTable(source, { name: 't.csv', ...options });
  const rows = [...table.rows];
  const value = (row, cell, column) => (Number.isNaN(table.numberAt(row, column)) ? cell : table.numberAt(row, column));
  return {
    names: table.header?.cells,
    lines: rows.map(({ line }) => line),
    values: rows.map((row) => row.cells.map((cell, column) => value(row, cell, column))),
  };
}

const habits = fc.record({
  separator: fc.constantFrom(',', ';', '\t', '|', ' ', '   ', ', ', ' ; '),
  decimal: fc.constantFrom('.', ','),
  quoted: fc.boolean(),
  above: fc.subarray(['Fish of tank B', '', '# fps: 25', '% it\'s "odd', ';;;']),
  header: fc.constantFrom('', '# '),
  between: fc.constantFrom(undefined, '', '  ', '# lost here'),
  end: fc.constantFrom('\n', '\r\n', '\r'),
  isEnded: fc.boolean(),
  encoding: fc.constantFrom('utf8', 'utf16le', 'utf16be'),
  mark: fc.constantFrom('', '\ufeff'),
  chunk: fc.integer({ min: 2, max: 90 }),
});
const sixteenths = fc.integer({ min: -9999, max: 9999 }).map((count) => count / 8 + 1 / 16);
const row = fc.tuple(fc.constantFrom('a', 'é', 'Möwe', 'Müwe', 'b7'), fc.nat(5000), sixteenths, sixteenths);

test('a table reads the same however it is saved, and knows its lines', () => {
  const names = ['who', 'when', 'left', 'top'];
  const holds = (
    values,
    { separator, decimal, quoted, above, header, between, end, isEnded, encoding, mark, chunk },
  ) => {
    const quote = (cell) => (quoted || cell.includes(separator.trim() || ' ') ? `"${cell}"` : cell);
    const spell = (cells) => cells.map((cell) => quote(String(cell).replace('.', decimal))).join(separator);
    const text = [...above, header + names.join(separator)];
    const lines = values.map((cells) => text.push(...(between === undefined ? [] : [between]), spell(cells)));
    const bytes = Buffer.from(mark + text.join(end) + (isEnded ? end : ''), encoding.replace('be', 'le'));
    if (encoding === 'utf16be') bytes.swap16();
    const chunks = Array.from({ length: Math.ceil(bytes.length / chunk) }, (_, at) =>
      bytes.subarray(at * chunk, (at + 1) * chunk),
    );
    // Only its names can tell a header in a comment from a title of as many words.
    const isName = (cell) => header !== '' && names.includes(cell);
    expect(read(chunks, { isName })).toEqual({ names, lines, values });
  };
  fc.assert(fc.property(fc.array(row, { minLength: 1, maxLength: 6 }), habits, holds), { seed: 1, numRuns: 300 });
});

test('a character reads whole, wherever the file is cut', () => {
  const bytes = Buffer.from('n,who\n1,🐟\n2,魚');
  for (let cut = 2; cut <= bytes.length; cut++) {
    expect(read([bytes.subarray(0, cut), bytes.subarray(cut)]).values.join()).toBe('1,🐟,2,魚');
  }
});

test.each([
  ['n,who\n1,a\n2,Möwe\n3,Müwe', 3],
  ['# a\nn,x (µm)\n1,2', 2],
  [`n,who\n${'1,a\n'.repeat(20_000)}2,é`, 20_002],
])('legacy text %# is refused with its line, also once a caller has decoded it as UTF-8', (text, line) => {
  const bytes = Buffer.from(text, 'latin1');
  for (const source of [[bytes], bytes.toString()]) {
    expect(() => read(source)).toThrow(`t.csv, line ${line}: this is not UTF-8 text. Save the file as CSV in UTF-8.`);
  }
});

test('legacy text in a title or a comment loses nothing, so it is passed over', () => {
  const bytes = Buffer.from('Große Möwen im Winter\nn,who\n1,a\n# früh\n2,b', 'latin1');
  expect(read([bytes]).values.join()).toBe('1,a,2,b');
});

test('quoted line ends are counted, also where they cross from piece to piece', () => {
  const note = `one,\n${'two '.repeat(9)}\nthree`;
  const count = 3000;
  const { lines, values } = read(`n,note\n${Array.from({ length: count }, (_, n) => `${n},"${note}"\n`).join('')}`);
  expect(values).toEqual(Array.from({ length: count }, (_, n) => [n, note]));
  expect(lines).toEqual(Array.from({ length: count }, (_, n) => 2 + 3 * n));
});

test.each([
  ['no header', '1 2\n3 4', undefined, [1, 2, 3, 4]],
  ['one column', 'speed\n1\n2.5', ['speed'], [1, 2.5]],
  ['only words', 'edges,motion\nwrap,force', ['edges', 'motion'], ['wrap', 'force']],
  ['spaces in cells', 'a b\tc\nfish 1\t2', ['a b', 'c'], ['fish 1', 2]],
  ['units in brackets', 'x (m) y [m]\n1 2', ['x(m)', 'y[m]'], [1, 2]],
  ['a header again', 'a,b\n1,2\na,b\n3,4', ['a', 'b'], [1, 2, 3, 4]],
  ['thousands', 'a,b\n"1,234",0.5\n"2,000.5",−1', ['a', 'b'], [1234, 0.5, 2000.5, -1]],
  ['thousands and decimal commas', 'a;b\n1.234;0,5\n2 000,5;1', ['a', 'b'], [1234, 0.5, 2000.5, 1]],
  ['three decimals between semicolons', 'a;b\n1,234;5,678', ['a', 'b'], [1.234, 5.678]],
  ['an error of a spreadsheet', 'a,b\n1,2\n#N/A,3', ['a', 'b'], [1, 2, '#N/A', 3]],
])('reads a table with %s', (_, text, names, cells) => {
  const table = read(text);
  expect([table.names, table.values.flat()]).toEqual([names, cells]);
});

test('the names that the caller knows pick the header from among a title and a row of units', () => {
  const table = read('Run 3 4\nleft top\nm m\n1 2\n3 4\n5 6', { isName: (cell) => cell.length > 2 });
  expect(table).toMatchObject({ names: ['left', 'top'], lines: [4, 5, 6] });
});

test.each([
  ...[...' \t;,'].map((separator) => ['"a" "b"\n"4" 5 6\n"2" 7 8', separator]),
  ...[...' \t;'].map((separator) => ['a b\n1 5 6\n2 7 8', separator]),
])('the numbers that R puts before each row get a column with no name: %j with %j', (text, separator) => {
  const { names, values } = read(text.replaceAll(' ', separator), { isName: Boolean });
  expect([names, ...values.map((cells) => cells.slice(1))].join(' ')).toBe(',a,b 5,6 7,8');
});

test.each(['a,b\n1,5,6\n2,7,8', 'a b\n1 5 6\n3 7 8', '"a","b"\n"1",5,6\n"1",7,8'])(
  'a cell too many is no row number in %j',
  (text) => expect(() => read(text, { isName: Boolean })).toThrow(/line 2: it has 3 cells/),
);

test('a comma that could mean either is refused, until the option settles it', () => {
  const text = 'a\tb\n7\t1,234';
  expect(() => read(text)).toThrow(/^t\.csv, line 2: .*"1,234".*decimals or thousands/);
  expect([',', '.'].map((decimal) => read(text, { decimal }).values[0][1])).toEqual([1.234, 1234]);
});

test.each([
  ['a,b\n1,2\n1,2\n1,2,5', /line 4: it has 3 cells, but line 1 has 2\. .*decimal point/],
  ['a b c\n1 2 3\n\n1 2', /line 4: it has 2 cells, but line 1 has 3/],
  ['a,b\n1,2\n3,"4\n5,6\n7,8', /line 3: a quote is never closed/],
  ['a,b\n1,2\n"3"x,4\n5,6\n7,8', /line 3: a quoted cell goes on/],
  ['\n'.repeat(1_100_000), /has no row in its first/],
  ['a,b\n1,\0', /is not text/],
  ['1,'.repeat(600_000), /has a line of over/],
])('refuses bad table %#', (text, message) => {
  expect(() => read(text)).toThrow(message);
});
