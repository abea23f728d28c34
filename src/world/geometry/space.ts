import type { AnyScene } from '../../scene/index.ts';
import { MAX_MAGNITUDE } from '../../scene/limits.ts';
import type { Point } from '../../steer/index.ts';

/** Four times the most that rounding to an f32 moves a coordinate, as a share of it. */
const SKIN = 1 / (1 << 22);
/** Keeps the skin above zero at the origin. */
const LEAST_SCALE = 1e-3;
const SQUEEZE_SKINS = 6;
/** As a share of the radius. */
const MOST_SQUEEZE = 1 / 8;
/** In skins: the gap that a body needs from a wall, and the wider one that it is placed at. */
export const NEEDED_GAP = 0.5;
export const PLACED_GAP = 1.5;
/** The kernel's: the cosine below which two walls face each other. */
export const OPPOSED = -0.95;

export type AxisName = 'x' | 'y' | 'z';

/** A place, an offset or a direction in either dimension. It has a `z` only in 3D. */
export type Position = Point & { z?: number };

/** One axis of a world, in the f32 values that the kernel uses. */
export interface Axis {
  readonly size: number;
  /** The size if it wraps, else 0. */
  readonly period: number;
  readonly walled: boolean;
  /** The ends of the range that positions stay in, both included. */
  readonly least: number;
  readonly most: number;
}

export interface Space {
  readonly edges: AnyScene['edges'];
  readonly x: Axis;
  readonly y: Axis;
  /** In 2D it is flat: every coordinate on it is 0. */
  readonly z: Axis;
  readonly isSpatial: boolean;
  /** Those that it has, in the order of the kernel's fields: `Field.X + 2` is `Field.Z`, and so for each vector. */
  readonly axes: readonly AxisName[];
}

const FLAT: Axis = { size: 0, period: 0, walled: false, least: 0, most: 0 };

function floatBelow(value: number): number {
  const float = Float32Array.of(value);
  new Uint32Array(float.buffer)[0]--;
  return float[0];
}

function axisOf(edges: Space['edges'], length: number): Axis {
  const size = Math.fround(length);
  if (edges === 'open') return { size, period: 0, walled: false, least: -MAX_MAGNITUDE, most: MAX_MAGNITUDE };
  return { size, period: edges === 'wrap' ? size : 0, walled: edges === 'wall', least: 0, most: floatBelow(size) };
}

export function spaceOf({ edges, width, height, depth }: AnyScene): Space {
  const isSpatial = depth !== undefined;
  const z = isSpatial ? axisOf(edges, depth) : FLAT;
  const axes: AxisName[] = isSpatial ? ['x', 'y', 'z'] : ['x', 'y'];
  return { edges, x: axisOf(edges, width), y: axisOf(edges, height), z, isSpatial, axes };
}

export function positionOf({ isSpatial }: Space, x: number, y: number, z: number): Position {
  return isSpatial ? { x, y, z } : { x, y };
}

/** The axis for the centre of a body, which solid borders keep a radius away. */
export function inset(axis: Axis, radius: number): Axis {
  if (!axis.walled || radius === 0) return axis;
  const gap = Math.min(radius, axis.size / 2);
  return { ...axis, least: gap, most: Math.min(axis.size - gap, axis.most) };
}

/** Brings a coordinate into the world: round the other side if it wraps, else to the nearest end. */
export function confine(axis: Axis, coordinate: number): number {
  if (axis.period === 0) return Math.min(Math.max(coordinate, axis.least), axis.most);
  const rest = coordinate % axis.period;
  const wrapped = rest < 0 ? rest + axis.period : rest;
  // Rounding to an f32 can land on the far edge, which is the same place as 0.
  return Math.fround(wrapped) > axis.most ? 0 : wrapped + 0;
}

/** As `confine`, but only where the world wraps: walls and ends do not move it. */
export function wrapped(axis: Axis, coordinate: number): number {
  return axis.period === 0 ? coordinate : confine(axis, coordinate);
}

/** Of the offsets that lead to the same place, the one nearest `near`. */
export function nearestImage({ period }: Axis, offset: number, near: number): number {
  return period === 0 ? offset : offset - period * Math.round((offset - near) / period);
}

export function shortWay(axis: Axis, offset: number): number {
  return nearestImage(axis, offset, 0);
}

/** The offset that reaches the same place by setting out in the opposite direction. */
export function otherWay(axis: Axis, offset: number): number {
  const short = shortWay(axis, offset);
  return short > 0 ? short - axis.period : short + axis.period;
}

/** The kernel's `skinAt`: the gap that bodies near this point keep from walls, so that rounding never puts them inside. */
export function skinAt(space: Space, x: number, y: number, z = 0): number {
  const period = Math.max(space.x.period, space.y.period, space.z.period);
  return (Math.max(Math.abs(x), Math.abs(y), Math.abs(z), period) + LEAST_SCALE) * SKIN;
}

/** The kernel's `squeezeOf`: how much narrower a body is between two walls that are only its own width apart. */
export function squeezeOf(radius: number, skin: number): number {
  return Math.min(skin * SQUEEZE_SKINS, radius * MOST_SQUEEZE);
}

export function lengthOf(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

export function dotOf(a: Position, b: Position): number {
  return a.x * b.x + a.y * b.y + (a.z ?? 0) * (b.z ?? 0);
}

/** The short way, in a wrapped world. */
export function distanceBetween(space: Space, x: number, y: number, toX: number, toY: number): number {
  return lengthOf(shortWay(space.x, toX - x), shortWay(space.y, toY - y));
}

/** The same for an offset, in either dimension. */
export function shortLength(space: Space, dx: number, dy: number, dz: number): number {
  return lengthOf(shortWay(space.x, dx), shortWay(space.y, dy), shortWay(space.z, dz));
}
