import { refuse } from '../scene/errors.ts';
import { MAX_LEGEND_ENTRIES } from '../scene/limits.ts';
import { USUAL_LAYER } from '../scene/tiles.ts';
import type { TileKind } from '../scene/types.ts';

const OPEN: TileKind = { speed: 1 };
const WALL: TileKind = {};

function keyOf({ speed = 0, layer = USUAL_LAYER, opaque = speed === 0 }: TileKind): string {
  return `${speed} ${opaque} ${layer}`;
}

/** Numbers the kinds of tile as they turn up. Open ground is 0 and a plain wall is 1, which need no entries. */
export class Legend {
  readonly entries: Record<number, TileKind> = {};
  readonly #numbers = new Map([OPEN, WALL].map((kind, number) => [keyOf(kind), number]));

  numberOf(kind: TileKind): number {
    const known = this.#numbers.get(keyOf(kind));
    if (known !== undefined) return known;
    const number = this.#numbers.size;
    if (number - 1 > MAX_LEGEND_ENTRIES)
      refuse('The number of kinds of tile', number - 1, `at most ${MAX_LEGEND_ENTRIES}`);
    this.#numbers.set(keyOf(kind), number);
    this.entries[number] = kind;
    return number;
  }
}
