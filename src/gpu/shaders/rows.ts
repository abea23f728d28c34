// Finding, reading and writing an agent's row.

/** Needs `world` and `species`. */
export const ROWS = /* wgsl */ `
fn wordOf(kind: u32, column: u32, row: u32) -> u32 {
  return species[kind].firstWord + column * species[kind].capacity + row - species[kind].firstRow;
}

// The species of the agent in a row, or NONE if the row is spare.
fn kindAt(row: u32) -> u32 {
  var low = 0u;
  var high = world.speciesCount;
  while (high - low > 1) {
    let middle = (low + high) / 2;
    if (species[middle].firstRow <= row) { low = middle; } else { high = middle; }
  }
  return select(NONE, low, row - species[low].firstRow < species[low].count);
}`;

/** For a shader that has a thread for each agent. Needs `nextColumns` too. */
export const OWN_ROW = /* wgsl */ `
struct Agent { kind: u32, row: u32, id: u32, position: Vector, direction: Vector }
var<private> me: Agent;

fn writeWord(column: u32, word: u32) { nextColumns[wordOf(me.kind, column, me.row)] = word; }
fn write(column: u32, value: f32) { writeWord(column, bitcast<u32>(value)); }
fn written(column: u32) -> f32 { return bitcast<f32>(nextColumns[wordOf(me.kind, column, me.row)]); }

fn ownValue(column: u32, usual: f32) -> f32 {
  if (column == NONE) { return usual; }
  return written(column);
}

fn writeVector(column: u32, vector: Vector) {
  write(column, vector.x);
  write(column + 1, vector.y);
  if (SPATIAL) { write(column + 2, vector[Z]); }
}

fn writtenVector(column: u32) -> Vector {
  var vector = Vector(written(column));
  vector.y = written(column + 1);
  if (SPATIAL) { vector[Z] = written(column + 2); }
  return vector;
}`;

/** For one that makes its next row from its present one. Needs `poses` and `columns` too. */
export const NEXT_ROW = /* wgsl */ `
fn loadAgent(kind: u32, row: u32) {
  let pose = unpacked(poses[row]);
  me = Agent(kind, row, columns[wordOf(kind, ID, row)], pose.position, pose.direction);
}

fn carry(first: u32, end: u32) {
  for (var column = first; column < end; column++) { writeWord(column, columns[wordOf(me.kind, column, me.row)]); }
}`;
