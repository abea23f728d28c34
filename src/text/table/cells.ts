// Splits text into rows of cells. This is the project's one import of a CSV parser.
import Papa from 'papaparse';

/** A space stands for any run of spaces and tabs. */
export type Separator = '\t' | ';' | '|' | ',' | ' ';

interface Cells {
  /** One for each line, empty ones too, unless a quoted cell holds a line end. */
  rows: string[][];
  /** The first quote that is out of place. `line` counts from 0. */
  fault?: { line: number; cause: string; isOpen: boolean };
}

export const QUOTED = '"[^"]*(?:""[^"]*)*"';

export function withLineFeeds(text: string): string {
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

export function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Papa Parse keeps the spaces round a cell, and sees no quote behind them. */
function unpadded(text: string, separator: Separator): string {
  if (separator === ' ') return text.replace(/[^\S\n]{2,}|[^\S\n ]/g, ' ').replace(/^ | $/gm, '');
  const [pad, edge] = [separator === '\t' ? '[^\\S\\n\\t]' : '[^\\S\\n]', `[${separator}\\n]`];
  if (!new RegExp(pad).test(text)) return text;
  const padding = `(?<=^|${edge})(?:${pad}*(${QUOTED})|${pad}+)|(?<!${pad})${pad}+(?=${edge}|$)`;
  return text.replace(new RegExp(padding, 'g'), '$1');
}

/** The lines of `text` must end in line feeds alone. */
export function splitCells(text: string, separator: Separator): Cells {
  const clean = unpadded(text, separator);
  const { data: rows, errors } = Papa.parse<string[]>(clean, { delimiter: separator, newline: '\n' });
  if (clean.endsWith('\n')) rows.pop();
  if (errors.length === 0) return { rows };
  const isOpen = errors[0].code === 'MissingQuotes';
  const cause = isOpen ? 'a quote is never closed' : 'a quoted cell goes on after its closing quote';
  return { rows, fault: { line: countLineFeeds(clean.slice(0, errors[0].index)), cause, isOpen } };
}
