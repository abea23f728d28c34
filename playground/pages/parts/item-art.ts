import type { Point } from 'turnwise';
import type { Agent } from 'turnwise/world';
import { along, FULL_TURN } from '../../draw/pen.ts';
import { palette } from '../../draw/theme.ts';
import type { Stage } from '../../stage.ts';
import { handItems, itemRadius } from './item-scene.ts';

const UNSEEN_ALPHA = 0.25;
const SPIKES = 8;

function burr(centre: Point, radius: number): Point[] {
  return Array.from({ length: 2 * SPIKES }, (_, corner) =>
    along(centre, (corner / (2 * SPIKES)) * FULL_TURN, radius * (corner % 2 ? 0.8 : 1.25)),
  );
}

/** A pleasing item is round and marked +, and a displeasing one spiked and marked −. Any not in `seen` are dimmed. */
export function drawItems(stage: Stage, seen?: Agent[]): void {
  const { pen, world } = stage;
  const { green, rose, ground } = palette();
  const arm = itemRadius(stage) * 0.45;
  const mark = { stroke: ground, width: 2 };
  for (const item of handItems(world)) {
    const radius = itemRadius(stage, item.intensity);
    const halo = radius * 1.15 + arm;
    const pleasing = item.intensity > 0;
    const fill = pleasing ? green : rose;
    const alpha = !seen || seen.includes(item) ? 1 : UNSEEN_ALPHA;
    pen.acrossEdges(item, halo, () => {
      pen.circle(item, halo, { fill, alpha: alpha * 0.16 });
      if (pleasing) pen.circle(item, radius, { fill, alpha });
      else pen.polygon(burr(item, radius), { fill, alpha });
      for (const heading of pleasing ? [0, FULL_TURN / 4] : [0]) {
        pen.line([along(item, heading, -arm), along(item, heading, arm)], mark);
      }
    });
  }
}
