// Judges a meeting from positions and headings alone, so that every library is judged alike.

import type { Point } from 'turnwise';
import { distance } from '../../maps/lines.ts';
import { type Crowd, FlipCounter } from '../judge.ts';
import { CROWD } from '../maps.ts';
import type { Errand, Meeting } from './scenes.ts';

const LONGEST_SECONDS = 40;
/** Two whose centres are nearer than this touch. */
const TOUCHING = 2 * CROWD.radius * 1.02;

export interface Score {
  /** The mean time to get there, over that at full speed with nobody else about. Infinity if any never does. */
  time: number;
  /** How often a walker comes to touch one that is not of its squad. */
  contacts: number;
  /** For each second walked. */
  flips: number;
  /** The steps until the last was there. */
  steps: number;
}

type Walk = Required<Errand> & { index: number; reach: number };

/** One is there within a diameter of its goal, or within the disc that its squad fills. */
function walksOf({ errands }: Meeting): Walk[] {
  return errands.flatMap(({ from, to }, index) => {
    const squad = errands.filter((other) => other.to === to).length;
    return to ? [{ from, to, index, reach: 2 * CROWD.radius * Math.sqrt(squad) }] : [];
  });
}

function secondsAlone({ from, to, reach }: Walk, gate: Point | undefined): number {
  const length = gate ? distance(from, gate) + distance(gate, to) : distance(from, to);
  return Math.max(length - reach, 0) / CROWD.speed;
}

export function judgeMeeting(meeting: Meeting, crowd: Crowd): Score {
  const walks = walksOf(meeting);
  const walking = new Set(walks);
  const flips = new FlipCounter(crowd.units);
  let touched = new Set<number>();
  let [steps, seconds, contacts] = [0, 0, 0];
  for (; walking.size > 0 && steps * CROWD.dt < LONGEST_SECONDS; steps++) {
    crowd.step();
    const units = crowd.units.map(({ x, y, heading }) => ({ x, y, heading }));
    const touching = new Set<number>();
    for (const walk of walking) {
      const unit = units[walk.index];
      units.forEach(({ x, y }, other) => {
        const isStranger = meeting.errands[other].to !== walk.to;
        if (isStranger && (x - unit.x) ** 2 + (y - unit.y) ** 2 <= TOUCHING ** 2)
          touching.add(walk.index * units.length + other);
      });
      flips.note(walk.index, unit.heading);
      seconds += CROWD.dt;
      if (distance(unit, walk.to) <= walk.reach) walking.delete(walk);
    }
    for (const pair of touching) if (!touched.has(pair)) contacts++;
    touched = touching;
  }
  const alone = walks.reduce((sum, walk) => sum + secondsAlone(walk, meeting.gate), 0);
  const time = walking.size > 0 ? Infinity : seconds / alone;
  return { time, contacts: contacts / walks.length, flips: flips.count / seconds, steps };
}
