// Turns a species' tree of rules into the flat list that the overlay shows.

import type { Point } from '../../steer/index.ts';
import type { Population } from '../../world/store/population.ts';
import type { PlannedRule } from '../../world/store/records.ts';

/** What one rule adds to the goal, with every weight above it applied. */
export type Arrow = Point & {
  /** Such as `'attract food'` or `'flock: align'`. */
  label: string;
  /** The CSS colour that it is drawn in. */
  color: string;
};

/** What one rule can see. */
export type Sight = {
  record: number;
  color: string;
  of: readonly string[];
  minRange: number;
  range: number;
  fov: number;
  occlusion: boolean;
  nearest: number;
};

/** Each has a contrast of at least 4.5 with white, and 3 with a dark blue. */
const RULE_COLORS = ['#c8481c', '#1f74d0', '#12834f', '#a64fd0', '#9a6c00', '#cf3579', '#0a7f8c', '#6c63e0'];
/** Pulls that agree to this share are the same but for f32 rounding. */
const ROUNDING = 1e-5;

type Leaf = { rule: PlannedRule; label: string; x: number; y: number };
type PullOf = (rule: PlannedRule) => Point;

const lengthOf = ({ x, y }: Point): number => Math.hypot(x, y);

/** What each part's pull is multiplied by on its way into the pull of the rule that holds it. */
function sharesOf(rule: PlannedRule, pullOf: PullOf): number[] {
  const { rule: kind, weight } = rule.source;
  const whole = pullOf(rule);
  const parts = rule.parts.map(pullOf);
  if (kind === 'first') {
    const chosen = parts.findIndex(
      ({ x, y }) => Math.hypot(x * weight - whole.x, y * weight - whole.y) <= ROUNDING * lengthOf(whole),
    );
    return parts.map((_, index) => (index === chosen && lengthOf(whole) > 0 ? weight : 0));
  }
  if (kind !== 'unit') return parts.map(() => weight);
  const sum = lengthOf(parts.reduce((a, b) => ({ x: a.x + b.x, y: a.y + b.y }), { x: 0, y: 0 }));
  return parts.map(() => (sum > 0 ? (Math.sign(weight) * lengthOf(whole)) / sum : 0));
}

function leavesOf(rule: PlannedRule, share: number, inFlock: boolean, pullOf: PullOf): Leaf[] {
  const { source, parts } = rule;
  if (parts.length > 0) {
    const shares = sharesOf(rule, pullOf);
    return parts.flatMap((part, index) => leavesOf(part, share * shares[index], source.rule === 'flock', pullOf));
  }
  const subject = 'of' in source && source.of ? ` ${source.of.join(', ')}` : '';
  const { x, y } = pullOf(rule);
  // Adding 0 turns -0 into 0.
  return [
    { rule, label: inFlock ? `flock: ${source.rule}` : source.rule + subject, x: x * share + 0, y: y * share + 0 },
  ];
}

/** The arrows add up to the sum that gives the goal. */
export function listRules({ plan }: Population, pullOf: PullOf): { arrows: Arrow[]; sights: Sight[] } {
  const leaves = plan.steer.parts.flatMap((rule) => leavesOf(rule, 1, false, pullOf));
  const arrows = leaves.map(({ label, x, y }, index) => ({
    label,
    color: RULE_COLORS[index % RULE_COLORS.length],
    x,
    y,
  }));
  const sights = leaves.flatMap(({ rule: { source, record } }, index) => {
    if (source.rule === 'escort' || !('of' in source) || !source.of) return [];
    const { of, range = plan.species.range, fov = plan.species.fov, occlusion = plan.species.occlusion } = source;
    const minRange = 'minRange' in source ? source.minRange : 0;
    const nearest = ('nearest' in source && source.nearest) || Infinity;
    return [{ record, color: arrows[index].color, of, minRange, range, fov, occlusion, nearest }];
  });
  return { arrows, sights };
}
