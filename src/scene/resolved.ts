// A scene after checking: defaults filled in, angles in radians, Infinity for "no limit".
import type { Combine, CustomName, Disc, Edges, Falloff, Json, Pick, Point, Rect } from './types.ts';

/** A checked scene: defaults filled in, angles in radians, and Infinity for no limit. */
export interface ResolvedScene {
  readonly version: number;
  readonly width: number;
  readonly height: number;
  readonly edges: Edges;
  readonly dt: number;
  readonly seed: number;
  readonly obstacles: readonly ResolvedObstacle[];
  /** Any text can be a name, "constructor" too, so look one up with `Object.hasOwn`. */
  readonly species: Readonly<Record<string, ResolvedSpecies>>;
}

/** A polygon keeps its order and its winding, and has no closing point. Three points in a row may be collinear. */
export type ResolvedObstacle = Readonly<
  ({ shape: 'circle' } & Disc) | ({ shape: 'rect' } & Rect) | { shape: 'polygon'; points: readonly Readonly<Point>[] }
>;

/** A full width or a deviation, in radians. */
export type ResolvedNoise = Readonly<{ uniform: number } | { normal: number }>;

/** A species of a `ResolvedScene`. */
export interface ResolvedSpecies {
  readonly count: number;
  readonly start?: Readonly<Disc>;
  readonly agents: readonly Readonly<{
    x: number;
    y: number;
    heading?: number;
    intensity?: number;
    speed?: number;
    turnRate?: number;
  }>[];
  readonly speed: number;
  readonly minSpeed: number;
  readonly acceleration: number;
  readonly turnRate: number;
  readonly turnAcceleration: number;
  readonly ease: number;
  readonly noise?: ResolvedNoise;
  readonly range: number;
  readonly fov: number;
  readonly occlusion: boolean;
  readonly memory: number;
  readonly fade: number;
  readonly radius: number;
  readonly solid: boolean;
  readonly steer: readonly ResolvedRule[];
}

/** What every checked rule that senses agents has. */
interface ResolvedSight {
  readonly weight: number;
  readonly of: readonly string[];
  /** Absent when it is the species'. */
  readonly range?: number;
  /** Absent when it is the species'. */
  readonly fov?: number;
  /** Absent when it is the species'. */
  readonly occlusion?: boolean;
  /** Absent when it is the species'. */
  readonly memory?: number;
  /** Absent when it is the species'. */
  readonly fade?: number;
}

/** A checked rule of the user's own. */
export interface ResolvedCustomRule extends Omit<ResolvedSight, 'of'> {
  readonly rule: CustomName;
  /** Absent when it sees nobody. */
  readonly of?: readonly string[];
  readonly minRange: number;
  readonly nearest?: number;
  readonly params?: { readonly [key: string]: Json };
}

/** A checked `attract`, `repel` or `align`. */
export interface ResolvedSensingRule extends ResolvedSight {
  readonly rule: 'attract' | 'repel' | 'align';
  readonly minRange: number;
  readonly falloff: Falloff;
  readonly pick: Pick;
  readonly combine: Combine;
  readonly sample?: number;
  readonly nearest?: number;
  readonly focus?: number;
}

/** A rule of a `ResolvedScene`. */
export type ResolvedRule = Readonly<
  | ResolvedSensingRule
  | { rule: 'keep'; weight: number }
  | { rule: 'head'; weight: number; heading: number }
  | { rule: 'sum' | 'unit' | 'first'; weight: number; rules: readonly ResolvedRule[] }
  | (ResolvedSight & { rule: 'flock'; spacing: number; nearest?: number })
  | (ResolvedSight & { rule: 'chase'; reach?: number })
  | (ResolvedSight & { rule: 'evade' })
  | { rule: 'goTo'; weight: number; x?: number; y?: number; within: number }
  | { rule: 'avoid'; weight: number; lookAhead: number }
  | { rule: 'wander'; weight: number; rate: number; period: number }
  | { rule: 'follow'; weight: number; path: readonly Readonly<Point>[]; closed: boolean; reach: number }
  | { rule: 'escort'; weight: number; of: readonly string[]; slots: readonly Readonly<Point>[] }
  | { rule: 'flow'; weight: number; field: readonly (readonly (Readonly<Point> | number)[])[]; area?: Readonly<Rect> }
  | ResolvedCustomRule
>;
