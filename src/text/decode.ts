/** The replacement character. Names that differ only where they have it would read as one. */
export const UNDECODED = '\uFFFD';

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

/** The text of a file in UTF-8 or UTF-16, without its byte order mark. Bytes that are neither become `UNDECODED`. */
export function decode(source: string | Uint8Array | ArrayBuffer): string {
  const text = typeof source === 'string' ? source : decodeBytes(new Uint8Array(source));
  return text.replace(BYTE_ORDER_MARKS, '');
}

/** `decode` for a file that comes in pieces, of which the first has at least two bytes. */
export function* decodePieces(pieces: Iterable<Uint8Array>): Generator<string> {
  let decoder: TextDecoder | undefined;
  for (const piece of pieces) {
    decoder ??= new TextDecoder(encodingOf(piece));
    yield decoder.decode(piece, { stream: true });
  }
  yield decoder?.decode() ?? '';
}
