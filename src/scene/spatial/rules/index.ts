// Every rule of a 3D scene, by name and as a type.

import { SPATIAL_VOCABULARY } from '../../../formula/spatial/vocabulary.ts';
import type { CustomName } from '../../rules/custom.ts';
import type { RuleDescription } from '../../rules/description.ts';
import { EVADE } from '../../rules/evade.ts';
import { FLOCK } from '../../rules/flock.ts';
import { describeFormula } from '../../rules/formula.ts';
import { FIRST, type GroupRule, SUM, UNIT } from '../../rules/groups.ts';
import type { ResolvedRule as PlanarResolvedRule, Rule as PlanarRule } from '../../rules/index.ts';
import { KEEP } from '../../rules/keep.ts';
import { ALIGN, ATTRACT, REPEL } from '../../rules/sensing.ts';
import { WHEN, type WhenRule } from '../../rules/when.ts';
import type { Point } from '../value-types.ts';
import { AVOID } from './avoid.ts';
import { CHASE } from './chase.ts';
import { FOLLOW, type FollowRule } from './follow.ts';
import { GO_TO, type GoToRule } from './goto.ts';
import { HEAD, type HeadRule } from './head.ts';
import { WANDER } from './wander.ts';

/** The rules of 2D that 3D lacks, or writes in another way. */
type Planar = { rule: 'head' | 'goTo' | 'follow' | 'escort' | 'flow' | 'sum' | 'unit' | 'first' | 'when' };

/** A rule as data. The builders, such as `attract('food')`, return the same data. */
export type Rule<Names extends string = string> =
  | Exclude<PlanarRule<Names>, Planar>
  | HeadRule
  | GoToRule<Names>
  | FollowRule
  | GroupRule<'sum' | 'unit' | 'first', readonly Rule<Names>[]>
  | WhenRule<readonly Rule<Names>[]>;

/**
 * The data of one kind of rule, as its builder returns it: `attract('food')` is a `RuleOf<'attract', 'food'>`.
 * `Names` are the species that it senses.
 */
export type RuleOf<Name extends Rule['rule'], Names extends string = never> = {
  [Field in keyof (Rule<Names> & { rule: Name })]: (Rule<Names> & { rule: Name })[Field];
};

/** A rule of a `ResolvedScene`. */
export type ResolvedRule = Readonly<
  | Exclude<PlanarResolvedRule, Planar>
  | { rule: 'head'; weight: number; direction: Readonly<Point> }
  | { rule: 'goTo'; weight: number; x?: number; y?: number; z?: number; of?: readonly string[]; within: number }
  | { rule: 'follow'; weight: number; path: readonly Readonly<Point>[]; closed: boolean; reach: number }
  | { rule: 'sum' | 'unit' | 'first'; weight: number; rules: readonly ResolvedRule[] }
  | { rule: 'when'; weight: number; mode: string | readonly string[]; rules: readonly ResolvedRule[] }
>;

type ResolvedRuleOf<Name extends ResolvedRule['rule']> = ResolvedRule & { rule: Name };
type BuiltInName = Exclude<Rule['rule'], CustomName>;

/** Holds each description to the two public types above: one that takes other fields or values does not compile. */
type Descriptions = { [Name in BuiltInName]: RuleDescription<ResolvedRuleOf<Name>, keyof ResolvedRuleOf<Name>> };

export const BUILT_IN_RULES: Descriptions = {
  attract: ATTRACT,
  repel: REPEL,
  align: ALIGN,
  keep: KEEP,
  head: HEAD,
  sum: SUM,
  unit: UNIT,
  first: FIRST,
  flock: FLOCK,
  chase: CHASE,
  evade: EVADE,
  goTo: GO_TO,
  avoid: AVOID,
  wander: WANDER,
  follow: FOLLOW,
  when: WHEN,
  formula: describeFormula(SPATIAL_VOCABULARY),
};
