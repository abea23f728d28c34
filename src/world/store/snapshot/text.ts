// A snapshot's header as bytes: its length, then JSON in ASCII, which needs no TextEncoder. Some hosts have none.

import { ascii } from '@scure/base';
import { WORD_BYTES } from '../../kernel/memory.ts';
import { refuseDamaged, viewOf } from './frame.ts';

const SPACE = 0x20;
const LAST_ASCII = 0x7f;

function quote(text: string): string {
  return JSON.stringify(text).replace(/[^ -~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** JSON.stringify would lose the sign of -0 and turn Infinity, which a scene spells "unlimited", into null. */
function toJson(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (value === Infinity) return '"unlimited"';
  if (typeof value !== 'object' || value === null) return Object.is(value, -0) ? '-0' : String(value);
  if (Array.isArray(value)) return `[${value.map(toJson).join()}]`;
  const fields = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{${fields.map(([key, item]) => `${quote(key)}:${toJson(item)}`).join()}}`;
}

/** Padded with spaces, so that the columns after it can be viewed in place. */
export function writeText(header: object): Uint8Array {
  const text = toJson(header);
  const length = Math.ceil(text.length / WORD_BYTES) * WORD_BYTES;
  const bytes = new Uint8Array(WORD_BYTES + length).fill(SPACE);
  viewOf(bytes).setUint32(0, length, true);
  bytes.set(ascii.decode(text), WORD_BYTES);
  return bytes;
}

/** The value at the start of a body, not yet checked, and the bytes after it. */
export function readText(body: Uint8Array): { value: unknown; rest: Uint8Array } {
  const end = body.length < WORD_BYTES ? Infinity : WORD_BYTES + viewOf(body).getUint32(0, true);
  if (end > body.length) refuseDamaged('its header runs past its end.');
  const header = body.subarray(WORD_BYTES, end);
  if (header.some((byte) => byte > LAST_ASCII)) refuseDamaged('its header is not ASCII.');
  try {
    return { value: JSON.parse(ascii.encode(header)), rest: body.subarray(end) };
  } catch {
    return refuseDamaged('its header is not JSON.');
  }
}
