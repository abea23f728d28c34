// One run of units after goals that walk or stand.

import type { Point } from 'turnwise';
import { goTo, type World } from 'turnwise/world';
import { timeSteps } from '../timing.ts';
import type { TileMap } from './map.ts';
import { readyWorld, UNIT, WALKING } from './turnwise.ts';

/** Where some units start, and where the goal that they share is in each step. */
export type Party = { starts: Point[]; walk: Point[] };
/** How units learn of their goal. */
export type Telling = 'goTo({ of })' | 'targetAgent' | 'target' | 'target, once';
/** The milliseconds of each step, and where each party's units ended. */
export type Outcome = { times: number[]; ends: Point[][] };

function join(world: World, { starts, walk }: Party, telling: Telling): { tell(goal: Point): void; ends(): Point[] } {
  const units = starts.map((start) => world.add('unit', start));
  const ends = (): Point[] => units.map(({ x, y }) => ({ x, y }));
  if (telling === 'target' || telling === 'target, once') {
    const tell = (goal: Point): void => {
      for (const unit of units) unit.target = goal;
    };
    tell(walk[0]);
    return { tell, ends };
  }
  const player = { ...walk[0] };
  const hero = world.add('hero', player);
  world.drive(hero, player);
  if (telling === 'targetAgent') for (const unit of units) unit.targetAgent = hero;
  return { tell: (goal) => Object.assign(player, goal), ends };
}

/** A step's time includes telling the units. A still goal stays where its walk starts. */
export function pursue(map: TileMap, parties: Party[], telling: Telling, goals: 'moving' | 'still'): Outcome {
  const unit = telling === 'goTo({ of })' ? { ...UNIT, steer: [goTo({ of: 'hero' })] } : WALKING;
  const world = readyWorld(map, { unit, hero: { radius: UNIT.radius } });
  const joined = parties.map((party) => join(world, party, telling));
  const step = (): void => {
    const place = goals === 'moving' ? world.steps : 0;
    if (telling !== 'target, once') for (const [index, { tell }] of joined.entries()) tell(parties[index].walk[place]);
    world.step();
  };
  const times = timeSteps({ step }, parties[0].walk.length);
  const ends = joined.map((party) => party.ends());
  world.dispose();
  return { times, ends };
}
