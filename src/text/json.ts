// Reads JSON with comments straight into values. A syntax tree would take several times the memory.
import type { Path } from '../scene/errors.ts';
import { MAX_FILE_DEPTH, MAX_NAME_LENGTH } from '../scene/limits.ts';
import { longName, pathTo } from '../scene/read.ts';
import { UNDECODED } from './decode.ts';
import { getLocation, JSONC_OPTIONS, type ParseError, printParseErrorCode, visit } from './jsonc.ts';
import { type Place, placeOfKey } from './places.ts';

const LINE_END = /\r\n?|\n/;
const MAX_SHOWN_CHARACTERS = 30;

const CAUSES: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidNumberFormat: 'This is not a number',
  PropertyNameExpected: 'Expected the name of a field, in double quotes',
  ValueExpected: 'Expected a value',
  ColonExpected: 'Expected a colon',
  CommaExpected: 'Expected a comma',
  CloseBraceExpected: 'Expected a closing }',
  CloseBracketExpected: 'Expected a closing ]',
  EndOfFileExpected: 'Expected nothing after the scene',
  UnexpectedEndOfComment: 'This comment has no closing */',
  UnexpectedEndOfString: 'This text has no closing quote on its line',
  UnexpectedEndOfNumber: 'This number needs a digit after its point or exponent',
  InvalidUnicode: 'A \\u needs four hexadecimal digits',
  InvalidEscapeCharacter: 'A backslash in text must be written \\\\',
  InvalidCharacter: 'A tab or control character in text must be escaped',
};

/** `after` is the text that follows it. */
function causeOfSymbol(symbol: string, after: string): string {
  if (/^['‘’“”„]/.test(symbol)) return 'Names and text need straight double quotes (")';
  if (symbol.startsWith('```')) return 'This is a Markdown fence; remove the lines that start with ```';
  if (/^(?:NaN|Infinity)$/.test(symbol)) return 'JSON has no NaN or Infinity; leave the field out for its default';
  if (/^[\w$]+$/.test(symbol) && /^\s*:/.test(after)) return 'The name of a field needs double quotes';
  if (symbol.startsWith('#')) return 'A comment starts with //';
  if (/^[\s\u200b]/.test(symbol)) return 'This is an unusual space character; type a plain space in its place';
  if (/^(?:deg|°)/.test(symbol)) return 'Degrees need double quotes, as in "270deg"';
  if (/^[+.−]/.test(symbol)) return 'A number is written as 5, -5 or 0.5';
  return 'Expected a number, true, false, or a name or text in double quotes';
}

function syntaxFault(text: string, { error, offset, length }: ParseError): string {
  const token = text.slice(offset, offset + Math.min(length, MAX_SHOWN_CHARACTERS)).split(LINE_END)[0];
  const path = getLocation(text, offset).path.filter((key) => key !== '');
  const hasDecimalComma = /\d,$/.test(text.slice(Math.max(offset - 2, 0), offset)) && /^\d/.test(token);
  const cause = hasDecimalComma
    ? 'A number takes a decimal point and no commas'
    : (CAUSES[printParseErrorCode(error)] ?? causeOfSymbol(token, text.slice(offset + length)));
  const found = token === '' ? 'the end of the file' : token.replace(/\p{C}|[^\S ]/gu, codePoint);
  return `${cause}; found ${found}${path.length > 0 ? ` near ${fieldName(path)}` : ''}.`;
}

function codePoint(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

function fieldName(path: Path): string {
  return path.reduce<string>((name, key) => (typeof key === 'number' ? `${name}[${key}]` : pathTo(name, key)), '');
}

/**
 * Calls `fail` with the first thing that is wrong. That includes what a plain reading would lose without a word: a key
 * given twice, and bytes that were not text.
 */
export function readJson(text: string, fail: (place: Place, message: string) => never): unknown {
  const top: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [top];
  let key = '';
  /** Held back, since a bracket that is missing further on can be its cause. */
  let reportLoss: (() => never) | undefined;

  function put(value: unknown): void {
    const holder = open[open.length - 1];
    if (Array.isArray(holder)) holder.push(value);
    // An assignment would lose this one.
    else if (key === '__proto__')
      Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });
    else holder[key] = value;
  }
  function begin(holder: (typeof open)[number], place: Place): void {
    if (open.length > MAX_FILE_DEPTH) fail(place, `Brackets can be nested at most ${MAX_FILE_DEPTH} deep.`);
    put(holder);
    open.push(holder);
  }
  function checkDecoded(value: unknown, offset: number, length: number, place: Place, pathOf: () => Path): void {
    if (reportLoss || typeof value !== 'string' || !text.slice(offset, offset + length).includes(UNDECODED)) return;
    const message = `The text at ${fieldName(pathOf())} is not UTF-8 or UTF-16. Save the file as UTF-8.`;
    reportLoss = (): never => fail(place, message);
  }
  function twice(path: Path, place: Place): never {
    fail(place, `${fieldName(path)} is given twice, here and on line ${placeOfKey(text, path).line + 1}. Keep one.`);
  }

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => begin({}, { line, column }),
      onArrayBegin: (_offset, _length, line, column) => begin([], { line, column }),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty(name, offset, length, line, column, pathOf): void {
        if (name.length > MAX_NAME_LENGTH) fail({ line, column }, longName(name, fieldName(pathOf())));
        key = name;
        checkDecoded(name, offset, length, { line, column }, () => [...pathOf(), name]);
        if (!reportLoss && Object.hasOwn(open[open.length - 1], name))
          reportLoss = twice.bind(undefined, [...pathOf(), name], { line, column });
      },
      onLiteralValue(value, offset, length, line, column, pathOf): void {
        checkDecoded(value, offset, length, { line, column }, pathOf);
        put(value);
      },
      onError: (error, offset, length, line, column) =>
        fail({ line, column }, syntaxFault(text, { error, offset, length })),
    },
    JSONC_OPTIONS,
  );
  reportLoss?.();
  return top[0];
}
