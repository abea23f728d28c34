import assert from 'node:assert';
import { inspect, isDeepStrictEqual } from 'node:util';
import type { World } from 'turnwise/world';
import { unpack } from '../snapshot/support.ts';

/** The path to the first value that differs, and the two values. */
function differenceOf(a, b): string {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b) return ` ${inspect(a)}, not ${inspect(b)}`;
  const key = Object.keys({ ...a, ...b }).find((each) => !isDeepStrictEqual(a[each], b[each]));
  return key === undefined ? ' in the order of its keys' : `.${key}${differenceOf(a[key], b[key])}`;
}

export function expectSameSnapshot(world: World, expected: Uint8Array, when: string): void {
  const bytes = world.snapshot();
  if (Buffer.compare(bytes, expected) === 0) return;
  assert.fail(`The snapshots differ ${when}: ${differenceOf(unpack(bytes), unpack(expected))}`);
}
