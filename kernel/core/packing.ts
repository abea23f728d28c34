// Left-packing: tables that bring some lanes of a vector to its front, so that a list is filled with no branches.
// A set of lanes has a bit for each.

const PACKINGS: usize = memory.data(16 * 16, 16);
const LANE_OFFSETS: usize = memory.data(16 * 16, 16);

export function preparePackings(): void {
  for (let lanes = 0; lanes < 16; lanes++) {
    for (let rest = lanes, to = usize(lanes << 4); rest; rest &= rest - 1, to += 4) {
      store<u32>(to, 0x03020100 + 0x04040404 * ctz(rest), PACKINGS);
      store<u32>(to, ctz(rest) << 2, LANE_OFFSETS);
    }
  }
}

/** The swizzle that packs a set of lanes. */
// @inline
export function packingOf(lanes: i32): v128 {
  return v128.load(usize(lanes << 4), PACKINGS);
}

/** The offsets of those lanes in bytes, packed. */
// @inline
export function packedOffsetsOf(lanes: i32): v128 {
  return v128.load(usize(lanes << 4), LANE_OFFSETS);
}
