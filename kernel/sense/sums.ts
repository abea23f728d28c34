// Fills a sight's Sums for a group: finds the candidates, samples them if the sight allows, and runs the pair loop.

import { idOf, read } from '../core/context';
import { runCount, runEnd, runStart } from '../core/grid';
import { Group } from '../core/group';
import { Field, Species } from '../core/layout';
import { lanesIn } from '../core/modes';
import { largerSize } from '../core/plane';
import { mix, Purpose, uniformFor } from '../core/random';
import * as candidates from './candidates';
import { CAPACITY, candidateCount, FRACTION_BITS } from './candidates';
import { isPlain, sumAlone, sumWithInner } from './pairs';
import { Sight, Sums, speciesSeen, sumsOf } from './sight';

/**
 * The cells round a group hold a few times more agents than are in range. Up to this many times the sample, all are
 * tested for range first, so that a crowd no larger than the sample is summed exactly.
 */
const SIFTED_SAMPLES: i32 = 4;

function clearSums(sums: Sums): void {
  sums.towardX = splat(0);
  sums.towardY = splat(0);
  sums.alongX = splat(0);
  sums.alongY = splat(0);
  sums.size = splat(0);
  sums.count = splat(0);
  sums.shared = splat(0);
}

/** `onSpot` counts candidates on each lane's spot; `selves` masks the lanes that were among the candidates. */
function noteShared(sight: Sight, onSpot: v128, selves: v128, served: v128, withInner: bool): void {
  const shared = served & i32x4.gt_s(i32x4.add(onSpot, selves), splat(0));
  sumsOf(sight).shared |= shared;
  if (withInner) sumsOf(sight.inner).shared |= shared;
}

function samplingPhase(group: Group, sight: Sight): f32 {
  return uniformFor(mix(idOf(group.species, group.first)) + u32(sight.result), Purpose.Sampling);
}

// @inline
function sumListful(group: Group, sight: Sight, others: Species, served: v128, scale: f32, withInner: bool): v128 {
  return withInner ? sumWithInner(group, sight, others, served, scale) : sumAlone(group, sight, others, served, scale);
}

/** Sums the list as a sample in which each candidate stands for `scale` agents. */
function sumSample(group: Group, sight: Sight, others: Species, served: v128, scale: f32, withInner: bool): void {
  const onSpot = sumListful(group, sight, others, served, scale, withInner);
  if (!anyOf(onSpot)) return;
  const selves = others === group.species ? candidates.listed(group.first) : splat(0);
  noteShared(sight, onSpot, selves, served, withInner);
}

/** Samples the `rows` round the group evenly. Returns whether the same sample served the inner sight. */
function sampleRows(group: Group, sight: Sight, others: Species, served: v128, rows: i32): bool {
  let withInner = !!sight.inner && isPlain(sight, others);
  if (withInner) {
    // In a crush the inner sight would sample much the same rows. Elsewhere too few of these would be in its range.
    const innerRange = sight.inner.range;
    withInner = candidates.findRunsNear(others, innerRange) * 2 > rows;
    candidates.findRunsNear(others, sight.range);
  }
  const stride = (i64(rows) << FRACTION_BITS) / sight.sample;
  for (let position = i64(f64(stride) * samplingPhase(group, sight)); position >> FRACTION_BITS < rows; ) {
    position = candidates.addEvery(others, position, stride);
    sumSample(group, sight, others, served, f32(rows) / f32(sight.sample), withInner);
  }
  return withInner;
}

/** Adds one species to a sight's sums. Returns whether the inner sight was served in the same pass. */
function sumSpecies(group: Group, sight: Sight, others: Species, served: v128): bool {
  const range = sight.range;
  const sample = sight.sample;
  const rows = candidates.findRunsNear(others, range);
  if (rows === 0) return true;
  candidates.checkForWalls(sight);

  if (sample > 0 && rows > sample && (rows > CAPACITY || rows > sample * SIFTED_SAMPLES)) {
    return sampleRows(group, sight, others, served, rows);
  }

  const withInner = !!sight.inner && isPlain(sight, others);
  const wraps = candidates.reachesEdge(range);
  let onSpot = splat(0);
  candidates.clear();
  for (let run = 0; run < runCount; run++) {
    for (let start = runStart(run), end = runEnd(run); start < end; start += CAPACITY) {
      const stop = min(end, start + CAPACITY);
      if (candidateCount + stop - start > CAPACITY) {
        onSpot = i32x4.add(onSpot, sumListful(group, sight, others, served, 1, withInner));
        candidates.clear();
      }
      if (wraps) candidates.addNear(others, start, stop, range, true);
      else candidates.addNear(others, start, stop, range, false);
    }
  }

  if (sample > 0 && candidateCount > sample && rows > sample) {
    const scale = f32(candidateCount) / f32(sample);
    candidates.thin(sample, samplingPhase(group, sight));
    sumSample(group, sight, others, served, scale, false);
    return false;
  }

  onSpot = i32x4.add(onSpot, sumListful(group, sight, others, served, 1, withInner));
  const selves = i32x4.splat(others === group.species ? -1 : 0);
  noteShared(sight, onSpot, selves, served, withInner);
  return withInner;
}

/** Serves the lanes in batches that are close together: one search round lanes far apart would take in too much. */
function senseSpecies(group: Group, sight: Sight, others: Species, lanes: i32): void {
  const span = splat(max(sight.range, 2 * others.grid.cellHeight));
  for (let waiting = lanes; waiting; ) {
    const row = group.first + ctz(waiting);
    const leadX = splat(read(group.species, Field.X, row));
    const leadY = splat(read(group.species, Field.Y, row));
    const gap = largerSize(group.x - leadX, group.y - leadY);
    const batch = bitsOf(gap <= span) & waiting;
    waiting &= ~batch;

    const served = maskOf(batch);
    const x = choose(served, group.x, leadX);
    const y = choose(served, group.y, leadY);
    candidates.surround(lowest(x), lowest(y), highest(x), highest(y));
    const innerServed = sumSpecies(group, sight, others, served);
    if (sight.inner && !innerServed) sumSpecies(group, sight.inner, others, served);
  }
}

function sumSight(group: Group, sight: Sight): void {
  clearSums(sumsOf(sight));
  if (sight.inner) clearSums(sumsOf(sight.inner));
  const lanes = lanesIn(group, sight.modes);
  for (let member = 0; member < sight.speciesCount; member++)
    senseSpecies(group, sight, speciesSeen(sight, member), lanes);
}

/** Takes the sums of every sight that has them. The other sights are queried by their rules. */
// @inline
export function sense(group: Group): void {
  for (let sight = changetype<Sight>(group.species.sights); sight; sight = sight.next) sumSight(group, sight);
}
