// Sizes the cells that a species is sorted into. shaders/search.ts says how they are searched.

import { FARTHEST, type Search } from '../emit/wgsl/context.ts';
import type { AnySpecies } from '../scene/index.ts';
import { MIN_POSITIVE } from '../scene/limits.ts';
import type { Space } from '../world/geometry/space.ts';

/** Cells along x in the height of one. A search reads a line of them as one run, so short ones cost it nothing. */
const CELLS_IN_HEIGHT = 4;
/** The agents in a square or cube as high as a cell. A crowd gets cells below its range only while they hold more. */
const USUAL_CROWD = 8;
/** The same for a search that widens, whose first circle is as high as a cell. */
const FIRST_CROWD = 4;
/** The most cells' heights in a range, so that a search has some hundreds of lines at most... */
const MOST_HEIGHTS = 8;
/** ...unless its searchers are fewer than this share of those seen. One hawk must not coarsen a flock's cells. */
const FEW_SEARCHERS = 1 / 32;
/** So few are quicker to go through than to search. */
const FEW_AGENTS = 16;

/** A search, and how many agents make it. */
export type Demand = Search & { readonly searchers: number };

export interface Grid {
  /** How many there are along each axis, before the grid repeats. */
  readonly cells: readonly number[];
  readonly cellsPerUnit: readonly number[];
}

function product(factors: readonly number[]): number {
  return factors.reduce((all, factor) => all * factor, 1);
}

function heightOf(space: Space, { start }: AnySpecies, count: number, searches: readonly Demand[]): number {
  const sizes = space.axes.map((axis) => space[axis].size);
  // An open world's size says only where agents start. In another, they may stay together or spread all over it.
  const spreadOf = (size: number, across: number): number =>
    space.edges === 'open' ? across : Math.sqrt(size * Math.min(across, size));
  const spread = start?.radius ? sizes.map((size) => spreadOf(size, 2 * start.radius)) : sizes;
  const holding = (agents: number): number => ((product(spread) * agents) / count) ** (1 / sizes.length);
  const limit = space.edges === 'open' ? FARTHEST : Math.max(...sizes);
  let [height, least] = [holding(USUAL_CROWD), MIN_POSITIVE];
  for (const {
    sight: { range },
    widens,
    searchers,
  } of searches) {
    height = Math.min(height, range, widens ? holding(FIRST_CROWD) : Infinity);
    if (widens || range >= limit) continue;
    // In a thin crowd the grid repeats, and each further cell that is searched brings candidates from far away.
    least = Math.max(least, Math.min(range / 2, holding(USUAL_CROWD)));
    if (searchers >= count * FEW_SEARCHERS) least = Math.max(least, range / MOST_HEIGHTS);
  }
  return Math.max(height, least);
}

/** `searches` are those that see the species. Its grid has at most `mostCells`. */
export function gridOf(
  space: Space,
  species: AnySpecies,
  count: number,
  searches: readonly Demand[],
  mostCells: number,
): Grid {
  const height = heightOf(space, species, Math.max(count, 1), searches);
  const sizes = space.axes.map((axis) => space[axis].size);
  const wanted = sizes.map((_, axis) => (axis === 0 ? height / CELLS_IN_HEIGHT : height));
  // The cells that would cover the world. An open one is given a square or a cube of them, as large as is allowed.
  const covering = wanted.map((cell, axis) =>
    Math.max(Math.floor(space.edges === 'open' ? (mostCells * height) / cell : sizes[axis] / cell), 1),
  );
  // Each axis takes its share of the repeats, from the shortest on: one that is down to a cell leaves more to the rest.
  const cells = [...covering];
  const shortestFirst = [...covering.keys()].sort((a, b) => covering[a] - covering[b]);
  for (const [place, axis] of shortestFirst.entries()) {
    const excess = Math.max(product(cells) / (count <= FEW_AGENTS ? 1 : mostCells), 1);
    cells[axis] = Math.max(Math.floor(covering[axis] / excess ** (1 / (cells.length - place))), 1);
  }
  // A wrapped world must be a whole number of repeats.
  const across = (axis: number): number => cells[axis] * Math.max(Math.floor(covering[axis] / cells[axis]), 1);
  return {
    cells,
    cellsPerUnit: wanted.map((cell, axis) => (space.edges === 'open' ? 1 / cell : across(axis) / sizes[axis])),
  };
}
