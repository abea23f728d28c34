import { createWorld, goTo } from 'turnwise/world';

export const UNIT = { radius: 6, solid: true, speed: 100, turnRate: '360deg', steer: [goTo()] };

export { gap as distance, rect } from '../world/partitions.ts';

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export function crowd(species = {}, scene = {}) {
  return createWorld({ edges: 'wall', ...scene, species: { unit: UNIT, ...species } });
}

/** Adds an agent that faces its target. */
export function send(world, [x, y], [toX, toY], { species = 'unit', ...options } = {}) {
  return world.add(species, { x, y, heading: Math.atan2(toY - y, toX - x), target: { x: toX, y: toY }, ...options });
}

/** The least gap between two of the bodies. Negative if they overlap. */
function leastGap(world, agents) {
  const { edges, width, height, species } = world.scene;
  const short = (offset, period) => (edges === 'wrap' ? offset - period * Math.round(offset / period) : offset);
  const bodies = agents.map(({ x, y, species: name }) => ({ x, y, radius: species[name].radius }));
  let least = Infinity;
  for (const [index, a] of bodies.entries()) {
    for (const b of bodies.slice(0, index))
      least = Math.min(least, Math.hypot(short(a.x - b.x, width), short(a.y - b.y, height)) - a.radius - b.radius);
  }
  return least;
}

/** Steps until each of the walkers has arrived. Gives the seconds that took, and the least gap among those watched. */
export function walk(world, walkers, { watched = walkers, limit = 30, each } = {}) {
  const { dt } = world.scene;
  const waiting = new Set(walkers);
  let [steps, gap] = [0, Infinity];
  for (; waiting.size > 0 && steps * dt < limit; steps++) {
    world.step();
    each?.();
    gap = Math.min(gap, leastGap(world, watched));
    for (const walker of waiting) if (walker.journey === 'arrived') waiting.delete(walker);
  }
  return { seconds: waiting.size > 0 ? Infinity : steps * dt, gap };
}
