// Reads a delimited table as people save it, a piece at a time, so that a large file is never whole in memory.
import { show } from '../../scene/errors.ts';
import { decodePieces, UNDECODED } from '../decode.ts';
import { countLineFeeds, splitCells, withLineFeeds } from './cells.ts';
import {
  COMMENT,
  cellsOf,
  countNumbers,
  type Hints,
  isComment,
  isEmpty,
  type Layout,
  layoutOf,
  type Row,
  widthOf,
} from './layout.ts';
import { type DecimalMark, markShownBy, numberWith } from './numbers.ts';

export type { Row } from './layout.ts';
export type { DecimalMark } from './numbers.ts';

export interface TableOptions extends Hints {
  /** The file's name, with which every error starts. */
  readonly name: string;
  /** The default is the mark that the first rows show. */
  readonly decimal?: DecimalMark;
  /** A sentence for the user, when no row shows the mark and a number could be read with either. */
  readonly decimalAdvice?: string;
  /** Told of each comment with as many cells as a row and two numbers or more. */
  readonly onCommentedRow?: (cells: readonly string[]) => void;
}

export interface Table {
  readonly header: Row | undefined;
  /** The comments and titles above the rows. */
  readonly preamble: readonly string[];
  /** The first row, if there is one. */
  readonly first: Row | undefined;
  /** All but comments, empty rows and repeats of the header. Each has a cell for every column. It runs only once. */
  readonly rows: Iterable<Row>;
  /** NaN for a cell that is not a number. Throws for one such as 1,234, if nothing shows what its comma means. */
  numberAt(row: Row, column: number): number;
}

/** In characters or bytes. Pieces this small are freed by the garbage collector's quickest pass. */
const PIECE = 1 << 15;
/** In characters. It also bounds a quoted cell, and what comes above the rows. */
const LONGEST_LINE = 1 << 20;
const SAMPLE_ROWS = 200;

export function errorAtLine(name: string, line: number, fault: string): Error {
  return new Error(`${name}, line ${line}: ${fault}`);
}

/** `text` starts on `line`. */
export function checkDecoded(text: string, line: number, name: string): void {
  const at = text.indexOf(UNDECODED);
  if (at < 0) return;
  const fault = 'this is not UTF-8 text. Save the file as CSV in UTF-8.';
  throw errorAtLine(name, line + countLineFeeds(text.slice(0, at)), fault);
}

function* inPieces(text: string): Generator<string> {
  for (let at = 0; at < text.length; at += PIECE) yield text.slice(at, at + PIECE);
}

function* inBytePieces(chunks: Iterable<Uint8Array>): Generator<Uint8Array> {
  for (const chunk of chunks) for (let at = 0; at < chunk.length; at += PIECE) yield chunk.subarray(at, at + PIECE);
}

/** The same text, in pieces that each end with a line feed. */
function* wholeLines(pieces: Iterable<string>, name: string): Generator<string> {
  let rest = '';
  for (const piece of pieces) {
    if (piece.includes('\0')) throw new Error(`${name} is not text in UTF-8 or UTF-16. Save it as CSV.`);
    // A carriage return at the very end may be half of a line end.
    const end = Math.max(piece.lastIndexOf('\n'), piece.slice(0, -1).lastIndexOf('\r')) + 1;
    if (end > 0) yield withLineFeeds(rest + piece.slice(0, end));
    rest = end > 0 ? piece.slice(end) : rest + piece;
    if (rest.length > LONGEST_LINE) throw new Error(`${name} has a line of over ${LONGEST_LINE} characters.`);
  }
  if (rest !== '') yield withLineFeeds(`${rest}\n`);
}

/** Takes whole pieces until they hold enough rows to show the layout. */
function takeStart(pieces: Iterator<string>, name: string): string[] {
  let lines: string[] = [];
  for (let rows = 0, size = 0; rows < SAMPLE_ROWS && size < LONGEST_LINE; ) {
    const { done, value } = pieces.next();
    if (done) break;
    const more = value.slice(0, -1).replaceAll('\ufeff', '').split('\n');
    lines = lines.concat(more);
    rows += more.filter((line) => !isEmpty(line) && !isComment(line)).length;
    size += value.length;
    if (rows === 0 && size >= LONGEST_LINE)
      throw new Error(`${name} has no row in its first ${LONGEST_LINE} characters.`);
  }
  return lines;
}

function reportIfRow(comment: string, { header, sample, separator }: Layout, { onCommentedRow }: TableOptions): void {
  const cells = cellsOf(comment, separator);
  if (cells.length === (header ?? sample[0])?.cells.length && countNumbers(cells) > 1) onCommentedRow?.(cells);
}

function* rowsIn(pieces: Iterable<string>, layout: Layout, options: TableOptions): Generator<Row> {
  const [{ separator, skipped }, { name }] = [layout, options];
  const drop = (comment: string): string => {
    reportIfRow(comment, layout, options);
    return '';
  };
  let line = skipped + 1;
  let held = '';
  let error: Error | undefined;
  for (const piece of pieces) {
    const text = held + (/[#%/`]/.test(piece) ? piece.replace(COMMENT, drop) : piece);
    checkDecoded(text, line, name);
    const { rows, fault } = splitCells(text, separator);
    error = fault && errorAtLine(name, line + fault.line, `${fault.cause}.`);
    // A quoted cell may close in the next piece.
    held = fault?.isOpen && text.length < LONGEST_LINE ? text : '';
    if (held !== '') continue;
    if (error) break;
    const spansLines = rows.length !== countLineFeeds(text);
    for (const cells of rows) {
      yield { line, cells };
      line += spansLines ? 1 + countLineFeeds(cells.join('')) : 1;
    }
  }
  if (error) throw error;
}

function* checkedRows(rows: Iterable<Row>, { header, sample, separator }: Layout, name: string): Generator<Row> {
  const model = header ?? sample[0];
  for (const row of rows) {
    const { cells, line } = row;
    const width = widthOf(cells);
    if (width === 0 || header?.cells.every((cell, column) => cell === cells[column])) continue;
    if (width > model.cells.length || cells.length < (header ? model.cells.length : widthOf(model.cells))) {
      const counts = `it has ${cells.length} cells, but line ${model.line} has ${model.cells.length}.`;
      const isSplit = separator === ',' && width > model.cells.length;
      const advice = isSplit ? ' Between commas, a number needs a decimal point.' : '';
      throw errorAtLine(name, line, `${counts}${advice} It reads ${show(cells.join(separator))}.`);
    }
    yield row;
  }
}

function numberReader({ sample, separator }: Layout, options: TableOptions): Table['numberAt'] {
  const { name, decimal, decimalAdvice = 'Save the file with decimal points.' } = options;
  let mark = decimal ?? markShownBy(sample.flatMap(({ cells }) => cells));
  return ({ cells, line }, column) => {
    const cell = cells[column];
    if (mark) return numberWith(mark, cell);
    const value = numberWith('.', cell);
    if (!/[.,]/.test(cell)) return value;
    mark = markShownBy([cell]);
    if (mark) return numberWith(mark, cell);
    if (Number.isNaN(value) || !cell.includes(',')) return value;
    // Spreadsheets separate with semicolons where the comma is the decimal mark.
    if (separator === ';') return numberWith(',', cell);
    const question = `the comma in ${show(cell)} could mark decimals or thousands.`;
    throw errorAtLine(name, line, `${question} ${decimalAdvice}`);
  };
}

/** `source` is text, or the bytes of UTF-8 or UTF-16 in any number of chunks. */
export function readTable(source: string | Iterable<Uint8Array>, options: TableOptions): Table {
  const { name } = options;
  const pieces = wholeLines(typeof source === 'string' ? inPieces(source) : decodePieces(inBytePieces(source)), name);
  const start = takeStart(pieces, name);
  let rows = 0;
  const end = start.findIndex((line) => !isEmpty(line) && !isComment(line) && ++rows > SAMPLE_ROWS);
  const layout = layoutOf(end < 0 ? start : start.slice(0, end), options);
  if (layout.header) checkDecoded(layout.header.cells.join(), layout.header.line, name);
  const preamble = start.slice(0, layout.skipped);
  for (const line of preamble.slice(layout.header?.line).filter(isComment)) reportIfRow(line, layout, options);
  function* body(): Generator<string> {
    yield `${start.slice(layout.skipped).join('\n')}\n`;
    yield* pieces;
  }
  return {
    header: layout.header,
    preamble,
    first: layout.sample[0],
    rows: checkedRows(rowsIn(body(), layout, options), layout, name),
    numberAt: numberReader(layout, options),
  };
}
