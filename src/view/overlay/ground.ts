// The parts of the overlay that have a size in the world: cones, turning circles, the trail, and marks on others.

import { FULL_TURN } from '../../steer/angle.ts';
import type { Point } from '../../steer/index.ts';
import { shortestOffset } from '../../steer/space.ts';
import { clamp } from '../projection.ts';
import type { Diagram, Mark, Sight } from './diagram.ts';
import type { Context, Screen } from './screen.ts';
import { type Footprint, TRAIL_STEPS } from './trail.ts';

// Middle tones, which show on light and on dark.
const NEUTRAL = '#7f8ca6';
const SEEN = '#12a5b8';
const BLOCKED = '#e0507a';
const AVOIDED = '#b35fe0';
const TRAIL = '#d98a1f';
const CONE_ALPHA = 0.13;
/** Lines of sight that trace the shadows of walls, in a full turn. */
const RAYS = 360;
/** With more than this many seen, a line to each would be a blot. */
const MOST_LINES = 12;
/** Screen units. Dashing a larger circle takes long, and so does drawing one that is far larger still. */
const LARGEST_DASHED = 4000;
const LEAST_MARK = 2.5;
const USUAL_MARK = 8;
/** A mark's radius, as a share of the gap between those marked. */
const MARK_OF_GAP = 0.36;

function stroke(context: Context, path: Path2D, color: string, width: number, dash: number[] = []): void {
  context.strokeStyle = color;
  context.lineWidth = width;
  context.setLineDash(dash);
  context.stroke(path);
}

function outlineOf(sight: Sight, range: number, heading: number, cast: Diagram['cast']): Path2D {
  const { minRange, fov, occlusion } = sight;
  const [start, end] = [heading - fov / 2, heading + fov / 2];
  const path = new Path2D();
  if (occlusion) {
    const rays = Math.ceil((RAYS * fov) / FULL_TURN) || 1;
    for (let ray = 0; ray <= rays; ray++) {
      const angle = start + (fov * ray) / rays;
      const [x, y] = [Math.cos(angle), Math.sin(angle)];
      const length = Math.max(minRange, range * cast(x * range, y * range));
      path.lineTo(x * length, y * length);
    }
  } else path.arc(0, 0, range, start, end);
  if (fov >= FULL_TURN) path.moveTo(Math.cos(end) * minRange, Math.sin(end) * minRange);
  path.arc(0, 0, minRange, end, start, true);
  path.closePath();
  return path;
}

/** How far sight is worth drawing: to the far corner of a world, or of the picture of an open one. */
function horizonOf(screen: Screen): number {
  const { window, visible, scale } = screen;
  if (window) return Math.hypot(window.width, window.height) / (screen.wraps ? 2 : 1);
  const { x, y } = screen.at({ x: 0, y: 0 });
  return (2 * (Math.hypot(x - visible.x, y - visible.y) + Math.hypot(visible.width, visible.height))) / scale;
}

export function drawCones(context: Context, screen: Screen, { sights, cast }: Diagram, heading: number): void {
  const horizon = horizonOf(screen);
  const drawn = new Set<string>();
  for (const sight of sights) {
    const range = Math.min(sight.range, horizon);
    const { minRange, fov, occlusion, color } = sight;
    const key = [minRange, range, fov, occlusion].join();
    const seesAll = range === horizon && fov >= FULL_TURN && minRange === 0 && !occlusion;
    if (seesAll || minRange >= range || drawn.has(key)) continue;
    drawn.add(key);
    const outline = outlineOf(sight, range, heading, cast);
    for (const image of screen.images(range)) {
      context.save();
      if (screen.window && screen.wraps) {
        // Sight takes the shortest route, so it ends half a world away.
        const { width, height } = screen.window;
        screen.clip(context, { x: -width / 2, y: -height / 2, width, height }, image);
      }
      const path = screen.place(outline, image);
      stroke(context, path, color, 1.25);
      context.globalAlpha *= CONE_ALPHA;
      context.fillStyle = color;
      context.fill(path, 'evenodd');
      context.restore();
    }
  }
}

export function drawTurningCircles(context: Context, screen: Screen, heading: number, radius: number): void {
  if (!(radius > 0 && radius * screen.scale < LARGEST_DASHED)) return;
  const path = new Path2D();
  for (const side of [1, -1]) {
    const [x, y] = [-Math.sin(heading) * radius * side, Math.cos(heading) * radius * side];
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, FULL_TURN);
  }
  for (const image of screen.images(2 * radius)) stroke(context, screen.place(path, image), NEUTRAL, 1.25, [5, 4]);
}

export function drawTrail(context: Context, screen: Screen, prints: Footprint[]): void {
  const now = prints[prints.length - 1].step;
  const { globalAlpha } = context;
  const segment = (start: Point, by: Point, sign: number): void => {
    const [a, b] = [screen.at(start), screen.at({ x: start.x + sign * by.x, y: start.y + sign * by.y })];
    context.moveTo(a.x, a.y);
    context.lineTo(b.x, b.y);
  };
  context.save();
  Object.assign(context, { strokeStyle: TRAIL, lineWidth: 2, lineCap: 'butt' });
  context.setLineDash([]);
  for (const { x, y, step, from } of prints) {
    context.globalAlpha = globalAlpha * (1 - (now - step) / TRAIL_STEPS);
    context.beginPath();
    // From both ends, which differ where it crosses an edge.
    segment(screen.offsetOf({ x, y }), from, 1);
    segment(screen.offsetOf({ x: x + from.x, y: y + from.y }), from, -1);
    context.stroke();
  }
  context.restore();
}

/** Each standing has a shape of its own, so that colour is not the only cue. */
function traceMark(path: Path2D, standing: Mark['standing'], { x, y }: Point, size: number): void {
  if (standing === 'blocked') {
    for (const side of [size, -size]) {
      path.moveTo(x - size, y - side);
      path.lineTo(x + size, y + side);
    }
  } else if (standing === 'remembered') {
    path.rect(x - size, y - size, 2 * size, 2 * size);
  } else if (standing === 'avoided') {
    path.moveTo(x + size, y);
    path.lineTo(x, y + size);
    path.lineTo(x - size, y);
    path.lineTo(x, y - size);
    path.closePath();
  } else {
    path.moveTo(x + size, y);
    path.arc(x, y, size, 0, FULL_TURN);
  }
}

export function drawMarks(context: Context, screen: Screen, marks: Mark[]): void {
  const { window, scale } = screen;
  const placed = marks.map((mark) => {
    const shown = screen.offsetOf(mark);
    const near = shortestOffset({ x: 0, y: 0 }, shown, screen.wraps ? window : undefined);
    return { ...mark, ...screen.at(shown), near };
  });
  const furthest = Math.max(0, ...placed.map(({ near }) => Math.hypot(near.x, near.y)));
  const usual = clamp(MARK_OF_GAP * furthest * scale * Math.sqrt(Math.PI / marks.length), LEAST_MARK, USUAL_MARK);

  const [seen, remembered, outside, blocked, avoided] = Array.from({ length: 5 }, () => new Path2D());
  const paths = { seen, remembered, outside, blocked, avoided };
  for (const { x, y, standing, radius } of placed) {
    const size = Math.max(usual, radius * scale + 2);
    traceMark(paths[standing], standing, { x, y }, size);
  }
  const inMind = placed.filter(({ standing }) => standing === 'seen' || standing === 'remembered');
  if (inMind.length <= MOST_LINES) {
    const lines = new Path2D();
    for (const { near } of inMind) {
      lines.moveTo(0, 0);
      lines.lineTo(near.x, near.y);
    }
    for (const image of screen.images(furthest)) stroke(context, screen.place(lines, image), `${SEEN}66`, 1);
  }
  stroke(context, outside, NEUTRAL, 1.25, [2, 2.5]);
  stroke(context, blocked, BLOCKED, 1.5);
  stroke(context, remembered, SEEN, 1.5, [3, 2]);
  stroke(context, seen, SEEN, usual < USUAL_MARK / 2 ? 1 : 1.5);
  stroke(context, avoided, AVOIDED, 2);
}
