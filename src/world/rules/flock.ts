import { TAU } from '../../math/trig.ts';
import type { Encoded, Plan } from '../store/records.ts';
import type { RuleNamed } from './named.ts';

/** The range, in spacings, when neither the rule nor its species has one, and `nearest` sets no limit. */
const SPACINGS_IN_RANGE = 3;
/** Repulsion is summed and the others averaged, so it wins however crowded the flock gets. */
const REPEL_WEIGHT = 3;
const ATTRACT_WEIGHT = 0.2;
/** Well above the neighbours of a settled flock: sampling those would make it jitter. */
const SAMPLE = 100;

export function encodeFlock(rule: RuleNamed<'flock'>, plan: Plan): Encoded {
  const { of, spacing, range, fov, occlusion, memory, fade, nearest } = rule;
  const ownRange = plan.species.range === Infinity && !nearest ? SPACINGS_IN_RANGE * spacing : plan.species.range;
  const shared = { of, occlusion, minRange: 0, pick: 'all', sample: SAMPLE } as const;
  const far = {
    ...shared,
    range: range ?? ownRange,
    fov,
    memory,
    fade,
    nearest,
    falloff: 'none',
    combine: 'mean',
  } as const;
  // Elbow room is felt all round, and from where the others are now.
  const near = { ...shared, range: spacing, fov: TAU, memory: 0, fade: 0 } as const;
  return {
    kind: 'sum',
    parts: [
      { rule: 'repel', weight: REPEL_WEIGHT, ...near, falloff: 'linear', combine: 'sum' },
      { rule: 'align', weight: 1, ...far },
      { rule: 'attract', weight: ATTRACT_WEIGHT, ...far },
    ],
  };
}
