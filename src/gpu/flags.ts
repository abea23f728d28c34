// The specification's flags. Node has no globals for them, and TypeScript's DOM types lack them.

export const Usage = {
  MapRead: 0x1,
  CopyFrom: 0x4,
  CopyTo: 0x8,
  Vertex: 0x20,
  Uniform: 0x40,
  Storage: 0x80,
  Indirect: 0x100,
} as const;
export const MAP_READ = 0x1;
export const COMPUTE_STAGE = 0x4;
