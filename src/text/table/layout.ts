// Finds, from a table's first lines, what separates its cells and where its header and its rows are.
import { QUOTED, type Separator, splitCells } from './cells.ts';
import { isNumber } from './numbers.ts';

export interface Row {
  /** Counted from 1. */
  readonly line: number;
  readonly cells: readonly string[];
}

/** Tells the names of columns that the caller knows, which help to find the header. */
export type IsName = (cell: string) => boolean;

/** What the caller knows of the header. */
export interface Hints {
  readonly isName?: IsName;
  /** Tells it from a first row that has only words. */
  readonly isHeader?: (cells: readonly string[]) => boolean;
}

export interface Layout {
  readonly separator: Separator;
  readonly header: Row | undefined;
  /** How many lines come before the first row. */
  readonly skipped: number;
  /** The first rows. */
  readonly sample: readonly Row[];
}

/** A spreadsheet quotes a comment that holds its separator. Its own errors, such as #N/A, are cells. */
export const COMMENT = /^[ \t]*"?(?:#(?![A-Z/0]+[!?]|N\/A)|%|\/\/|```).*/gm;
const COMMENT_START = /^[\s"]*[#%/]+\s*(?:\w+\s*:\s*)?/;
const QUOTED_CELL = new RegExp(`(?<=^|[\\s,;|])${QUOTED}(?=$|[\\s,;|])`, 'g');
/** If two split a line alike, the earlier one separates, and the other is part of a cell. */
const SEPARATORS: readonly Separator[] = ['\t', ';', '|', ','];
/** Some trackers put units, or the names again in other words, under the header. */
const MOST_UNIT_ROWS = 3;

export function isComment(line: string): boolean {
  return line.search(COMMENT) === 0;
}

export function isEmpty(line: string): boolean {
  return !/[^\s,;|"]/.test(line);
}

/** Without the empty cells at the end. */
export function widthOf(cells: readonly string[]): number {
  let width = cells.length;
  while (width > 0 && cells[width - 1] === '') width--;
  return width;
}

export function cellsOf(line: string, separator: Separator): string[] {
  return splitCells(line, separator).rows[0] ?? [];
}

export function countNumbers(cells: readonly string[]): number {
  return cells.filter(isNumber).length;
}

/** The upper one of two, since titles and notes pull every count here down. */
function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1] ?? 0;
}

function separatorOf(lines: readonly string[]): Separator {
  const typical = (separator: Separator, count: (cells: string[]) => number): number =>
    median(lines.map((line) => count(cellsOf(line, separator))));
  const [best] = SEPARATORS.filter((separator) => typical(separator, (cells) => cells.length) > 1)
    .map((separator) => ({ separator, numbers: typical(separator, countNumbers) }))
    .sort((a, b) => b.numbers - a.numbers);
  if (!best) return ' ';
  // Cutting "1 2,5 3,5" at its commas leaves numbers side by side in a cell.
  const crowded = typical(best.separator, (cells) => cells.filter((cell) => /\d\s+[+-]?\d/.test(cell)).length);
  return crowded > 0 && typical(' ', countNumbers) > best.numbers ? ' ' : best.separator;
}

/** Between spaces, a unit in brackets stays with its name. */
function namesIn(line: string, separator: Separator): string[] {
  return cellsOf(separator === ' ' ? line.replace(/(?<=\S)\s+(?=[([])/g, '') : line, separator);
}

interface Line {
  readonly line: number;
  readonly text: string;
}

/** The lines that hold anything. One with a line end in a quoted cell takes in the next. */
function filledLines(lines: readonly string[]): Line[] {
  const joined = lines.join('\n').replace(QUOTED_CELL, (cell) => cell.replaceAll('\n', '\r'));
  let next = 1;
  return joined.split('\n').flatMap((text) => {
    const line = next;
    next += text.split('\r').length;
    return isEmpty(text) ? [] : [{ line, text }];
  });
}

/** A line with no numbers, which could be the header. */
interface Heading extends Row {
  readonly inComment: boolean;
  /** How many of its names the caller knows. */
  readonly known: number;
}

function headingsIn(lines: readonly Line[], separator: Separator, width: number, isName: IsName): Heading[] {
  return lines.flatMap(({ text, line }) => {
    const inComment = isComment(text);
    // A header in a comment is often typed, with other separators than the rows have.
    const ways: Separator[] = inComment ? [separator === ' ' ? ',' : separator, ',', ' '] : [separator];
    const headings = ways.map((way): Heading => {
      const cells = namesIn(inComment ? text.replace(COMMENT_START, '') : text, way);
      return { line, cells: cells.slice(0, widthOf(cells)), inComment, known: cells.filter(isName).length };
    });
    const isMoreThanProse = ({ cells, known }: Heading): boolean =>
      cells.length === width || (cells.length > width && 2 * known > cells.length);
    return (
      headings.find((heading) => countNumbers(heading.cells) === 0 && (!inComment || isMoreThanProse(heading))) ?? []
    );
  });
}

/**
 * R's write.table starts each row with its number, and gives that column no cell in the header. Unquoted, the numbers
 * must count from 1, and between commas the cell too many could be a decimal comma's.
 */
function withRowNames(header: Row, sample: readonly Row[], lines: readonly string[], separator: Separator): Row {
  const isNamed = ({ line, cells }: Row, index: number): boolean =>
    widthOf(cells) === header.cells.length + 1 &&
    (/^"\d+"/.test(lines[line - 1]) || (separator !== ',' && sample.length > 1 && cells[0] === String(index + 1)));
  const areDistinct = new Set(sample.map(({ cells }) => cells[0])).size === sample.length;
  const hasNames = sample.length > 0 && areDistinct && sample.every(isNamed);
  return hasNames ? { line: header.line, cells: ['', ...header.cells] } : header;
}

export function layoutOf(lines: readonly string[], { isName = (): boolean => false, isHeader }: Hints): Layout {
  const filled = filledLines(lines);
  const plain = filled.filter(({ text }) => !isComment(text));
  // The later half is past any title.
  const half = plain.length >> 1;
  const separator = separatorOf(plain.slice(half).map(({ text }) => text));
  const rows = plain.map(({ text, line }): Row => ({ line, cells: cellsOf(text, separator) }));
  const later = rows.slice(half).map(({ cells }) => cells);
  const width = median(later.map(widthOf));
  const numbers = median(later.map(countNumbers));
  const looksLikeData = ({ cells }: Row): boolean => 2 * countNumbers(cells) >= numbers && 2 * widthOf(cells) > width;
  const firstData = rows.find(looksLikeData)?.line ?? Infinity;

  const headings = headingsIn(filled, separator, width, isName);
  const [named] = headings.filter(({ known }) => known > 1).sort((a, b) => b.known - a.known);
  const fitting = headings.filter(
    ({ line, cells: { length } }) =>
      (numbers === 0 || line < firstData) && later.some((cells) => widthOf(cells) <= length && length <= cells.length),
  );
  const uncommented = fitting.filter(({ inComment }) => !inComment);
  const hinted = named ?? uncommented.find(({ cells }) => isHeader?.(cells));
  const header = hinted ?? (numbers === 0 ? uncommented[0] : (uncommented.at(-1) ?? fitting.at(-1)));

  const below = rows.filter(({ line }) => (header && !header.inComment ? line > header.line : line >= firstData));
  const unitRows = below.findIndex(({ cells }) => countNumbers(cells) > 0);
  const sample = named && unitRows > 0 && unitRows <= MOST_UNIT_ROWS ? below.slice(unitRows) : below;
  const skipped = sample.length > 0 ? sample[0].line - 1 : lines.length;
  return { separator, header: header && withRowNames(header, sample, lines, separator), skipped, sample };
}
