// A map as pictures with a pixel for each tile, so the time to draw it does not grow with what is on it.

import type { TileReport } from '../world/inspect/index.ts';
import type { GroundColors } from './ground-colors.ts';
import type { Projection } from './projection.ts';
import type { Patch, Renderer } from './renderer.ts';
import { mapCorners } from './tile-places.ts';

/** Tiles along the side of one picture. An edit paints one afresh, and a frame draws each that shows. */
const PAGE = 256;

/** The pixels from `low` to `high` that a page shows in, and the same stretch in its own tiles. */
type Span = { page: number; low: number; high: number; from: number; to: number };

/** Along one axis. Pages meet at whole pixels, or their soft edges would show as a seam. */
function spansOf(corner: number, tilePixels: number, tiles: number, start: number, end: number): Span[] {
  const spans: Span[] = [];
  for (let first = 0; first < tiles; first += PAGE) {
    const edge = corner + first * tilePixels;
    const low = Math.max(start, Math.round(edge));
    const high = Math.min(end, Math.round(corner + Math.min(first + PAGE, tiles) * tilePixels));
    const [from, to] = [low, high].map((pixel) => (pixel - edge) / tilePixels);
    if (low < high) spans.push({ page: first / PAGE, low, high, from, to });
  }
  return spans;
}

export class TilePages {
  readonly #colors: GroundColors;
  /** Painted when they first show. */
  readonly #pages = new Map<number, ImageData>();
  #map: TileReport | undefined;
  #revision = 0;
  /** For each type of tile, the four bytes of its pixel. */
  #pixels = new Uint32Array(0);

  constructor(colors: GroundColors) {
    this.#colors = colors;
  }

  draw(renderer: Renderer, map: TileReport | undefined, projection: Projection): void {
    this.#follow(map);
    renderer.patch(map ? this.#patchesOf(map, projection) : []);
  }

  #patchesOf(map: TileReport, projection: Projection): Patch[] {
    const { area, scale } = projection;
    return mapCorners(map, projection).flatMap(([left, top]) => {
      const across = spansOf(left, map.size * scale, map.columns, area.x, area.x + area.width);
      const down = spansOf(top, map.size * scale, map.rows, area.y, area.y + area.height);
      return down.flatMap((y) =>
        across.map((x) => ({
          image: this.#pageAt(map, x.page, y.page),
          from: { x: x.from, y: y.from, width: x.to - x.from, height: y.to - y.from },
          to: { x: x.low, y: y.low, width: x.high - x.low, height: y.high - y.low },
        })),
      );
    });
  }

  /** Drops the pages that are out of date. */
  #follow(map: TileReport | undefined): void {
    if (map !== this.#map) {
      const bytes = Uint8ClampedArray.from(map?.types.flatMap((type) => this.#colors.of(type)) ?? [], (c) => c * 255);
      this.#pixels = new Uint32Array(bytes.buffer);
    }
    const changed = map === this.#map ? map?.changedSince(this.#revision) : undefined;
    this.#map = map;
    this.#revision = map?.revision ?? 0;
    if (!map || !changed) this.#pages.clear();
    else
      for (const cell of changed)
        this.#pages.delete(keyOf(Math.floor((cell % map.columns) / PAGE), Math.floor(cell / map.columns / PAGE), map));
  }

  #pageAt(map: TileReport, x: number, y: number): ImageData {
    const known = this.#pages.get(keyOf(x, y, map));
    if (known) return known;
    const { cells, columns, rows } = map;
    const page = new ImageData(Math.min(PAGE, columns - x * PAGE), Math.min(PAGE, rows - y * PAGE));
    const { width, height } = page;
    const [pixels, painted] = [this.#pixels, new Uint32Array(page.data.buffer)];
    for (let row = 0; row < height; row++) {
      const first = (y * PAGE + row) * columns + x * PAGE;
      for (let column = 0; column < width; column++) painted[row * width + column] = pixels[cells[first + column]];
    }
    this.#pages.set(keyOf(x, y, map), page);
    return page;
  }
}

function keyOf(x: number, y: number, { columns }: TileReport): number {
  return y * columns + x;
}
