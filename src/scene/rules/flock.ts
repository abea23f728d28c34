import * as v from 'valibot';
import { TAU } from '../../math/trig.ts';
import { described, positive } from '../values.ts';
import { describeRule, type FieldsOf, nearest, SIGHT_FIELDS } from './describe.ts';
import type { ResolvedSensingRule } from './sensing.ts';
import { type SightOptions, type SightRule, withCrowd } from './sight.ts';

/** The options of `flock`. */
export interface FlockOptions extends SightOptions {
  /** The distance that neighbours keep. Default 20. */
  spacing?: number;
  /** It aligns with, and is drawn to, only this many: the nearest. Default: all in range. */
  nearest?: number;
}

/** The range, in spacings, when neither the rule nor its species has one, and `nearest` sets no limit. */
const SPACINGS_IN_RANGE = 3;
/** Repulsion is summed and the others averaged, so it wins however crowded the flock gets. */
const REPEL_WEIGHT = 3;
const ATTRACT_WEIGHT = 0.2;
/** Well above the neighbours of a settled flock: sampling those would make it jitter. */
const SAMPLE = 100;

export const FLOCK = describeRule({
  summary: 'A mix of repel, align and attract that holds a spacing.',
  fields: {
    ...SIGHT_FIELDS,
    nearest,
    spacing: v.optional(described('The distance that neighbours keep.', positive), 20),
  } satisfies FieldsOf<SightRule<'flock', FlockOptions, string>>,
  // Without easing, a flock's members flip between full left and full right.
  ease: 0.2,
  resolve: (fields, reader) => withCrowd(fields, reader),
  needs({ of, spacing, range: ownRange, fov, occlusion, memory, fade, nearest }, site) {
    const usualRange = SPACINGS_IN_RANGE * spacing;
    const range = ownRange ?? (site.range === Infinity && !nearest ? usualRange : site.range);
    const shared = { of, occlusion, minRange: 0, pick: 'all', sample: SAMPLE } as const;
    const far = { ...shared, range, fov, memory, fade, nearest, falloff: 'none', combine: 'mean' } as const;
    // Elbow room is felt all round, and from where the others are now.
    const near = { ...shared, range: spacing, fov: TAU, memory: 0, fade: 0 } as const;
    const parts: ResolvedSensingRule[] = [
      { rule: 'repel', weight: REPEL_WEIGHT, ...near, falloff: 'linear', combine: 'sum' },
      { rule: 'align', weight: 1, ...far },
      { rule: 'attract', weight: ATTRACT_WEIGHT, ...far },
    ];
    return { kind: 'sum', parts, neighbours: { of, range: range < Infinity ? range : usualRange } };
  },
});
