// A crowd that stops `within` a distance of its goal spreads round that ring. Once the ring is full, those on it step
// inside for those who press on behind them.

import { lengthOf } from '../planar/plane';
import { Journey, JourneyField, journeyOf } from '../steer/rules/goto/journey';
import { Stance } from './columns';
import { gapTo, Near, near, nearAlong, nearby, rowAt, speciesAt } from './nearby';
import { Walker } from './walker';

/** In radii: how close behind it another must be. */
const PRESSING: f32 = 0.5;
/** The cosine of the widest angle from straight behind at which that one can be. */
const BEHIND: f32 = 0.4;
/** As a share of its speed. */
const STEPPING_PACE: f32 = 0.5;

/** For one that stands. Returns whether it steps toward its goal. It then walks, so that those ahead step on too. */
export function stepInside(walker: Walker): bool {
  if (walker.journey(JourneyField.Journey) !== f32(Journey.Arrived) || walker.left > 0) return false;
  const radius = walker.species.radius;
  const aimX = walker.journey(JourneyField.AimX);
  const aimY = walker.journey(JourneyField.AimY);
  const distance = lengthOf(aimX, aimY);
  if (distance <= walker.journey(JourneyField.Contact) + radius * 2) return false;
  for (let rest = nearby().fellows & nearby().walking; rest; rest &= rest - 1) {
    const index = ctz(rest);
    if (gapTo(index) > radius * PRESSING || journeyOf(speciesAt(index), JourneyField.Spreads, rowAt(index)) !== 0)
      continue;
    if (-nearAlong(index, aimX, aimY) < near(Near.Distance, index) * distance * BEHIND) continue;
    walker.desire(aimX / distance, aimY / distance, walker.speed * STEPPING_PACE, 0);
    walker.stance = Stance.Walking;
    return true;
  }
  return false;
}
