import { COMMON_FIELDS, describeRule } from './describe.ts';
import type { RuleOptions } from './description.ts';

/** What `keep` builds. */
export interface KeepRule extends RuleOptions {
  rule: 'keep';
}

export const KEEP = describeRule({
  summary: "Pulls along the agent's own heading.",
  fields: COMMON_FIELDS,
  needs: () => ({ kind: 'keep' }),
});
