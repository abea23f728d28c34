import { getLocation, type ParseError, printParseErrorCode } from 'jsonc-parser';
import { refuse } from '../scene/errors.ts';
import { resolveScene, type Scene } from '../scene/index.ts';
import { MAX_FILE_BYTES } from '../scene/limits.ts';
import { decode } from './decode.ts';
import { type Fault, fieldName, offsetOf, type Path, position, readJson } from './json.ts';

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

function causeOfSymbol(symbol: string): string {
  if (/^['‘’“”„]/.test(symbol)) return 'Names and text need straight double quotes (")';
  if (symbol.startsWith('```')) return 'This is a Markdown fence; remove the lines that start with ```';
  if (/^(?:NaN|Infinity)$/.test(symbol)) return 'JSON has no NaN or Infinity; leave the field out for its default';
  if (symbol.startsWith('#')) return 'A comment starts with //';
  if (/^[\s\u200b]/.test(symbol)) return 'This is an unusual space character; type a plain space in its place';
  if (/^(?:deg|°)/.test(symbol)) return 'Degrees need double quotes, as in "270deg"';
  if (/^[+.−]/.test(symbol)) return 'A number is written as 5, -5 or 0.5';
  return 'Expected a number, true, false, or a name or text in double quotes';
}

function syntaxFault(text: string, { error, offset, length }: ParseError): Fault {
  const token = text.slice(offset, offset + Math.min(length, MAX_SHOWN_CHARACTERS)).split(LINE_END)[0];
  const path = getLocation(text, offset).path.filter((key) => key !== '');
  const hasDecimalComma = /\d,$/.test(text.slice(Math.max(offset - 2, 0), offset)) && /^\d/.test(token);
  const cause = hasDecimalComma
    ? 'A number takes a decimal point and no commas'
    : (CAUSES[printParseErrorCode(error)] ?? causeOfSymbol(token));
  const found = token === '' ? 'the end of the file' : token.replace(/\p{C}|[^\S ]/gu, codePoint);
  return { offset, message: `${cause}; found ${found}${path.length > 0 ? ` near ${fieldName(path)}` : ''}.` };
}

function codePoint(character: string): string {
  return `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;
}

/**
 * Reads and checks a scene file: JSON in UTF-8 or UTF-16, with comments and trailing commas allowed.
 * An error's message starts `name:line:column:`.
 */
export function parseScene(source: string | Uint8Array | ArrayBuffer, name = 'scene'): Scene {
  if (typeof source !== 'string' && !(source instanceof Uint8Array) && !(source instanceof ArrayBuffer)) {
    refuse('source', source, 'text, a Uint8Array or an ArrayBuffer');
  }
  if (typeof name !== 'string') refuse('name', name, 'text');
  const [size, unit] = typeof source === 'string' ? [source.length, 'characters'] : [source.byteLength, 'bytes'];
  if (size > MAX_FILE_BYTES) {
    throw new Error(`${name}:1:1: A scene file can have at most ${MAX_FILE_BYTES} ${unit}; this one has more.`);
  }
  // A buffer that has been handed to another thread has no size, and cannot be read.
  const text = size === 0 ? '' : decode(source);
  function fail({ offset, message }: Fault): never {
    const { line, column } = position(text, offset);
    throw new Error(`${name}:${line}:${column}: ${message}`);
  }

  if (text.trim() === '') fail({ offset: 0, message: 'The file is empty. The smallest scene is {}.' });
  if (text.startsWith('TURNWISE'))
    fail({ offset: 0, message: 'This is a snapshot, not a scene: restoreWorld opens it.' });
  if (text.includes('\0')) fail({ offset: 0, message: 'This is not UTF-8 or UTF-16 text. Save the scene as UTF-8.' });
  const reading = readJson(text);
  if ('syntax' in reading) fail(syntaxFault(text, reading.syntax));
  if ('fault' in reading) fail(reading.fault);
  try {
    resolveScene(reading.value);
  } catch (error) {
    const { path = [], message } = error as Error & { path?: Path };
    fail({ offset: offsetOf(text, path), message });
  }
  return reading.value as Scene;
}
