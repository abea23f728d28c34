// The frame of a snapshot: its signature, version, length and checksum. docs/compatibility.md specifies it.
// Every version keeps this frame, so that any release can tell a newer snapshot from a damaged one.

import crc32 from 'crc/calculators/crc32';
import { mustBe, refuse } from '../../../scene/errors.ts';

/** The format that this release writes, and the newest that it reads. */
const SNAPSHOT_VERSION = 1;

const SIGNATURE = Array.from('TURNWISE', (letter) => letter.charCodeAt(0));
// Offsets of little-endian u32 values.
const VERSION_AT = 8;
const LENGTH_AT = 12;
const BODY_AT = 16;
/** The CRC-32 of zip, gzip and PNG. It misses no change within four neighbouring bytes. */
const CHECKSUM_BYTES = 4;
const MOST_BYTES = 0xffff_ffff;

const WANTED = 'a snapshot, as a Uint8Array or an ArrayBuffer';
const AS_BYTES = 'Snapshots are binary: store and read them as bytes, not as text.';

export function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

/** `problem` is a sentence, or the rest of one. */
export function refuseDamaged(problem: string): never {
  throw new Error(`This snapshot is damaged: ${problem}`);
}

/** A whole snapshot, whose body is the parts in order. */
export function frame(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const length = parts.reduce((sum, part) => sum + part.length, BODY_AT + CHECKSUM_BYTES);
  if (length > MOST_BYTES) refuse('The size of a snapshot', length, `at most ${MOST_BYTES} bytes`);
  const bytes = new Uint8Array(length);
  const view = viewOf(bytes);
  bytes.set(SIGNATURE);
  view.setUint32(VERSION_AT, SNAPSHOT_VERSION, true);
  view.setUint32(LENGTH_AT, length, true);
  let end = BODY_AT;
  for (const part of parts) {
    bytes.set(part, end);
    end += part.length;
  }
  view.setInt32(end, crc32(bytes.subarray(0, end)), true);
  return bytes;
}

/** By tag and not by class, so that bytes from another frame or a test runner's sandbox pass. */
function bytesOf(source: unknown): Uint8Array {
  const tag = Object.prototype.toString.call(source);
  if (tag === '[object Uint8Array]') return source as Uint8Array;
  if (typeof source === 'string') throw new Error(`${mustBe('bytes', source, WANTED)} ${AS_BYTES}`);
  if (tag !== '[object ArrayBuffer]') refuse('bytes', source, WANTED);
  // A buffer that has been transferred has no bytes, and takes no view.
  return (source as ArrayBuffer).byteLength > 0 ? new Uint8Array(source as ArrayBuffer) : new Uint8Array();
}

/** The body of a snapshot that is whole and not too new. */
export function unframe(source: unknown): Uint8Array {
  const bytes = bytesOf(source);
  if (SIGNATURE.some((byte, index) => index < bytes.length && bytes[index] !== byte)) {
    refuseDamaged(`it does not start with "TURNWISE", so it may be another kind of file. ${AS_BYTES}`);
  }
  if (bytes.length < BODY_AT + CHECKSUM_BYTES) refuseDamaged(`it is cut short, at ${bytes.length} bytes.`);
  const view = viewOf(bytes);
  const length = view.getUint32(LENGTH_AT, true);
  if (bytes.length < length) refuseDamaged(`it is cut short, at ${bytes.length} bytes of ${length}. ${AS_BYTES}`);
  if (bytes.length > length) {
    refuseDamaged(`it has ${bytes.length} bytes, not ${length}. ${AS_BYTES}`);
  }
  const end = length - CHECKSUM_BYTES;
  if (crc32(bytes.subarray(0, end)) !== view.getInt32(end, true)) refuseDamaged('some of its bytes have changed.');
  const version = view.getUint32(VERSION_AT, true);
  if (version > SNAPSHOT_VERSION) {
    throw new Error(
      `This snapshot has format ${version}, which needs a newer Turnwise. This one reads ${SNAPSHOT_VERSION}.`,
    );
  }
  if (version === 0) refuseDamaged('there is no format 0.');
  return bytes.subarray(BODY_AT, end);
}
