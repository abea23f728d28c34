// Routes by brute force: Dijkstra's algorithm over many points, with every leg tested against every wall.

import { clearanceAmong, squaresOf } from '../world/maps.ts';

const ROUND = 24;
/** How far a route may seem to reach into a wall, for rounding. */
const SLACK = 2e-3;

const lapsOf = ({ edges, width, height }) =>
  edges === 'wrap'
    ? [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => ({ x: x * width, y: y * height })))
    : [{ x: 0, y: 0 }];
const plus = (a, b) => ({ x: a.x + b.x, y: a.y + b.y });
const side = (a, b, point) => (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
export const distance = (a, b) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

function gapToPoint(a, b, point) {
  const [x, y] = [b.x - a.x, b.y - a.y];
  const share = Math.min(Math.max(((point.x - a.x) * x + (point.y - a.y) * y) / (x * x + y * y || 1), 0), 1);
  return distance({ x: a.x + share * x, y: a.y + share * y }, point);
}

function gapBetween(a, b, c, d) {
  if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return 0;
  return Math.min(gapToPoint(a, b, c), gapToPoint(a, b, d), gapToPoint(c, d, a), gapToPoint(c, d, b));
}

function verticesOf({ shape, points, x, y, width, height }) {
  if (shape !== 'rect') return points ?? [{ x, y }];
  return [0, 1, 3, 2].map((corner) => ({ x: x + (corner & 1) * width, y: y + (corner >> 1) * height }));
}

export class Oracle {
  constructor(scene, radius) {
    this.scene = scene;
    this.radius = radius;
    this.solids = [...(scene.obstacles ?? []), ...(scene.tiles ? squaresOf(scene.tiles) : [])];
    this.sides = this.solids.flatMap((solid) =>
      verticesOf(solid).map((from, index, all) => ({
        from,
        to: all.at(index - 1),
        reach: (solid.radius ?? 0) + radius,
      })),
    );
    const laps = lapsOf(scene);
    const shifts = new Map(laps.flatMap((a) => laps.map((b) => plus(a, b))).map((lap) => [`${lap.x} ${lap.y}`, lap]));
    this.images = [...shifts.values()].flatMap((lap) =>
      this.sides.map(({ from, to, reach }) => ({ from: plus(from, lap), to: plus(to, lap), reach })),
    );
  }

  isFree(point, room = -SLACK) {
    return clearanceAmong(this.scene, this.solids, point) >= this.radius + room;
  }

  freePoint(random) {
    for (let tries = 0; tries < 1000; tries++) {
      const point = { x: Math.fround(random(0, this.scene.width)), y: Math.fround(random(0, this.scene.height)) };
      if (this.isFree(point, 0.01)) return point;
    }
  }

  isClear(a, b) {
    const [left, top, right, bottom] = [Math.min(a.x, b.x), Math.min(a.y, b.y), Math.max(a.x, b.x), Math.max(a.y, b.y)];
    return this.images.every(
      ({ from, to, reach }) =>
        Math.min(from.x, to.x) > right + reach ||
        Math.max(from.x, to.x) < left - reach ||
        Math.min(from.y, to.y) > bottom + reach ||
        Math.max(from.y, to.y) < top - reach ||
        gapBetween(a, b, from, to) >= reach - SLACK,
    );
  }

  /** The length of a list of points, each leg by its shortest clear way. Infinity if a leg has none. */
  lengthAlong(points) {
    const legOf = (from, to) =>
      Math.min(
        ...lapsOf(this.scene).map((lap) =>
          this.isClear(from, plus(to, lap)) ? distance(from, plus(to, lap)) : Infinity,
        ),
      );
    if (!points.every((point) => this.isFree(point))) return Infinity;
    return points.slice(1).reduce((sum, point, index) => sum + legOf(points[index], point), 0);
  }

  /** Free points on a polygon round each vertex. */
  #bends() {
    const { edges, width, height } = this.scene;
    const home = ({ x, y }) => (edges === 'wrap' ? { x: (x + width) % width, y: (y + height) % height } : { x, y });
    return this.sides
      .flatMap(({ from, reach }) =>
        Array.from({ length: ROUND }, (_, index) => {
          const [angle, out] = [((index + 0.5) * 2 * Math.PI) / ROUND, reach / Math.cos(Math.PI / ROUND)];
          return home({ x: from.x + out * Math.cos(angle), y: from.y + out * Math.sin(angle) });
        }),
      )
      .filter((point) => this.isFree(point));
  }

  /** The least cost from one point to each of some others. */
  costsFrom(start, goals, { through = this.#bends(), costOf = distance } = {}) {
    const points = [start, ...goals, ...through];
    const costs = points.map((_, index) => (index === 0 ? 0 : Infinity));
    const open = new Set(points.keys());
    const laps = lapsOf(this.scene);
    while (open.size > 0) {
      const at = [...open].reduce((best, each) => (costs[each] < costs[best] ? each : best));
      if (costs[at] === Infinity) break;
      open.delete(at);
      for (const next of open) {
        for (const lap of laps) {
          const to = plus(points[next], lap);
          if (costs[at] + distance(points[at], to) >= costs[next] - 1e-9) continue;
          const cost = costs[at] + costOf(points[at], to);
          if (cost < costs[next] && this.isClear(points[at], to)) costs[next] = cost;
        }
      }
    }
    return costs.slice(1, goals.length + 1);
  }
}
