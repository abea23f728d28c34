// Puts the rows of a long table in order of frame and then of individual, so that the order of the file's rows cannot
// change the last digit of a sum.
import { show } from '../../scene/errors.ts';
import { errorAtLine } from '../../text/table/index.ts';
import type { Collected } from './collect.ts';
import type { Columns } from './columns.ts';
import { MOST } from './samples.ts';

/** `order` lists indexes from the lowest thing, and `ranks` gives each one's place in that. */
type Ranking = { readonly order: Uint32Array; readonly ranks: Uint32Array };

interface Sorted {
  readonly who: Ranking;
  readonly when: Ranking;
  readonly rows: Uint32Array;
  /** Where each frame starts in `rows`, and then where the last one ends. */
  readonly starts: Uint32Array;
}

function ranking(count: number, compare: (a: number, b: number) => number): Ranking {
  const order = new Uint32Array(count).map((_, index) => index).sort(compare);
  const ranks = new Uint32Array(count);
  for (let rank = 0; rank < count; rank++) ranks[order[rank]] = rank;
  return { order, ranks };
}

/** A counting sort, which takes linear time. */
function byFrame({ stamp }: Collected, { ranks }: Ranking): Pick<Sorted, 'rows' | 'starts'> {
  const starts = new Uint32Array(ranks.length + 1);
  for (let row = 0; row < stamp.length; row++) starts[ranks[stamp.at(row)] + 1]++;
  for (let frame = 0; frame < ranks.length; frame++) starts[frame + 1] += starts[frame];
  const next = starts.slice();
  const rows = new Uint32Array(stamp.length);
  for (let row = 0; row < stamp.length; row++) rows[next[ranks[stamp.at(row)]]++] = row;
  return { rows, starts };
}

/** In place, a frame at a time: a second counting sort would need a second list of all the rows. */
function sortEachFrame({ individual }: Collected, { who, rows, starts }: Sorted): void {
  let keys = new Float64Array(0);
  for (let frame = 1; frame < starts.length; frame++) {
    const own = rows.subarray(starts[frame - 1], starts[frame]);
    if (keys.length < own.length) keys = new Float64Array(own.length);
    // A rank and a row fit in one number, and numbers sort far faster than a comparison can.
    for (let at = 0; at < own.length; at++) keys[at] = who.ranks[individual.at(own[at])] * MOST.rows + own[at];
    keys.subarray(0, own.length).sort();
    for (let at = 0; at < own.length; at++) own[at] = keys[at] % MOST.rows;
  }
}

/** Names the pair whose later row is first in the file. The rows of a pair are side by side. */
function checkSingle({ rows }: Sorted, collected: Collected, columns: Columns, name: string): void {
  const { individual, stamp, lines } = collected;
  let [first, again] = [0, Infinity];
  for (let place = 1; place < rows.length; place++) {
    const [a, b] = [rows[place - 1], rows[place]];
    if (b < again && individual.at(a) === individual.at(b) && stamp.at(a) === stamp.at(b)) [first, again] = [a, b];
  }
  if (again === Infinity) return;
  const who = `${columns.id?.name} ${show(collected.individuals.ids[individual.at(again)])}`;
  const when = `${columns.frame ? 'in frame' : 'at time'} ${collected.stamps[stamp.at(again)]}`;
  const fault = `${who} is given twice ${when}, here and on line ${lines.at(first)}. Keep one.`;
  throw errorAtLine(name, lines.at(again), fault);
}

/** Throws if an individual is twice in a frame. */
export function sortRows(collected: Collected, columns: Columns, name: string): Sorted {
  const { individuals, stamps } = collected;
  const who = ranking(individuals.ids.length, (a, b) => individuals.compare(a, b));
  const when = ranking(stamps.length, (a, b) => stamps[a] - stamps[b]);
  const sorted = { who, when, ...byFrame(collected, when) };
  sortEachFrame(collected, sorted);
  checkSingle(sorted, collected, columns, name);
  return sorted;
}
