import { decode } from '../text/decode.ts';
import { splitCells, withLineFeeds } from '../text/table/cells.ts';

/** How a formula starts, for a spreadsheet. Some skip leading space before they look. */
const FORMULA = /^(?:[\t\r]|\s*[=+\-@])/;
const NEEDS_QUOTES = /[",;\t\r\n]|^\s|\s$/;

/** One CSV cell. Text that a spreadsheet would run gets an apostrophe in front; a missing number is an empty cell. */
export function csvCell(value: string | number): string {
  if (typeof value === 'number') return Number.isFinite(value) ? String(value) : '';
  const text = FORMULA.test(value) ? `'${value}` : value;
  return NEEDS_QUOTES.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** The text that a cell was written from, without the apostrophe that `csvCell` may have put in front. */
export function textOf(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell.slice(1)) ? cell.slice(1) : cell;
}

/** A row of cells for each line, blank lines too, however a spreadsheet has quoted, padded or ended them. */
export function readCsv(data: string | Buffer): string[][] {
  const { rows, fault } = splitCells(withLineFeeds(decode(data)), ',');
  if (fault) throw new Error(`On line ${fault.line + 1}, ${fault.cause}`);
  return rows;
}
