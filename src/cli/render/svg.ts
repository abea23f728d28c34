import { DEFAULT_BACKGROUND } from '../../view/color.ts';
import type { Pixel, Size } from '../../view/projection.ts';

/** A shape to draw: the attributes that paint it, and its path data. */
export type Mark = [paint: string, path: string];

/**
 * Marks of one paint share an element, which keeps the file small and quick to draw. Only this many are sorted
 * together, so that no colour lies on top throughout a dense crowd.
 */
const BATCH = 1000;
/** Each piece of a file costs a call to the system, so a piece holds many elements. */
const PIECE_CHARACTERS = 65_536;

function short(pixels: number): number {
  return Math.round(pixels * 10) / 10;
}

export function line([fromX, fromY]: Pixel, [toX, toY]: Pixel): string {
  return `M${short(fromX)} ${short(fromY)} ${short(toX)} ${short(toY)}`;
}

function pointsOf(corners: readonly Pixel[]): string {
  return corners.map(([x, y]) => `${short(x)} ${short(y)}`).join(' ');
}

export function polygon(corners: readonly Pixel[]): string {
  return `M${pointsOf(corners)}z`;
}

/** It runs clockwise. */
export function disc([x, y]: Pixel, radius: number): string {
  const r = short(radius);
  return `M${short(x - r)} ${short(y)}a${r} ${r} 0 0 1 ${2 * r} 0 ${r} ${r} 0 0 1 ${-2 * r} 0z`;
}

export function polygonElement(corners: readonly Pixel[], color: string): string {
  return `<polygon points="${pointsOf(corners)}" fill="${color}"/>\n`;
}

export function circleElement([x, y]: Pixel, radius: number, color: string): string {
  return `<circle cx="${short(x)}" cy="${short(y)}" r="${short(radius)}" fill="${color}"/>\n`;
}

/** The elements that draw `marks`, a batch at a time. */
export function* elementsOf(marks: Iterable<Mark>): Generator<string> {
  const paths = new Map<string, string>();
  const batch = (): string => Array.from(paths, ([paint, path]) => `<path ${paint} d="${path}"/>\n`).join('');
  let count = 0;
  for (const [paint, path] of marks) {
    paths.set(paint, (paths.get(paint) ?? '') + path);
    if (++count % BATCH !== 0) continue;
    yield batch();
    paths.clear();
  }
  yield batch();
}

/** The text of an SVG file, in pieces. */
export function* svgFile({ width, height }: Size, elements: Iterable<string>): Generator<string> {
  yield `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" fill="none">\n`;
  yield `<rect width="${width}" height="${height}" fill="${DEFAULT_BACKGROUND}"/>\n`;
  let piece = '';
  for (const element of elements) {
    piece += element;
    if (piece.length < PIECE_CHARACTERS) continue;
    yield piece;
    piece = '';
  }
  yield `${piece}</svg>\n`;
}
