// Refuses the symbols that a formula does not have, and says what to write for those that come from papers and from
// other languages. The parser would read some as JavaScript does, and take any character outside ASCII for a letter.

import { fail, type Source, sentences } from './errors.ts';

/** Stands in a remedy for its source's `vectorForm`. */
const VECTOR_FORM = 'vec(…)';

/**
 * The first that fits is used, so the longer of two that start alike comes first. None has a range of characters outside
 * ASCII, which would be a syntax error in a bundle that a page reads as Latin-1.
 */
const REMEDIES: readonly (readonly [RegExp, string])[] = [
  [/\^/, 'Write pow(a, b) or a ** b for a power.'],
  [/[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]/, 'Write a power as in a ** 2.'],
  [/[₀₁₂₃₄₅₆₇₈₉]/, 'Write a plain digit, as in r0.'],
  [/%/, 'There is no remainder. For a percentage, write a share such as 0.5.'],
  [/[×✕⨯]/, 'Write * for a product, or cross(a, b).'],
  [/[·⋅∙•∗]/, 'Write * for a product, or dot(a, b).'],
  [/[÷∕⁄]/, 'Write / to divide.'],
  [/[−–—‐‑]/, 'Write a plain hyphen, -, for a minus.'],
  [/[≤⩽]|=</, 'Write <=.'],
  [/[≥⩾]|=>/, 'Write >=.'],
  [/≠|<>|~=/, 'Write !=.'],
  [/(?<![<>=!])=(?!=)/, 'Write == to compare. To name a value, put it in "where".'],
  [/∧|(?<!&)&(?!&)/, 'Write && for "and".'],
  [/∨/, 'Write || for "or".'],
  [/‖|(?<!\|)\|(?!\|)/, 'Write length(v) or abs(x) for a size, and || for "or".'],
  [/[¬~]/, 'Write ! for "not".'],
  [/√/, 'Write sqrt(x).'],
  [/∑/, 'Write sum(…).'],
  [/[⟨⟩]/, 'Write mean(…) for an average, or dot(a, b).'],
  [/°/, 'Angles are in radians: write 90 * pi / 180.'],
  [/['"`‘’“”′]/, 'Leave out the quotes: a formula holds no text.'],
  [/[[\]{}]/, `Write ( ) to group, ${VECTOR_FORM} for a vector, and v.x for a part of one.`],
  [/;/, 'A formula is one expression. To name a value, put it in "where".'],
  [/\\/, 'Write plain arithmetic in place of LaTeX, such as a / b for a fraction.'],
  [/\/[/*]|#/, 'A formula holds no comments.'],
  [/--|\+\+/, 'Put a space between two signs.'],
  [/\?\./, 'Put a space after the ?, as in c ? .5 : 1.'],
  [/\?\?|<<|>>/, ''],
  [/(?![ \t\r\n])[\s\p{Cf}]/u, 'This is a special space or an invisible mark: write a plain space.'],
  [/[^\p{L}\w$ \t\r\n.,()+\-*/<>=!&|?:]/u, ''],
];

/** Made for the first formula, since most pages have none. */
let unexpected: RegExp | undefined;
const INVISIBLE = /[\s\p{C}\p{M}]/u;

function nameOf(symbol: string): string {
  if (!INVISIBLE.test(symbol)) return symbol === '"' ? `'"'` : `"${symbol}"`;
  return `character U+${(symbol.codePointAt(0) as number).toString(16).toUpperCase().padStart(4, '0')}`;
}

export function checkSymbols(source: Source): void {
  unexpected ??= new RegExp(REMEDIES.map(([pattern]) => `(${pattern.source})`).join('|'), 'u');
  const match = unexpected.exec(source.text);
  if (!match) return;
  const [symbol, ...groups] = match;
  const [, remedy] = REMEDIES[groups.indexOf(symbol)];
  fail(source, match.index, sentences(`Unexpected ${nameOf(symbol)}.`, remedy.replace(VECTOR_FORM, source.vectorForm)));
}
