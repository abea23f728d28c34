import type { World } from '../world/index.ts';
import { motionOf } from '../world/inspect/index.ts';
import type { Look } from './looks.ts';
import type { Projection } from './projection.ts';
import { MIN_SIZE, sizeOf } from './sizes.ts';
import { FULL_BLEND, type Sprites } from './sprites.ts';

/** Limits on how far intensity shrinks or swells a disc of default size. */
const MIN_SWELL = 0.5;
const MAX_SWELL = 4;

/** Fills `sprites` with one species, placed between its last two steps. */
export function layOutSpecies(sprites: Sprites, world: World, look: Look, projection: Projection): void {
  const { width, height, dt } = world.scene;
  const { count, x, y, hx, hy, vx, vy, turn, glide, intensity, lag } = motionOf(world, look.species);
  const { x: glideX, y: glideY, heading: glideHeading } = glide;
  const { scale, offsetX, offsetY, area, window } = projection;
  const spanX = width * scale;
  const spanY = height * scale;
  const plainSize = sizeOf(look, count, projection);
  const swell = look.size === undefined && look.shape === 'disc' ? intensity : undefined;
  const { x: startX, y: startY } = window ?? { x: 0, y: 0 };
  const left = offsetX + startX * scale;
  const top = offsetY + startY * scale;
  const middleX = area.x + area.width / 2 - left;
  const middleY = area.y + area.height / 2 - top;
  const { from = 0, to = 1 } = look.blendedBy ?? {};
  const traits = look.blendedBy && world.columns(look.species).traits[look.blendedBy.trait];

  sprites.count = 0;
  for (let i = 0; i < count; i++) {
    const factor = swell ? Math.min(MAX_SWELL, Math.max(MIN_SWELL, Math.sqrt(Math.abs(swell[i])))) : 1;
    const size = Math.max(MIN_SIZE, plainSize * factor);
    let atX = (x[i] - vx[i] * dt * lag * glideX[i] - startX) * scale;
    let atY = (y[i] - vy[i] * dt * lag * glideY[i] - startY) * scale;
    if (window) {
      atX -= Math.floor(atX / spanX) * spanX;
      atY -= Math.floor(atY / spanY) * spanY;
    }
    if (Math.abs(atX - middleX) > area.width / 2 + size + 1 || Math.abs(atY - middleY) > area.height / 2 + size + 1)
      continue;
    const unturned = turn[i] * lag * glideHeading[i];
    const cos = Math.cos(unturned) * size;
    const sin = Math.sin(unturned) * size;
    const tipX = hx[i] * cos + hy[i] * sin;
    const tipY = hy[i] * cos - hx[i] * sin;
    const blend = traits ? Math.round(Math.min(1, Math.max(0, (traits[i] - from) / (to - from))) * FULL_BLEND) : 0;
    if (window) {
      const acrossX = atX < size ? spanX : atX > spanX - size ? -spanX : 0;
      const acrossY = atY < size ? spanY : atY > spanY - size ? -spanY : 0;
      if (acrossX) sprites.push(atX + acrossX + left, atY + top, tipX, tipY, blend);
      if (acrossY) sprites.push(atX + left, atY + acrossY + top, tipX, tipY, blend);
      if (acrossX && acrossY) sprites.push(atX + acrossX + left, atY + acrossY + top, tipX, tipY, blend);
    }
    sprites.push(atX + left, atY + top, tipX, tipY, blend);
  }
}
