// The colours of tiles and obstacles. The hue says which layer one is in, and the strength how much it stops.

import { USUAL_LAYER } from '../scene/tiles.ts';
import type { Rgba } from './color.ts';

/** A tile's type, or an obstacle. */
export type Ground = { readonly speed?: number; readonly layer?: string; readonly opaque?: boolean };
export type ChosenColors = { wall?: Rgba; slow?: Rgba; layers?: ReadonlyMap<string, Rgba> };

const rgba = (red: number, green: number, blue: number, alpha: number): Rgba => [
  red / 255,
  green / 255,
  blue / 255,
  alpha,
];

// All are translucent middle tones, so that they suit a light background as well as a dark one.
const WALL_COLOR = rgba(112, 134, 176, 0.4);
/** Blue comes first, as the commonest layer is water. */
const LAYER_COLORS = [
  rgba(20, 140, 255, 0.7),
  rgba(40, 176, 96, 0.7),
  rgba(240, 80, 64, 0.7),
  rgba(168, 104, 240, 0.7),
  rgba(0, 184, 184, 0.7),
  rgba(232, 88, 176, 0.7),
];
const SLOW_COLOR = rgba(190, 125, 45, 0.6);
/** The share of its colour's alpha that is left to a wall that blocks no sight, and to ground that hardly slows. */
const FAINTEST = { wall: 0.5, slow: 0.25 };
const CLEAR: Rgba = [0, 0, 0, 0];

/** A layer keeps its colour while others come and go. */
export class GroundColors {
  /** A clear colour for walls leaves all of the ground to the user. */
  readonly shows: boolean;
  readonly #wall: Rgba;
  readonly #slow: Rgba;
  readonly #layers: Map<string, Rgba>;
  #taken = 0;

  constructor({ wall = WALL_COLOR, slow = SLOW_COLOR, layers }: ChosenColors = {}) {
    this.shows = wall[3] > 0;
    this.#wall = wall;
    this.#slow = slow;
    this.#layers = new Map(layers);
  }

  of({ speed = 0, layer = USUAL_LAYER, opaque = speed === 0 }: Ground): Rgba {
    if (speed === 1 && !opaque) return CLEAR;
    const [red, green, blue, alpha] = this.#hueOf(layer, speed);
    const solidShare = opaque ? 1 : FAINTEST.wall;
    // Slow ground stays fainter than a wall of its layer.
    const slowShare = FAINTEST.slow + (1 - FAINTEST.slow) * (1 - speed);
    const share = speed === 0 ? solidShare : slowShare * (layer === USUAL_LAYER ? 1 : solidShare);
    return [red, green, blue, alpha * share];
  }

  #hueOf(layer: string, speed: number): Rgba {
    if (layer === USUAL_LAYER && speed > 0) return this.#slow;
    if (layer === USUAL_LAYER) return this.#layers.get(layer) ?? this.#wall;
    const color = this.#layers.get(layer) ?? LAYER_COLORS[this.#taken++ % LAYER_COLORS.length];
    this.#layers.set(layer, color);
    return color;
  }
}
