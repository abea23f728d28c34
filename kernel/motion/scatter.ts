// The random places and headings that a scene's agents start with.

import { live, loadLanes, world, writeLanes } from '../core/context';
import { Field, LANES, Species } from '../core/layout';
import { cosine, sine } from '../core/math';
import { confineX, confineY } from '../core/plane';
import { anyAngle, Purpose, uniform } from '../core/random';

/** Spreads the rows from `first` evenly over a disc, or over the world if `radius` is negative. Ids must be set. */
export function scatter(species: Species, first: i32, centreX: f32, centreY: f32, radius: f32, speed: f32): void {
  for (let row = first; row < species.count; row += LANES) {
    const ids = loadLanes(live(species, Field.Id), row);
    let x = uniform(ids, Purpose.StartPlace) * splat(world.width);
    let y = uniform(ids, Purpose.StartPlace + 1) * splat(world.height);
    if (radius >= 0) {
      const distance = sqrtEach(uniform(ids, Purpose.StartPlace)) * splat(radius);
      const bearing = anyAngle(ids, Purpose.StartPlace + 1);
      x = cosine(bearing) * distance + splat(centreX);
      y = sine(bearing) * distance + splat(centreY);
    }
    writeLanes(species, Field.X, row, confineX(species, x));
    writeLanes(species, Field.Y, row, confineY(species, y));

    const heading = anyAngle(ids, Purpose.StartHeading);
    const hx = cosine(heading);
    const hy = sine(heading);
    writeLanes(species, Field.Hx, row, hx);
    writeLanes(species, Field.Hy, row, hy);
    writeLanes(species, Field.Vx, row, hx * splat(speed));
    writeLanes(species, Field.Vy, row, hy * splat(speed));
  }
}
