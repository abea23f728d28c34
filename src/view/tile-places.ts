import type { TileReport } from '../world/inspect/index.ts';
import type { Pixel, Projection } from './projection.ts';

/** The pixels where a map's low corner is drawn: in a wrapped world, one for each place where a part may show. */
export function mapCorners(
  { size, columns, rows }: TileReport,
  { scale, offsetX, offsetY, window }: Projection,
): Pixel[] {
  if (!window) return [[offsetX, offsetY]];
  const shifts = (start: number, period: number, length: number): number[] =>
    [-period, 0, period].filter((shift) => shift < start + period && shift + length > start);
  return shifts(window.x, window.width, columns * size).flatMap((x) =>
    shifts(window.y, window.height, rows * size).map((y): Pixel => [x * scale + offsetX, y * scale + offsetY]),
  );
}
