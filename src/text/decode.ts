const BYTE_ORDER_MARKS = /^\uFEFF+/;

function encodingOf([first, second]: Uint8Array): string {
  // With no mark, UTF-16 shows by the zero half of its first character, which in a scene or a table is ASCII.
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be';
  return 'utf-8';
}

function decodeBytes(bytes: Uint8Array): string {
  return new TextDecoder(encodingOf(bytes)).decode(bytes);
}

/** The text of a file in UTF-8 or UTF-16, without its byte order mark. Bytes that are neither become U+FFFD. */
export function decode(source: string | Uint8Array | ArrayBuffer): string {
  const text = typeof source === 'string' ? source : decodeBytes(new Uint8Array(source));
  return text.replace(BYTE_ORDER_MARKS, '');
}

const LEGACY = 'windows-1252';
/** The most bytes in a character of UTF-8. */
const LONGEST_CHARACTER = 4;

/** The text up to the first byte outside ASCII and, if enough follows to tell, the encoding that this byte shows. */
function asciiStart(bytes: Uint8Array): { text: string; encoding?: string } {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const end = text.search(/\P{ASCII}/u);
  if (end < 0) return { text };
  // UTF-8 can hold the replacement character itself, as the bytes EF BF BD.
  const isValid = text[end] !== '\ufffd' || (bytes[end] === 0xef && bytes[end + 1] === 0xbf && bytes[end + 2] === 0xbd);
  const canTell = isValid || bytes.length - end >= LONGEST_CHARACTER;
  return { text: text.slice(0, end), encoding: canTell ? (isValid ? 'utf-8' : LEGACY) : undefined };
}

/**
 * `decode` for a table that comes in pieces, of which the first has at least two bytes. If its first character outside
 * ASCII is not UTF-8, it is read as Windows-1252, in which Excel saves CSV. Names that differ then stay different.
 */
export function* decodePieces(pieces: Iterable<Uint8Array>): Generator<string> {
  let decoder: TextDecoder | undefined;
  let isFirst = true;
  /** Bytes that wait for their encoding to be known. */
  let held: Uint8Array = new Uint8Array(0);
  for (const piece of pieces) {
    if (isFirst && encodingOf(piece) !== 'utf-8') decoder = new TextDecoder(encodingOf(piece));
    isFirst = false;
    if (decoder) {
      yield decoder.decode(piece, { stream: true });
      continue;
    }
    const bytes = held.length > 0 ? Uint8Array.from([...held, ...piece]) : piece;
    const { text, encoding } = asciiStart(bytes);
    held = bytes.subarray(text.length);
    if (encoding) decoder = new TextDecoder(encoding);
    yield text + (decoder?.decode(held, { stream: true }) ?? '');
  }
  yield decoder ? decoder.decode() : new TextDecoder(LEGACY).decode(held);
}
