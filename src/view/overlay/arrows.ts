// The parts of the overlay that keep their size on the screen: the ring round the agent, the arrows and their labels.

import type { Point } from '../../steer/index.ts';
import { clamp } from '../projection.ts';
import type { Rect } from '../renderer.ts';
import type { Reasons } from './diagram.ts';
import { placeLabels } from './labels.ts';
import type { Context, Screen } from './screen.ts';

// Lengths are in screen units.
const RING = 11;
/** The length of a pull of 1, or of the longest if that is longer. */
const FULL_LENGTH = 72;
const GOAL_LENGTH = 96;
/** Arrows shrink in a picture whose shorter side is under this, but to no less than half. */
const ROOMY = 440;
const HEAD = 9;
const LABEL_HEIGHT = 18;
const LABEL_PADDING = 6;
const LONGEST_LABEL = 28;
/** Points along an arrow that labels keep off are this far apart. */
const SHAFT_SPACING = 10;
const FONT = '600 11px system-ui, sans-serif';
/** A weaker pull than this share of the strongest is not drawn. */
const FAINTEST = 1e-3;
// Light lines edged with dark show on any background.
const LIGHT = '#fff';
const LIGHT_EDGE = 'rgb(255 255 255 / 0.65)';
const DARK = '#141c2e';

type Shown = { label: string; color: string; direction: Point; length: number; isGoal: boolean };

const along = (from: Point, { x, y }: Point, length: number): Point => ({
  x: from.x + x * length,
  y: from.y + y * length,
});

function edged(context: Context, path: Path2D, color: string, edge: string, width: number): void {
  Object.assign(context, { strokeStyle: edge, lineWidth: width + 2 });
  context.stroke(path);
  Object.assign(context, { strokeStyle: color, lineWidth: width });
  context.stroke(path);
}

function drawArrow(context: Context, start: Point, { color, direction, length, isGoal }: Shown): void {
  const tip = along(start, direction, length);
  const neck = along(tip, direction, -Math.min(HEAD, length));
  const across = { x: -direction.y, y: direction.x };
  const [left, right] = [1, -1].map((side) => along(neck, across, side * HEAD * 0.4));
  const path = new Path2D(`M${start.x} ${start.y}L${neck.x} ${neck.y}`);
  path.addPath(new Path2D(`M${left.x} ${left.y}L${tip.x} ${tip.y}L${right.x} ${right.y}Z`));
  edged(context, path, color, isGoal ? DARK : LIGHT_EDGE, isGoal ? 1.5 : 2.5);
  context.fillStyle = color;
  context.fill(path);
}

function drawLabel(context: Context, box: Rect, { label, color, isGoal }: Shown): void {
  context.beginPath();
  context.roundRect(box.x, box.y, box.width, box.height, box.height / 2);
  Object.assign(context, { fillStyle: color, strokeStyle: isGoal ? DARK : color, lineWidth: 1 });
  context.fill();
  context.stroke();
  context.fillStyle = isGoal ? DARK : LIGHT;
  context.fillText(label, box.x + box.width / 2, box.y + box.height / 2 + 0.5);
}

export class Arrows {
  readonly #screen: Screen;
  readonly #ring: number;
  readonly #shown: Shown[];

  /** `radius` is the agent's, in world units. */
  constructor(screen: Screen, { arrows, goal }: Reasons, radius: number) {
    this.#screen = screen;
    this.#ring = Math.max(RING, radius * screen.scale + 3);
    const shrink = clamp(Math.min(screen.visible.width, screen.visible.height) / ROOMY, 0.5, 1);
    const strongest = Math.max(...arrows.map(({ x, y }) => Math.hypot(x, y)));
    const pulls = arrows
      .filter(({ x, y }) => Math.hypot(x, y) > FAINTEST * strongest)
      .map(({ label, color, x, y }) => ({
        label: label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label,
        color,
        direction: screen.direction({ x, y }),
        length: Math.max(HEAD, (shrink * FULL_LENGTH * Math.hypot(x, y)) / Math.max(1, strongest)),
        isGoal: false,
      }));
    const direction = screen.direction({ x: Math.cos(goal), y: Math.sin(goal) });
    this.#shown = [{ label: 'goal', color: LIGHT, direction, length: shrink * GOAL_LENGTH, isGoal: true }, ...pulls];
  }

  draw(context: Context): void {
    const screen = this.#screen;
    context.setLineDash([]);
    // The longest first, so that none hides another that points the same way.
    const ordered = [...this.#shown].sort((a, b) => b.length - a.length);
    for (const image of screen.images((this.#ring + GOAL_LENGTH) / screen.scale)) {
      const centre = screen.at(image);
      for (const arrow of ordered) drawArrow(context, along(centre, arrow.direction, this.#ring), arrow);
      const ring = new Path2D();
      ring.arc(centre.x, centre.y, this.#ring, 0, 2 * Math.PI);
      edged(context, ring, LIGHT, DARK, 1.5);
    }
  }

  label(context: Context): void {
    const screen = this.#screen;
    const { visible } = screen;
    const centre = screen.at({ x: 0, y: 0 });
    const ring = this.#ring;
    const nearestIn = ({ x, y, width, height }: Rect, point: Point): Point => ({
      x: clamp(point.x, x, x + width),
      y: clamp(point.y, y, y + height),
    });
    const inSight = nearestIn(visible, centre);
    if (Math.hypot(inSight.x - centre.x, inSight.y - centre.y) > ring) return;

    Object.assign(context, { font: FONT, textAlign: 'center', textBaseline: 'middle' });
    const keepClear = [{ x: centre.x - ring, y: centre.y - ring, width: 2 * ring, height: 2 * ring }];
    const toWorld = screen.matrix.inverse();
    const shownAt = (point: Point): Point => screen.at(screen.intoPicture(toWorld.transformPoint(point)));
    const wishes = this.#shown.map(({ label, direction, length }) => {
      for (let at = ring + length; at > ring; at -= SHAFT_SPACING) {
        keepClear.push({ ...shownAt(along(centre, direction, at)), width: 0, height: 0 });
      }
      const width = context.measureText(label).width + 2 * LABEL_PADDING;
      return { tip: shownAt(along(centre, direction, ring + length)), direction, width, height: LABEL_HEIGHT };
    });
    const boxes = placeLabels(wishes, keepClear, visible);
    for (const [index, box] of boxes.entries()) {
      if (!box || this.#shown[index].isGoal) continue;
      const tip = nearestIn(visible, wishes[index].tip);
      const end = nearestIn(box, tip);
      Object.assign(context, { strokeStyle: this.#shown[index].color, lineWidth: 1 });
      context.stroke(new Path2D(`M${tip.x} ${tip.y}L${end.x} ${end.y}`));
    }
    for (const [index, box] of boxes.entries()) if (box) drawLabel(context, box, this.#shown[index]);
  }
}
