import { runnerOf } from '../api/runner-of.ts';
import { lengthOf } from '../geometry/space.ts';
import { Field } from '../kernel/generated.ts';
import { type Glide, glideColumns } from '../store/glide.ts';
import type { World } from '../types.ts';

/** A world of either dimension. */
export type AnyWorld = Pick<World, 'advance'>;

const ABSENT = new Float32Array(0);

/** A species' places and motion, which in 2D are enough to do what `pose` does. The other dimension's columns are empty. */
interface Motion {
  count: number;
  id: Uint32Array;
  x: Float32Array;
  y: Float32Array;
  z: Float32Array;
  hx: Float32Array;
  hy: Float32Array;
  hz: Float32Array;
  vx: Float32Array;
  vy: Float32Array;
  vz: Float32Array;
  /** In 2D, the last step's change of heading. */
  turn: Float32Array;
  glide: Glide<Float32Array>;
  /** Undefined while every agent's is 1. */
  intensity: Float32Array | undefined;
  /** The agents' own speeds. Undefined while every one's is its species'. */
  speed: Float32Array | undefined;
  /** The share of the last step to hold back, from 0 to 1. */
  lag: number;
}

export function motionOf(world: AnyWorld, species: string): Motion {
  const { registry, clock } = runnerOf(world);
  const { table } = registry.home(species).population;
  const ifAny = (field: number): Float32Array => (table.has(field) ? table.floats(field) : ABSENT);
  return {
    count: table.count,
    id: table.words(Field.Id),
    x: table.floats(Field.X),
    y: table.floats(Field.Y),
    z: ifAny(Field.Z),
    hx: table.floats(Field.Hx),
    hy: table.floats(Field.Hy),
    hz: ifAny(Field.Hz),
    vx: table.floats(Field.Vx),
    vy: table.floats(Field.Vy),
    vz: ifAny(Field.Vz),
    turn: ifAny(Field.Turn),
    glide: glideColumns(table),
    intensity: table.has(Field.Intensity) ? table.floats(Field.Intensity) : undefined,
    speed: table.has(Field.Speed) ? table.floats(Field.Speed) : undefined,
    lag: clock.lag,
  };
}

/** The mean of a species' actual speeds in the last step, or 0 if it has no agents. */
export function meanSpeedOf(world: AnyWorld, species: string): number {
  const { count, vx, vy, vz } = motionOf(world, species);
  let total = 0;
  for (let row = 0; row < count; row++) total += lengthOf(vx[row], vy[row], vz === ABSENT ? 0 : vz[row]);
  return count && total / count;
}
