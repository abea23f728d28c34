// A world's agents as plain data, from either back end. A page uses this too, so it imports nothing.

const COLUMNS = ['x', 'y', 'z', 'hx', 'hy', 'hz'];

/** In order of id. */
export async function rowsOf(world) {
  const rows = [];
  for (const species of Object.keys(world.scene.species)) {
    const columns = world.read ? await world.read(species) : world.columns(species);
    for (let row = 0; row < columns.count; row++) {
      const id = columns.id[row];
      const at = (column) => column?.[row] ?? 0;
      const {
        vx,
        vy,
        vz = 0,
      } = world.read ? { vx: at(columns.vx), vy: at(columns.vy), vz: at(columns.vz) } : world.get(id);
      const traits = Object.fromEntries(Object.entries(columns.traits).map(([name, column]) => [name, at(column)]));
      rows.push({
        id,
        species,
        ...Object.fromEntries(COLUMNS.map((name) => [name, at(columns[name])])),
        vx,
        vy,
        vz,
        traits,
      });
    }
  }
  return rows.sort((a, b) => a.id - b.id);
}

/** Adds agents, which come species by species, and returns the rows after some steps. It disposes of the world. */
export async function rowsAfter(world, agents, steps) {
  for (const species of Object.keys(world.scene.species))
    world.add(
      species,
      agents.flatMap(([name, agent]) => (name === species ? [agent] : [])),
    );
  world.step(steps);
  return rowsOf(world).finally(() => world.dispose());
}
