// Finds the runs of sorted rows that may hold an agent's neighbours.
//
// A grid repeats in every direction. That serves a wrapped world, and lets a few cells cover an open one: agents from
// other repeats are candidates too, and fail the test of distance. Cells are short along x, so each line of them is cut
// to the chord of the circle that is searched.

/**
 * By dimension. As on the CPU, a crowd is summed exactly while its candidates are at most this many times the sample.
 */
export const EXACT_SAMPLES = { 2: 4, 3: 10 };
/** A rule with a sample and a range of more lines than this samples the whole species instead. */
export const MOST_LINES_OF_SAMPLE = 1024;

export const SEARCH = /* wgsl */ `
// As a share of the largest length involved: more than rounding can move a place.
const SEARCH_MARGIN = 1e-6;
const EXACT_SAMPLES = select(${EXACT_SAMPLES[2]}u, ${EXACT_SAMPLES[3]}u, SPATIAL);
// Beyond those, this many times the sample are visited, of which about one sample's worth are in range.
const VISITED_SAMPLES = select(2u, 4u, SPATIAL);

struct Search {
  // The run to go through, of which every stride-th row counts.
  row: u32,
  end: u32,
  stride: u32,
  reachSquared: f32,
  // Whether it goes over the whole species as one run.
  isWhole: bool,
  // Slots that are yet to come, where a line crosses the end of the grid.
  rest: vec2u,
  kind: u32,
  cells: Cell,
  // The box of cells: its size, its first one in the grid, and the agent's place from that one's corner.
  span: Cell,
  low: Cell,
  place: Vector,
  // The size of a cell. It is 0 along an axis that the box spans, where a cell stands for many places.
  cellSize: Vector,
  // The next line of the box, and how many are left.
  line: Cell,
  linesLeft: i32,
}

fn slotsOf(kind: u32, firstCell: u32, endCell: u32) -> vec2u {
  return vec2u(cellStarts[species[kind].firstCell + firstCell], cellStarts[species[kind].firstCell + endCell]);
}

// The slots of the search's next line, up to the end of the grid.
fn nextLine(search: ptr<function, Search>) -> vec2u {
  let line = (*search).line;
  (*search).linesLeft--;
  (*search).line.y++;
  if (SPATIAL && (*search).line.y == (*search).span.y) {
    (*search).line.y = 0;
    (*search).line[Z]++;
  }

  let place = (*search).place;
  var gap = max(max(Vector(line) - place, place - Vector(line + 1)), Vector()) * (*search).cellSize;
  gap.x = 0;
  let chordSquared = (*search).reachSquared - dot(gap, gap);
  if (chordSquared < 0) { return vec2u(); }
  var ends = vec2i(0, (*search).span.x - 1);
  if ((*search).cellSize.x > 0) {
    let half = sqrt(chordSquared) * species[(*search).kind].cellsPerUnit.x;
    ends = clamp(vec2i(floor(vec2f(place.x - half, place.x + half))), ends.xx, ends.yy);
  }

  let cells = (*search).cells;
  var cell = (*search).low + line;
  cell.x += ends.x;
  cell -= select(Cell(), cells, cell >= cells);
  let first = indexOf(cell, cells);
  let wanted = ends.y - ends.x + 1;
  let taken = min(wanted, cells.x - cell.x);
  let lineStart = first - u32(cell.x);
  if (taken < wanted) { (*search).rest = slotsOf((*search).kind, lineStart, lineStart + u32(wanted - taken)); }
  return slotsOf((*search).kind, first, first + u32(taken));
}

fn nextRun(search: ptr<function, Search>) -> bool {
  var slots = (*search).rest;
  (*search).rest = vec2u();
  if (slots.x == slots.y) {
    if ((*search).linesLeft == 0) { return false; }
    slots = nextLine(search);
  }
  let rows = slots + species[(*search).kind].firstRow - species[(*search).kind].firstSlot;
  // A stride carries on from one run into the next.
  (*search).row = rows.x + (*search).row - (*search).end;
  (*search).end = rows.y;
  return true;
}

fn exactSearch(kind: u32, reach: f32, mostLines: u32) -> Search {
  var search = Search();
  let cells = species[kind].cells;
  let perUnit = species[kind].cellsPerUnit;
  let padded = reach + SEARCH_MARGIN * (reach + largestSize(me.position) + largestSize(world.period));
  let place = inRange(me.position * perUnit);
  let low = floor(inRange(place - padded * perUnit));
  let span = Cell(floor(inRange(place + padded * perUnit))) - Cell(low) + 1;
  let spansAxis = span >= cells;
  search.stride = 1;
  search.reachSquared = padded * padded;
  search.kind = kind;
  search.cells = cells;
  search.span = min(span, cells);
  search.low = select(folded(Cell(low), cells), Cell(), spansAxis);
  search.place = place - low;
  search.cellSize = select(1 / perUnit, Vector(), spansAxis);
  search.linesLeft = search.span.y * select(1, search.span[Z], SPATIAL);
  search.isWhole = all(spansAxis) || u32(search.linesLeft) > mostLines;
  if (search.isWhole) {
    search.linesLeft = 0;
    search.rest = species[kind].firstSlot + vec2u(0, species[kind].count);
  }
  return search;
}

fn candidatesOf(search: Search) -> u32 {
  var trial = search;
  var total = 0u;
  while (nextRun(&trial)) {
    total += trial.end - trial.row;
    trial.row = trial.end;
  }
  return total;
}

fn rowsOfOwnCell(kind: u32) -> vec2u {
  let cell = cellAt(kind, me.position);
  return slotsOf(kind, cell, cell + 1) + species[kind].firstRow - species[kind].firstSlot;
}

// Where in a stride this agent's samples start, from 0 to 1.
var<private> samplingPhase: f32;

struct Sampling { stride: u32, skip: u32 }

fn mostSummedExactly(sample: u32) -> u32 {
  return min(select(NONE, sample * EXACT_SAMPLES, sample > 0), job.mostCandidates);
}

// Of a crowd that is too large for the rule's sample, or for the job, it takes an even share.
fn sampleOf(candidates: u32, sample: u32) -> Sampling {
  if (candidates <= mostSummedExactly(sample)) { return Sampling(1, 0); }
  let asked = select(NONE, sample * VISITED_SAMPLES, sample > 0);
  if (asked > job.mostCandidates) { atomicStore(&crushed, 1u); }
  let stride = (candidates - 1) / min(asked, job.mostCandidates) + 1;
  return Sampling(stride, u32(samplingPhase * f32(stride)));
}

fn startSearch(crowd: Crowd, reach: f32, sample: u32) -> Search {
  var search = exactSearch(crowd.kind, reach, select(job.mostCandidates, ${MOST_LINES_OF_SAMPLE}, sample > 0));
  if (species[crowd.kind].count <= mostSummedExactly(sample)) { return search; }
  let sampling = sampleOf(candidatesOf(search), sample);
  search.stride = sampling.stride;
  search.row = sampling.skip;
  return search;
}`;
