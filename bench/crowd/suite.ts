import { sum } from 'd3-array';
import type { createWorld } from 'turnwise/world';
import { yuka } from '../flock/yuka.ts';
import { format, type Suite, startTable } from '../suite.ts';
import { ongoing, type Run, ratio, timeSteps } from '../timing.ts';
import { judge } from './judge.ts';
import { MAPS } from './maps.ts';
import { printMeetings } from './meetings/table.ts';
import { town, turnwiseCrowd } from './turnwise.ts';
import { yukaCrowd } from './yuka.ts';

const PEERS = { Turnwise: turnwiseCrowd, Yuka: yukaCrowd };
const TOWN_UNITS = 5000;
const TOWN_STEPS = 1200;
const TURN_STEPS = 20;
const YUKA_FLOCK = 2400;

/** The mean and the longest, in milliseconds. */
function costOf(run: Run, steps: number): [number, number] {
  const times = timeSteps(run, steps);
  return [sum(times) / steps, Math.max(...times)];
}

/** The two take turns of a few steps each, over the whole of their journeys. */
function printTownRatio(quick: boolean, other: typeof createWorld): void {
  const [ours, theirs] = [town(TOWN_UNITS), town(TOWN_UNITS, other)].map((world) => ongoing(world, TURN_STEPS));
  const { median, low, high } = ratio(ours, theirs, (quick ? 120 : TOWN_STEPS) / TURN_STEPS);
  console.log(
    `\nAmong 200 obstacles, over the other release: ${format(median, 2)} (${format(low, 2)} to ${format(high, 2)})`,
  );
}

export const run: Suite = async ({ quick, other }) => {
  await printMeetings(quick, other);

  const columns = ['Library', 'Map', 'At rest, s', 'Overlap, px', 'Into walls, px', 'Farthest, px', 'Flips a second'];
  const printMap = startTable('Crowd: 200 solid units of radius 6 cross a map to one goal', columns);
  for (const map of quick ? MAPS.slice(0, 1) : MAPS) {
    for (const [name, create] of Object.entries(PEERS)) {
      const { rest, overlap, intoWalls, farthest, flips } = judge(map, create(map));
      const rested = rest === Infinity ? 'never' : format(rest, 1);
      printMap([name, map.name, rested, format(overlap, 2), format(intoWalls, 2), format(farthest), format(flips, 2)]);
    }
  }

  const printCost = startTable('Crowd: the cost of a step', ['Workload', 'Agents', 'Mean, ms', 'Longest, ms']);
  const ours = costOf(town(TOWN_UNITS), quick ? 120 : TOWN_STEPS);
  printCost(['Turnwise, 200 obstacles', format(TOWN_UNITS), ...ours.map((time) => format(time, 1))]);
  const flocks = yuka.setups.map((create) => costOf(create(YUKA_FLOCK), quick ? 10 : 50));
  const [theirs] = flocks.sort((a, b) => a[0] - b[0]);
  printCost(["Yuka's flock, best grid", format(YUKA_FLOCK), ...theirs.map((time) => format(time, 1))]);
  if (other) printTownRatio(quick, other);
};
