// Crowds whose ways cross. Walls lie on a grid of tiles, so that every library can be given the same ground.

import type { Point } from 'turnwise';
import { TILE } from '../../maps/map.ts';
import { type Random, seeded } from '../../random.ts';
import { CROWD } from '../maps.ts';

export interface Errand {
  from: Point;
  /** One that only stands has none. Those of a squad share the very same object. */
  to?: Point;
}

export interface Meeting {
  /** In tiles. */
  columns: number;
  rows: number;
  isWall?(column: number, row: number): boolean;
  /** Where the only way through lies, if there are walls. */
  gate?: Point;
  errands: Errand[];
}

/** How far each start is shifted at random, so that no result rests on an exact symmetry. */
const JITTER = CROWD.radius / 3;

const list = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));

/** The point `ahead` along an angle from a centre, and `aside` across it. */
function offset(centre: Point, angle: number, ahead: number, aside = 0): Point {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: centre.x + ahead * cos - aside * sin, y: centre.y + ahead * sin + aside * cos };
}

type Formation = { ranks: number; files: number; spacing: number; march: number };

/** Ranks that march through a centre along an angle, and end as they began. */
function column(centre: Point, angle: number, { ranks, files, spacing, march }: Formation): Errand[] {
  return list(ranks * files, (index) => {
    const ahead = (Math.floor(index / files) - (ranks - 1) / 2) * spacing;
    const aside = ((index % files) - (files - 1) / 2) * spacing;
    return {
      from: offset(centre, angle, ahead - march / 2, aside),
      to: offset(centre, angle, ahead + march / 2, aside),
    };
  });
}

function middleOf(columns: number, rows: number): Point {
  return { x: (columns * TILE) / 2, y: (rows * TILE) / 2 };
}

function ring(): Meeting {
  const centre = middleOf(80, 80);
  const errands = list(120, (index) => {
    const angle = (index * Math.PI) / 60;
    return { from: offset(centre, angle, 500), to: offset(centre, angle, -500) };
  });
  return { columns: 80, rows: 80, errands };
}

function junction(): Meeting {
  const formation = { ranks: 10, files: 6, spacing: 28, march: 760 };
  const errands = [0, 2].flatMap((angle) => column(middleOf(76, 76), angle, formation));
  return { columns: 76, rows: 76, errands };
}

function street(): Meeting {
  const formation = { ranks: 10, files: 5, spacing: 26, march: 800 };
  return {
    columns: 72,
    rows: 10,
    errands: [0, Math.PI].flatMap((angle) => column(middleOf(72, 10), angle, formation)),
  };
}

function gateway(): Meeting {
  const gate = middleOf(56, 30);
  const formation = { ranks: 6, files: 5, spacing: 28, march: 520 };
  return {
    columns: 56,
    rows: 30,
    isWall: (across, down) => (across === 27 || across === 28) && (down < 13 || down > 16),
    gate,
    errands: [0, Math.PI].flatMap((angle) => column(gate, angle, formation)),
  };
}

/** Each stall of a grid is where one stands, or where one walker starts and another ends. */
function market(random: Random): Meeting {
  const stalls = list(225, (index) => {
    const [across, down] = [index % 15, Math.floor(index / 15)];
    return { x: 60 + 48 * across + random(-10, 10), y: 60 + 48 * down + random(-10, 10) };
  });
  const keys = new Map(stalls.map((stall) => [stall, random(0, 1)]));
  const shuffled = stalls.toSorted((a, b) => Number(keys.get(a)) - Number(keys.get(b)));
  const errands = shuffled.map((from, index) => (index < 150 ? { from, to: shuffled[(index + 1) % 150] } : { from }));
  return { columns: 50, rows: 50, errands };
}

function squads(): Meeting {
  const centre = middleOf(64, 64);
  const errands = [0, 2, 4.4].flatMap((angle) => {
    const to = offset(centre, angle, 340);
    return column(centre, angle, { ranks: 6, files: 4, spacing: 18, march: 620 }).map(({ from }) => ({ from, to }));
  });
  return { columns: 64, rows: 64, errands };
}

const MEETINGS = { ring, junction, street, gateway, market, squads };
export type MeetingName = keyof typeof MEETINGS;
export const MEETING_NAMES = Object.keys(MEETINGS) as MeetingName[];

export function meetingOf(name: MeetingName, seed: number): Meeting {
  const random = seeded(seed);
  const meeting = MEETINGS[name](random);
  const shift = ({ x, y }: Point): Point => ({ x: x + random(-JITTER, JITTER), y: y + random(-JITTER, JITTER) });
  return { ...meeting, errands: meeting.errands.map(({ from, to }) => ({ from: shift(from), to })) };
}

/** The way that it faces at the start. */
export function headingOf({ from, to = from }: Errand): number {
  return Math.atan2(to.y - from.y, to.x - from.x);
}
