// Moves one body among obstacles. It starts clear of every wall and ends clear of every wall, at any speed: the move
// is swept, and one whose rounded result would not be clear is not made.

import { Scratch, scratch, world } from '../core/context';
import { Edges } from '../core/layout';
import { castDisc, clearance, normalX, normalY, skinAt } from '../core/walls';

/** Enough to follow a wall into a corner and round a curve. Whatever motion is left after them is dropped. */
const MOST_SLIDES: i32 = 4;
/** In skins. Rounding moves a point by at most 0.36, so one that ends this clear of a wall has not crossed it. */
const LEAST_GAP: f64 = 0.4;
/** In skins. Rounding wears the gap down during a long slide; below this it is topped up. */
const WORN_GAP: f64 = 0.6;

export class Slide {
  /** How far it went, across wrapped edges too. */
  dx: f64;
  dy: f64;
  /** Where it ended. */
  x: f32;
  y: f32;
  /** Whether a wall changed the move. */
  touched: bool;
}

function settle(coordinate: f64, period: f32, least: f32, most: f32): f32 {
  if (world.edges !== Edges.Wrap) return min(max(f32(coordinate), least), most);
  const wrapped = f32(coordinate - floor(coordinate / period) * period);
  return wrapped >= least && wrapped <= most ? wrapped : 0;
}

// @inline
function endAt(x: f32, y: f32, dx: f64, dy: f64, touched: bool): Slide {
  const end = scratch<Slide>(Scratch.Slide);
  end.dx = dx;
  end.dy = dy;
  end.x = settle(f64(x) + dx, world.periodX, world.minX, world.maxX);
  end.y = settle(f64(y) + dy, world.periodY, world.minY, world.maxY);
  end.touched = touched;
  return end;
}

/** The part of a move along one axis that stays on an open plane. Its ends are no walls, so no sweep meets them. */
function onPlane(from: f32, move: f64): f64 {
  if (world.edges !== Edges.Open) return move;
  return min(max(move, f64(world.minX) - from), f64(world.maxX) - from);
}

export function slide(x: f32, y: f32, askedX: f64, askedY: f64, radius: f64): Slide {
  const wantedX = onPlane(x, askedX);
  const wantedY = onPlane(y, askedY);
  const isCut = wantedX !== askedX || wantedY !== askedY;
  const length = abs(wantedX) + abs(wantedY);
  const skin = skinAt(x, y);
  const wide = radius + 2 * (length + skin);
  // Looking round the start is quicker than casting, unless the move is long.
  if (length === 0 || (length <= 2 * radius && clearance(x, y, wide, 0, 0) >= wide)) {
    return endAt(x, y, wantedX, wantedY, isCut);
  }

  let dx: f64 = 0;
  let dy: f64 = 0;
  let legX = wantedX;
  let legY = wantedY;
  let left: f64 = 1;
  let touched = isCut;
  for (let slides = 0; slides < MOST_SLIDES; slides++) {
    const share = castDisc(f64(x) + dx, f64(y) + dy, legX, legY, radius + skin);
    dx += legX * share;
    dy += legY * share;
    if (share === 1) break;
    touched = true;
    // Projecting the first motion, not the last, stops a body from rocking in a wedge.
    left *= 1 - share;
    const into = min(wantedX * normalX + wantedY * normalY, 0);
    if (into === 0) break;
    legX = (wantedX - into * normalX) * left;
    legY = (wantedY - into * normalY) * left;
  }

  const endSkin = skinAt(f64(x) + dx, f64(y) + dy);
  const worn = radius + endSkin * WORN_GAP;
  const gap = clearance(f64(x) + dx, f64(y) + dy, radius + endSkin, 0, 0);
  if (gap < worn) {
    const outX = normalX * (radius + endSkin - gap);
    const outY = normalY * (radius + endSkin - gap);
    const share = castDisc(f64(x) + dx, f64(y) + dy, outX, outY, radius + endSkin / 8);
    dx += outX * share;
    dy += outY * share;
  }
  const end = endAt(x, y, dx, dy, touched);

  const least = radius + endSkin * LEAST_GAP;
  const isClear = gap >= radius + endSkin && onPlane(x, dx) === dx && onPlane(y, dy) === dy;
  return isClear || clearance(end.x, end.y, least, 0, 0) >= least ? end : endAt(x, y, 0, 0, true);
}
