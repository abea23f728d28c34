import { init } from 'recast-navigation';
import type { createWorld } from 'turnwise/world';
import { format, startTable } from '../../suite.ts';
import { fresh, ratio, type Side } from '../../timing.ts';
import type { Crowd } from '../judge.ts';
import { judgeMeeting, type Score } from './judge.ts';
import { recastMeeting } from './recast.ts';
import { MEETING_NAMES, type Meeting, meetingOf } from './scenes.ts';
import { turnwiseMeeting } from './turnwise.ts';

type Peer = (meeting: Meeting) => Crowd;

function scoreOf(peer: Peer, meeting: Meeting): Score {
  const crowd = peer(meeting);
  const score = judgeMeeting(meeting, crowd);
  crowd.dispose?.();
  return score;
}

function cellsOf(scores: readonly Score[]): string[] {
  return (['time', 'contacts', 'flips'] as const).map((measure) => {
    const mean = scores.reduce((sum, score) => sum + score[measure], 0) / scores.length;
    return mean === Infinity ? 'never' : format(mean, 2);
  });
}

/** `other` is the `createWorld` of another release. */
export async function printMeetings(quick: boolean, other: typeof createWorld | undefined): Promise<void> {
  await init();
  const peers = new Map<string, Peer>([
    ['Turnwise', turnwiseMeeting],
    ['recast-navigation', recastMeeting],
  ]);
  if (other) peers.set('The other release', (meeting) => turnwiseMeeting(meeting, other));
  const seeds = quick ? [1] : [1, 2, 3, 4, 5];
  const columns = [
    'Library',
    'Scene',
    'Time over a free walk',
    'Contacts',
    'Flips a second',
    "Our cost over the library's",
  ];
  const print = startTable('Crowd: solid units whose ways cross', columns);
  for (const name of quick ? MEETING_NAMES.slice(-1) : MEETING_NAMES) {
    const meetings = seeds.map((seed) => meetingOf(name, seed));
    const { steps } = scoreOf(turnwiseMeeting, meetings[0]);
    const sideOf = (peer: Peer): Side => fresh(() => peer(meetings[0]), steps);
    for (const [library, peer] of peers) {
      const cost = peer === turnwiseMeeting ? undefined : ratio(sideOf(turnwiseMeeting), sideOf(peer), quick ? 1 : 5);
      print([
        library,
        name,
        ...cellsOf(meetings.map((each) => scoreOf(peer, each))),
        cost ? format(cost.median, 2) : '',
      ]);
    }
  }
}
