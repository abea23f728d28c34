// A world's species as frames.

import type { AnyScene } from '../scene/index.ts';
import { motionOf } from '../world/inspect/index.ts';
import type { Periods } from './columns.ts';
import type { EitherWorld } from './species.ts';

type Column = ArrayLike<number>;

/** Every column has `count` rows. */
export type WorldFrame = Record<'id' | 'x' | 'y' | 'hx' | 'hy', Column> &
  Partial<Record<'z' | 'hz' | 'vx' | 'vy' | 'vz', Column>> & {
    count: number;
    traits?: Readonly<Record<string, Column>>;
  };

const PLANAR_COLUMNS = ['id', 'x', 'y', 'hx', 'hy', 'vx', 'vy'] as const;
const SPATIAL_COLUMNS = [...PLANAR_COLUMNS, 'z', 'hz', 'vz'] as const;

export function wrapOf(scene: AnyScene): Periods {
  if (scene.edges !== 'wrap') return undefined;
  const { width, height } = scene;
  return 'depth' in scene ? { width, height, depth: scene.depth } : { width, height };
}

/** Views that hold until the world next changes. */
export function frameOf(world: EitherWorld, species: string): WorldFrame {
  const { vx, vy, vz } = motionOf(world, species);
  return { ...world.columns(species), vx, vy, vz: 'depth' in world.scene ? vz : undefined };
}

/** Several species as one crowd, with the columns that all of them have. */
export function joinFrames(scene: AnyScene, parts: readonly WorldFrame[]): WorldFrame {
  if (parts.length === 1) return parts[0];
  const count = parts.reduce((sum, part) => sum + part.count, 0);
  const join = (columnOf: (part: WorldFrame) => Column | undefined): Float64Array => {
    const joined = new Float64Array(count);
    let start = 0;
    for (const part of parts) {
      joined.set(columnOf(part) as Column, start);
      start += part.count;
    }
    return joined;
  };
  const columns = ('depth' in scene ? SPATIAL_COLUMNS : PLANAR_COLUMNS)
    .filter((name) => parts.every((part) => part[name]))
    .map((name) => [name, join((part) => part[name])]);
  const traits = Object.keys(parts[0]?.traits ?? {})
    .filter((name) => parts.every((part) => Object.hasOwn(part.traits ?? {}, name)))
    .map((name) => [name, join((part) => part.traits?.[name])]);
  return { ...Object.fromEntries(columns), count, traits: Object.fromEntries(traits) };
}
