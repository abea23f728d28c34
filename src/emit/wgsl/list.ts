// attract, repel and align with a pick, a focus or a limit to the nearest few. kernel/steer/rules/social/list.ts makes
// a list and goes over it several times. A thread has no room for a long list, so each stage here searches again.

import type { PlannedRule, PlannedSight } from '../../plan/index.ts';
import { Pick } from '../../world/kernel/generated.ts';
import type { Context } from './context.ts';
import { eachNearest, eachSeen } from './loops.ts';
import { workOfNearest } from './pass.ts';

/** A loop over those that the rule may count. */
type Each = (body: string) => string;

function pickOnGoalLine(each: Each, hasFocus: boolean): string {
  return `{
    var focus = startFocus();
    ${hasFocus ? each('bringIntoFocus(&focus, sight, other);') : ''}
    var total = Shares();
    ${each(`if (isApart(other)) {
      addShare(&total, towardOf(other), strengthOf(sight, other) * attentionTo(focus, social, other), 0);
    }`)}
    let line = goalLineOf(total);
    ${each(`if (canBePicked(social, other) && isNearerLine(line, other, picked)) {
      picked = other;
      picked.share = 1;
    }`)}
  }`;
}

function pickNearest(isLimited: boolean): string {
  if (isLimited) return eachNearest('if (picked.share == 0 && canBePicked(social, other)) { picked = other; }');
  return 'findNearest(sight, 1, social, true); if (nearestCount > 0) { picked = nearestAt(sight, 0); }';
}

/** Statements that return the pull, given `sight` and `social`. One that has picked nobody has a share of 0. */
export function emitList(context: Context, rule: PlannedRule): string {
  const sight = rule.sight as PlannedSight;
  const { pick, kappa } = rule.needs.settings as Readonly<Record<string, number>>;
  const [isLimited, hasFocus] = [sight.nearest > 0, kappa > 0];
  const each = isLimited ? eachNearest : eachSeen;
  const widens = isLimited || pick === Pick.Nearest;
  const loops = pick === Pick.GoalLine ? 3 + 2 * Number(hasFocus) : 1 + Number(hasFocus);
  context.searches.push({ sight, widens, work: (isLimited ? 0 : loops) + (widens ? workOfNearest(sight.nearest) : 0) });

  // With a pick, those of negative intensity count too. With nobody to pick, it must still learn if it senses anybody.
  const counts = pick === Pick.All ? 'true' : 'intensityOf(other) < 0';
  const eachOfRest = (body: string): string => `if (!hasPicked || mayBeRepelled(sight)) { ${each(body)} }`;
  const focusing = `if (hasPicked) { bringIntoFocus(&focus, sight, picked); }
    ${eachOfRest(`if (${counts}) { bringIntoFocus(&focus, sight, other); }`)}`;

  return `${isLimited ? 'findNearest(sight, sight.nearest, social, false);' : ''}
    var picked = Other();
    ${pick === Pick.GoalLine ? pickOnGoalLine(each, hasFocus) : ''}
    ${pick === Pick.Nearest ? pickNearest(isLimited) : ''}
    let hasPicked = picked.share > 0;
    var focus = startFocus();
    ${hasFocus ? focusing : ''}
    var shares = Shares();
    var sensed = hasPicked;
    ${pick === Pick.All ? '' : 'if (hasPicked) { addListed(&shares, &focus, sight, social, picked); }'}
    ${eachOfRest(`sensed |= social.aligns || isApart(other);
      if (${counts} && givesDirection(social, other)) { addListed(&shares, &focus, sight, social, other); }`)}
    ${hasFocus ? 'shares.vector = tipped(focus, social, shares.vector);' : ''}
    return pullOfShares(social, shares, sensed);`;
}
