// Where a round body can go on the tower defence's map, found from Tiled's JSON with no help from the library.

/** Pixels between the points that are tried. The tightest gap on a grid of 48 leaves a tortoise's centre 13. */
const SPACING = 8;

/** Returns a test of whether a body can reach the exit from a point, with towers on these cells. */
export function floodFromExit(map, towers, { radius, swims }) {
  const layer = (name) => map.layers.find((each) => each.name === name);
  const [walls, water, paving] = ['Walls', 'Water', 'Paving'].map((name) => layer(name).data);
  const solid = walls.map((wall, index) => wall > 0 || (!swims && water[index] > 0 && paving[index] === 0));
  for (const { column, row } of towers) solid[row * map.width + column] = true;

  const size = map.tilewidth;
  function fits(x, y) {
    for (let row = Math.floor((y - radius) / size); row * size < y + radius; row++) {
      for (let column = Math.floor((x - radius) / size); column * size < x + radius; column++) {
        const outside = column < 0 || row < 0 || column >= map.width || row >= map.height;
        if (!outside && !solid[row * map.width + column]) continue;
        const dx = Math.max(column * size - x, 0, x - (column + 1) * size);
        const dy = Math.max(row * size - y, 0, y - (row + 1) * size);
        if (dx * dx + dy * dy < radius * radius) return false;
      }
    }
    return true;
  }

  const across = (map.width * size) / SPACING;
  const indexOf = ({ x, y }) => Math.round(y / SPACING) * across + Math.round(x / SPACING);
  const reached = new Uint8Array((across * map.height * size) / SPACING);
  const pending = [indexOf(layer('Exit').objects[0])];
  for (const index of pending) {
    if (reached[index] || !fits((index % across) * SPACING, Math.floor(index / across) * SPACING)) continue;
    reached[index] = 1;
    pending.push(index - 1, index + 1, index - across, index + across);
  }
  return (point) => reached[indexOf(point)] === 1;
}
