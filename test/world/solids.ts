// Solid agents that keep to one stride, and measures of where they end.

import { worldOf } from './support.ts';

/** With this dt a speed is a stride. */
export function solidWorld(species, scene = {}) {
  const solid = Object.entries(species).map(([name, each]) => [name, { solid: true, radius: 5, ...each }]);
  return worldOf({ edges: 'open', dt: 1, ...scene, species: Object.fromEntries(solid) });
}

export function launch(world, species, x, y, dx = 0, dy = 0) {
  return world.add(species, { x, y, heading: Math.atan2(dy, dx), speed: Math.hypot(dx, dy) / world.scene.dt });
}

export function recordTouches(world, a, b) {
  const pairs = [];
  world.on('touch', a, b, (first, second) => pairs.push([first.id, second.id]));
  return pairs;
}

/** Adds agents on a line of constant x, from y = 0 to `height`, at most `spacing` apart. */
export function column(world, species, x, height, spacing) {
  return Array.from({ length: Math.ceil(height / spacing) + 1 }, (_, at) => launch(world, species, x, at * spacing));
}

/** Adds agents on a triangular lattice whose first column is at `left`, and whose middle is at y = 0. */
export function lattice(world, species, left, side, spacing) {
  return Array.from({ length: side * side }, (_, index) => {
    const [across, down] = [Math.floor(index / side), index % side];
    return launch(
      world,
      species,
      left + across * spacing * Math.sqrt(0.75),
      (down - side / 2 + (across % 2) / 2) * spacing,
    );
  });
}
