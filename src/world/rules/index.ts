import type { ResolvedRule } from '../../scene/index.ts';
import type { Encoded, Plan } from '../store/records.ts';
import { encodeAvoid } from './avoid.ts';
import { encodeChase } from './chase.ts';
import { encodeCombination } from './combine.ts';
import { encodeCrowd } from './crowd.ts';
import { encodeCustom } from './custom.ts';
import { encodeEscort } from './escort.ts';
import { encodeEvade } from './evade.ts';
import { encodeFlock } from './flock.ts';
import { encodeFlow } from './flow.ts';
import { encodeFollow } from './follow.ts';
import { encodeGoTo } from './goto.ts';
import { encodeHead, encodeKeep } from './heading.ts';
import { encodeWander } from './wander.ts';

/** Gives the kernel's form of a rule, and asks the plan for the sights and state that it needs. */
export function encodeRule(rule: ResolvedRule, plan: Plan): Encoded {
  switch (rule.rule) {
    case 'attract':
    case 'repel':
    case 'align':
      return encodeCrowd(rule, plan);
    case 'keep':
      return encodeKeep();
    case 'head':
      return encodeHead(rule);
    case 'sum':
    case 'unit':
    case 'first':
      return encodeCombination(rule);
    case 'flock':
      return encodeFlock(rule, plan);
    case 'chase':
      return encodeChase(rule, plan);
    case 'evade':
      return encodeEvade(rule, plan);
    case 'wander':
      return encodeWander(rule, plan);
    case 'goTo':
      return encodeGoTo(rule, plan);
    case 'avoid':
      return encodeAvoid(rule, plan);
    case 'follow':
      return encodeFollow(rule, plan);
    case 'escort':
      return encodeEscort(rule, plan);
    case 'flow':
      return encodeFlow(rule, plan);
    default:
      return encodeCustom(rule, plan);
  }
}
