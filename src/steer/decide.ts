import { FULL_TURN, wrapAngle } from './angle.ts';
import { concentration, focused, isInCone, MIN_FOCUS, nearestOf, type Pull, picked, tipOf } from './attend.ts';
import { checkName, checkOptions, checkPoint, checkWrap, finite, headingOf, limit, refuse } from './check.ts';
import { shortestOffset } from './space.ts';
import type { Point, Pose, Wrap } from './types.ts';

/** Something to turn toward. `intensity` is 1 by default; a negative one repels. */
export type Item = Point & { intensity?: number };

/** What `decide` sees, and how it weighs it. */
export type DecideOptions = {
  /** Only items nearer than this are seen. Default: Infinity. */
  range?: number;
  /** The whole cone of sight, in radians. Its edge is seen. Default: 2π. */
  fov?: number;
  /** `'linear'` scales each pull by `1 - distance / range`, and needs a finite range. Default: `'none'`. */
  falloff?: 'none' | 'linear';
  /** Which attracting items count: all, the nearest, or the closest in angle to the `'all'` result. Default: `'all'`. */
  pick?: 'all' | 'nearest' | 'goalLine';
  /** Only this many of the items seen count, of any intensity: the nearest. Default: Infinity. */
  nearest?: number;
  /** Favours what is ahead, so that it commits to one of two items once they are this many radians apart. Default: π, no focus. */
  focus?: number;
  /** Leave out for hard borders. */
  wrap?: Wrap;
};

const OPTIONS = ['range', 'fov', 'falloff', 'pick', 'nearest', 'focus', 'wrap'];

/** Pulls whose sum is at most this share of their total size have cancelled. */
export const CANCELLED = 1e-4;

function direction(pulls: Pull[], fallback: number, x = 0, y = 0): number {
  let total = 0;
  for (const pull of pulls) {
    x += pull.x * pull.strength;
    y += pull.y * pull.strength;
    total += Math.abs(pull.strength);
  }
  return wrapAngle(Math.hypot(x, y) > CANCELLED * total ? Math.atan2(y, x) : fallback);
}

/** Checks the options that are the same in two dimensions and in three, and gives them with their defaults. */
export function readDecideOptions(options: DecideOptions): Required<Omit<DecideOptions, 'wrap'>> {
  checkOptions(options, OPTIONS);
  const {
    range = Infinity,
    fov = FULL_TURN,
    falloff = 'none',
    pick = 'all',
    nearest = Infinity,
    focus = Math.PI,
  } = options;
  limit('range', range);
  if (!Number.isFinite(fov) || fov < 0 || fov > FULL_TURN) {
    refuse('fov', fov, 'from 0 to 2π radians (convert degrees with deg())');
  }
  if (!(Math.floor(limit('nearest', nearest)) === nearest && nearest > 0))
    refuse('nearest', nearest, 'a whole number above 0');
  if (!(finite('focus', focus) >= MIN_FOCUS && focus <= Math.PI)) {
    refuse('focus', focus, 'from 1e-6 to π radians (convert degrees with deg())');
  }
  checkName('falloff', falloff, ['none', 'linear']);
  checkName('pick', pick, ['all', 'nearest', 'goalLine']);
  if (falloff === 'linear' && range === Infinity) refuse('range', range, 'finite when falloff is "linear"');
  return { range, fov, falloff, pick, nearest, focus };
}

/**
 * The heading that the agent would like: the direction of the summed pulls of the items that it sees.
 * If it sees nothing, or the pulls cancel, that is its current heading.
 */
export function decide(agent: Pose, items: Iterable<Item>, options: DecideOptions = {}): number {
  const heading = wrapAngle(headingOf(agent));
  if (!items?.[Symbol.iterator]) refuse('items', items, 'an array or other iterable');
  const { range, fov, falloff, pick, nearest, focus } = readDecideOptions(options);
  checkWrap(options.wrap);

  const hx = Math.cos(heading);
  const hy = Math.sin(heading);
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
    const distance = Math.hypot(toItem.x, toItem.y);
    const x = toItem.x / distance;
    const y = toItem.y / distance;
    const ahead = x * hx + y * hy;
    const aside = y * hx - x * hy;
    if (distance > 0 && distance < range && isInCone(ahead, aside, edgeAhead, edgeAside)) {
      seen.push({
        x,
        y,
        ahead,
        aside,
        distance,
        strength: falloff === 'linear' ? intensity * (1 - distance / range) : intensity,
      });
    }
  }

  const kappa = concentration(focus);
  let pulls = nearestOf(seen, nearest);
  if (pick !== 'all') {
    const goal = direction(focused(pulls, kappa), heading);
    const goalX = Math.cos(goal);
    const goalY = Math.sin(goal);
    // The chord between two unit vectors grows with the angle between them.
    pulls = picked(pulls, (pull) => (pick === 'nearest' ? pull.distance : Math.hypot(pull.x - goalX, pull.y - goalY)));
  }
  pulls = focused(pulls, kappa);
  const tip = tipOf(pulls, kappa);
  return direction(pulls, heading, -hy * tip, hx * tip);
}
