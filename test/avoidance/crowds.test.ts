import { expect, test } from 'vitest';
import { judgeMeeting } from '../../bench/crowd/meetings/judge.ts';
import { meetingOf } from '../../bench/crowd/meetings/scenes.ts';
import { turnwiseMeeting } from '../../bench/crowd/meetings/turnwise.ts';
import { times } from './support.ts';

const SEEDS = times(2 * Number(process.env.ROUNDS ?? 1), (index) => index + 1);

test.each([
  ['ring', 1.1, 0.3, 0.4],
  ['junction', 1.08, 0.4, 0.6],
  ['street', 1.1, 1, 0.8],
  ['gateway', 1.4, 4, 1.3],
  ['market', 1.15, 0.5, 1.3],
  ['squads', 1.25, 1, 0.8],
])('in the %s, walkers lose little time, seldom touch and do not dither', (name, time, contacts, flips) => {
  for (const seed of SEEDS) {
    const meeting = meetingOf(name, seed);
    const score = judgeMeeting(meeting, turnwiseMeeting(meeting));
    expect(score.time, `time, seed ${seed}`).toBeLessThan(time);
    expect(score.contacts, `contacts, seed ${seed}`).toBeLessThan(contacts);
    expect(score.flips, `flips, seed ${seed}`).toBeLessThan(flips);
  }
});

test('the judge counts one contact each for two that walk through each other at full speed', () => {
  const errands = [1, -1].map((side) => ({ from: { x: -100 * side, y: 0 }, to: { x: 100 * side, y: 0 } }));
  const units = errands.map(({ from }) => ({ ...from, heading: 0 }));
  const step = () => {
    units[0].x += 100 / 60;
    units[1].x -= 100 / 60;
  };
  const score = judgeMeeting({ columns: 1, rows: 1, errands }, { units, step });
  expect(score).toMatchObject({ time: expect.closeTo(1, 1), contacts: 1, flips: 0 });
});
