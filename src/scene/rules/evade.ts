import { describeRule, RIVAL_FIELDS } from './describe.ts';
import { tracking, withCrowd } from './sight.ts';

export const EVADE = describeRule({
  summary: 'Flees from where its nearest threat will be.',
  fields: RIVAL_FIELDS,
  resolve: (fields, reader) => withCrowd(fields, reader),
  needs: (rule) => ({ kind: 'evade', ...tracking(rule) }),
});
