// Turns `world.explain` into what the Why panel and the overlay show.
import { Vector3 } from 'three';
import { type Agent, offset, type Point, type Pull, type World } from 'turnwise/3d';
import type { Account } from '../inspector/account.ts';

/** Those of the 2D overlay. */
const RULE_COLORS = ['#c8481c', '#1f74d0', '#12834f', '#a64fd0', '#9a6c00', '#cf3579', '#0a7f8c', '#6c63e0'];
/** Fewer than in 2D, since marks at every depth overlap. */
const MOST_MARKED = 30;
/** Radians. Pulls nearer than this point the same way, but for rounding. */
const SAME_WAY = 1e-3;

type Leaf = Pick<Pull, 'set' | 'notFinite'> & { label: string; vector: Vector3 };

/** `arrows` and `goal` are in the world's axes. */
export type Report = {
  reasons: Account['reasons'];
  arrows: (Leaf & { color: string })[];
  goal: Vector3;
  marked: Agent[];
};

const vectorOf = (pull: Pull): Vector3 => new Vector3().copy(pull);

/** The rules in `pull` that hold no others, scaled so that they add up to it. */
function leavesOf(pull: Pull, share = 1, prefix = ''): Leaf[] {
  const { rule, of, mode, parts, set, notFinite } = pull;
  const whole = vectorOf(pull);
  if (!parts) {
    const isPlain = !of || prefix.endsWith('flock: ');
    return [
      {
        label: prefix + (isPlain ? rule : `${rule} ${of.join(', ')}`),
        vector: whole.multiplyScalar(share),
        set,
        notFinite,
      },
    ];
  }
  const isAlong = (part: Pull): boolean => Math.sin(vectorOf(part).angleTo(whole)) < SAME_WAY;
  const counted = rule === 'first' ? parts.filter(isAlong).slice(0, 1) : parts;
  const sum = counted.reduce((total, part) => total.add(part), new Vector3());
  const scale = (share * whole.dot(sum)) / (sum.lengthSq() || 1);
  const name = rule === 'flock' ? 'flock: ' : rule === 'when' ? `${[mode].flat().join(', ') || 'no mode'}: ` : '';
  return parts.flatMap((part) => leavesOf(part, counted.includes(part) ? scale : 0, prefix + name));
}

export function reportOn(world: World, agent: Agent): Report {
  const { seen, pulls, goal, limit } = world.explain(agent);
  const arrows = pulls
    .flatMap((pull) => leavesOf(pull))
    .map((leaf, index) => ({ ...leaf, color: RULE_COLORS[index % RULE_COLORS.length] }));

  // Its own frame, without its bank. Flying straight up or down, it has only its pose to tell it right from left.
  const ahead = new Vector3().copy(agent.direction);
  const right = ahead.clone().cross(world.scene.up);
  if (right.length() < SAME_WAY) right.copy(ahead).cross(world.pose(agent).up);
  const above = right.normalize().clone().cross(ahead);
  const own = (vector: Point): Point => ({ x: ahead.dot(vector), y: right.dot(vector), z: above.dot(vector) });

  const { x, y, z } = own(goal);
  const reasons = {
    arrows: arrows.map(({ vector, ...arrow }) => ({ ...arrow, ...own(vector) })),
    goal: Math.atan2(y, x),
    climb: Math.atan2(z, Math.hypot(x, y)),
    limit,
    counts: { seen: seen.length, outside: 0, blocked: 0 },
    mostMarked: MOST_MARKED,
  };
  const { scene } = world;
  const byDistance = seen.map((other) => ({
    other,
    squared: new Vector3().copy(offset(agent, other, scene.edges === 'wrap' ? scene : undefined)).lengthSq(),
  }));
  const marked = byDistance
    .sort((a, b) => a.squared - b.squared)
    .slice(0, MOST_MARKED)
    .map(({ other }) => other);
  return { reasons, arrows, goal: new Vector3().copy(goal), marked };
}
