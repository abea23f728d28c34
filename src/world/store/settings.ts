// A world's settings and a species' motion, as the numbers that the kernel and the GPU's shaders both take.

import { decayedShare } from '../../math/decay.ts';
import type { AnyScene, AnySpecies } from '../../scene/index.ts';
import { DRIFT_CREEP } from '../geometry/drift.ts';
import { Edges, Noise, OnWall } from '../kernel/generated.ts';

const WORD_RANGE = 0x1_0000_0000;
/** Ids are u32, and the kernel keeps the last value to mean nobody. */
export const MAX_ID = WORD_RANGE - 2;
const EDGES = { wrap: Edges.Wrap, wall: Edges.Wall, open: Edges.Open };
/** In steps. A shorter drift makes no other difference, and could round to 0 as an f32. */
const LEAST_DRIFT = 1e-9;
const ON_WALL = { slide: OnWall.Slide, stop: OnWall.Stop, bounce: OnWall.Bounce };

/** Fields of the kernel's `Species`, which says what each means. */
type MotionSetting =
  | ('speed' | 'minSpeed' | 'acceleration' | 'turnRate' | 'turnAcceleration' | 'closing' | 'noise' | 'noiseSize')
  | ('onWall' | 'drift' | 'driftClosing' | 'driftCreep' | 'movesByForce' | 'drag');

export function worldSettings({ dt, edges, seed }: AnyScene): Record<'dt' | 'edges' | 'seedLow' | 'seedHigh', number> {
  return { dt, edges: EDGES[edges], seedLow: seed >>> 0, seedHigh: Math.floor(seed / WORD_RANGE) };
}

function noiseOf({ noise }: AnySpecies): { noise: number; noiseSize: number } {
  if (!noise) return { noise: Noise.None, noiseSize: 0 };
  return 'uniform' in noise
    ? { noise: Noise.Uniform, noiseSize: noise.uniform }
    : { noise: Noise.Normal, noiseSize: noise.normal };
}

export function motionSettings(species: AnySpecies, dt: number): Record<MotionSetting, number> {
  const { speed, minSpeed, acceleration, turnRate, turnAcceleration, ease, drag = 0, onWall = 'slide' } = species;
  const drift = species.drift ? Math.max(species.drift, dt * LEAST_DRIFT) : 0;
  return {
    ...{ speed, minSpeed, acceleration, turnRate, turnAcceleration, drag, ...noiseOf(species) },
    ...{ drift, driftClosing: decayedShare(dt / drift), driftCreep: DRIFT_CREEP },
    closing: Math.min(1, dt / ease),
    onWall: ON_WALL[onWall],
    movesByForce: Number(species.motion === 'force'),
  };
}
