import { concentration, focused, isInCone, nearestOf, type Pull as PlanarPull, picked, tipOf } from '../attend.ts';
import { finite, refuse } from '../check.ts';
import { CANCELLED, type DecideOptions as PlanarOptions, readDecideOptions } from '../decide.ts';
import { checkPoint, checkWrap, directionOf } from './check.ts';
import { shortestOffset } from './space.ts';
import { anySide, turned } from './turn.ts';
import type { Point, Pose, Wrap } from './types.ts';
import { cross, dot, lengthOf, mix, scaled, unitOf, ZERO } from './vector.ts';

/** Something to turn toward. `intensity` is 1 by default; a negative one repels. */
export type Item = Point & { intensity?: number };

/** What `decide` sees, and how it weighs it. */
export type DecideOptions = Omit<PlanarOptions, 'wrap'> & {
  /** Leave out for hard borders. */
  wrap?: Wrap;
};

/** Its `aside` is the distance from the line of flight, and has no sign. */
type Pull = PlanarPull & Point;

function resultant(pulls: Pull[], fallback: Point, tip: Point = ZERO): Point {
  let sum = tip;
  let total = 0;
  for (const pull of pulls) {
    sum = mix(sum, 1, pull, pull.strength);
    total += Math.abs(pull.strength);
  }
  return (lengthOf(sum) > CANCELLED * total && unitOf(sum)) || fallback;
}

/** `tipOf` along the side on which a balance is least stable: the principal axis of the sideways pulls. */
function tipAcross(direction: Point, pulls: Pull[], kappa: number): Point {
  if (!kappa) return ZERO;
  const first = anySide(direction);
  const second = cross(direction, first);
  const moment = (a: Point, b: Point): number =>
    pulls.reduce((all, pull) => all + dot(pull, a) * dot(pull, b) * pull.strength, 0);
  const angle = Math.atan2(2 * moment(first, second), moment(first, first) - moment(second, second)) / 2;
  const side = turned(first, second, angle);
  const flattened = pulls.map((pull) => ({ ...pull, aside: dot(pull, side) }));
  return scaled(side, tipOf(flattened, kappa));
}

/**
 * The direction, of length 1, that the agent would like: that of the summed pulls of the items that it sees.
 * If it sees nothing, or the pulls cancel, that is its current direction.
 */
export function decide(agent: Pose, items: Iterable<Item>, options: DecideOptions = {}): Point {
  const direction = directionOf(agent);
  if (!items?.[Symbol.iterator]) refuse('items', items, 'an array or other iterable');
  const { range, fov, falloff, pick, nearest, focus } = readDecideOptions(options);
  checkWrap(options.wrap);

  const edgeAhead = Math.cos(fov / 2);
  const edgeAside = Math.sin(fov / 2);
  const seen: Pull[] = [];
  let index = 0;
  for (const item of items) {
    const field = `items[${index++}]`;
    checkPoint(field, item);
    const { intensity = 1 } = item;
    finite(`${field}.intensity`, intensity);
    const toItem = shortestOffset(agent, item, options.wrap);
    const distance = lengthOf(toItem);
    const way = distance < range && unitOf(toItem);
    if (!way) continue;
    const ahead = dot(way, direction);
    const aside = lengthOf(cross(way, direction));
    const strength = falloff === 'linear' ? intensity * (1 - distance / range) : intensity;
    if (isInCone(ahead, aside, edgeAhead, edgeAside))
      seen.push({ x: way.x, y: way.y, z: way.z, ahead, aside, distance, strength });
  }

  const kappa = concentration(focus);
  let pulls = nearestOf(seen, nearest);
  if (pick !== 'all') {
    const goal = resultant(focused(pulls, kappa), direction);
    // The chord between two unit vectors grows with the angle between them.
    pulls = picked(pulls, (pull) => (pick === 'nearest' ? pull.distance : lengthOf(mix(pull, 1, goal, -1))));
  }
  pulls = focused(pulls, kappa);
  return resultant(pulls, direction, tipAcross(direction, pulls, kappa));
}
