import { createWorld, goTo, type Obstacle, type World } from 'turnwise/world';
import { seeded } from '../random.ts';
import type { Crowd } from './judge.ts';
import { CROWD, type CrowdMap, GOAL, startPlaces } from './maps.ts';

const { width, height, radius, speed, turnRate, dt } = CROWD;
export const UNIT = { radius, speed, turnRate, solid: true, steer: [goTo()] };
/** The large map: a square, with the obstacles scattered over a grid of plots, one in each. */
const TOWN = { side: 3000, plotsAcross: 20, plotsDown: 10, smallest: 30, largest: 90, goals: 8 };

export function turnwiseCrowd({ obstacles }: CrowdMap): Crowd {
  const world = createWorld({
    width,
    height,
    dt,
    edges: 'wall',
    obstacles,
    species: { unit: { ...UNIT, steer: [goTo(GOAL)] } },
  });
  return { step: () => world.step(), units: startPlaces().map((place) => world.add('unit', place)) };
}

/** Solid units all over a map of 200 obstacles, each sent to one of a few goals, so that their ways cross. */
export function town(count: number, create = createWorld): World {
  const random = seeded(1);
  const { side, plotsAcross, plotsDown, smallest, largest } = TOWN;
  const obstacles = Array.from({ length: plotsAcross * plotsDown }, (_, plot): Obstacle => {
    const x = ((plot % plotsAcross) + random(0.1, 0.3)) * (side / plotsAcross);
    const y = (Math.floor(plot / plotsAcross) + random(0.1, 0.6)) * (side / plotsDown);
    const size = random(smallest, largest);
    if (plot % 3 === 0) return { shape: 'circle', x: x + size / 2, y: y + size / 2, radius: size / 2 };
    return { shape: 'rect', x, y, width: size, height: random(smallest, largest) };
  });
  const species = { unit: { ...UNIT, count } };
  const world = create({ width: side, height: side, dt, edges: 'wall', obstacles, species });
  const goals = Array.from({ length: TOWN.goals }, () => ({ x: random(0, side), y: random(0, side) }));
  for (const unit of world.agents('unit')) unit.target = goals[unit.id % goals.length];
  return world;
}
