// Numbers as spreadsheets write them, with either decimal mark.

export type DecimalMark = '.' | ',';

const PLAIN = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** By decimal mark, a number with its thousands set apart. */
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}(?:[,'’\s]\d{3})+(?:\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}(?:[.'’\s]\d{3})+(?:,\d*)?$/,
};
const MINUS_SIGN = '\u2212';

/** NaN for a cell that is not a number with this mark. */
export function numberWith(mark: DecimalMark, cell: string): number {
  if (mark === '.' && PLAIN.test(cell)) return Number(cell);
  let text = cell.trim().replaceAll(MINUS_SIGN, '-');
  if (GROUPED[mark].test(text)) text = text.replace(mark === '.' ? /[^\d.+-]/g : /[^\d,+-]/g, '');
  if (mark === ',' && text.includes('.')) return Number.NaN;
  text = text.replace(mark, '.');
  return PLAIN.test(text) ? Number(text) : Number.NaN;
}

/** With either mark. */
export function isNumber(cell: string): boolean {
  return !Number.isNaN(numberWith('.', cell)) || !Number.isNaN(numberWith(',', cell));
}

/** The mark that more of `cells` need. One such as 1,234 can be read with either, so it shows nothing. */
export function markShownBy(cells: readonly string[]): DecimalMark | undefined {
  let lead = 0;
  for (const cell of cells) {
    lead += Number(Number.isNaN(numberWith(',', cell))) - Number(Number.isNaN(numberWith('.', cell)));
  }
  return lead > 0 ? '.' : lead < 0 ? ',' : undefined;
}
