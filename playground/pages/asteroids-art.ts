import type { Agent } from 'turnwise/world';
import { drawFigure, type Figure, mirrored } from '../draw/figures.ts';
import { along, FULL_TURN, type Pen } from '../draw/pen.ts';
import { palette, themed } from '../draw/theme.ts';
import { type Asteroids, ENEMIES, ROCKS } from '../games/asteroids.ts';

export function colorOf(species: string): string {
  const { sky, amber, rose, faint } = palette();
  return { ship: sky, missile: amber, seeker: rose }[species] ?? faint;
}

const ROCK_CORNERS = 11;
/** The deepest dent in a rock, as a share of its radius. */
const ROUGHNESS = 0.3;
/** Radians a step, at most. */
const SPIN = 0.02;
const STARS = 90;
/** World units. */
const EXHAUST_LENGTH = 26;
const LOCK_GAP = 9;
// biome-ignore format: a corner a line would hide the shapes
const [SHIP, FLAME, SEEKER] = [
  mirrored([[1.5, 0], [-1, 0.95], [-0.55, 0]]),
  mirrored([[-0.6, 0], [-0.85, 0.4], [-2, 0]]),
  mirrored([[1.6, 0], [0.1, 0.38], [0.6, 1.25], [-0.9, 0.65], [-0.6, 0.25], [-1.2, 0]]),
];

/** A number in [0, 1) that looks random, and is always the same for the same `key`. */
function scramble(key: number): number {
  return Math.abs(Math.sin(key * 12.9898) * 43758.5453) % 1;
}

function rockFigure({ id }: Agent): Figure {
  return Array.from({ length: ROCK_CORNERS }, (_, corner) => {
    const reach = 1 + ROUGHNESS * (0.4 - scramble(id * ROCK_CORNERS + corner));
    const { x, y } = along({ x: 0, y: 0 }, (corner / ROCK_CORNERS) * FULL_TURN, reach);
    return [x, y];
  });
}

/** Brackets what a missile fired now would home on. */
function drawLock(pen: Pen, { world, ship }: Asteroids): void {
  const { range, fov } = world.scene.species.missile;
  const target = world.nearest(ENEMIES, ship, { range, fov });
  if (!target) return;
  const radius = world.scene.species[target.species].radius + LOCK_GAP;
  pen.circle(world.pose(target), radius, { stroke: colorOf('missile'), dash: [3, 5], alpha: 0.8 });
}

export function drawGame(pen: Pen, game: Asteroids, thrusting: boolean): void {
  const { world, ship } = game;
  const { scene } = world;
  const stone = palette().faint;
  const rockInk = { fill: themed('#18233a', '#e3e8f1'), stroke: stone, width: 1.5 };
  for (let star = 1; star <= STARS; star++) {
    const spot = { x: scramble(star) * scene.width, y: scramble(star + STARS) * scene.height };
    pen.circle(spot, 1.2, { fill: stone, alpha: 0.15 + (0.5 * star) / STARS });
  }
  for (const rock of ROCKS.flatMap((name) => world.agents(name))) {
    const pose = { ...world.pose(rock), heading: world.steps * SPIN * (2 * scramble(rock.id) - 1) };
    drawFigure(pen, rockFigure(rock), pose, scene.species[rock.species].radius, rockInk);
  }
  for (const seeker of world.agents('seeker')) {
    drawFigure(pen, SEEKER, world.pose(seeker), scene.species.seeker.radius, { fill: colorOf('seeker') });
  }
  for (const missile of world.agents('missile')) {
    const pose = world.pose(missile);
    pen.line([pose, along(pose, pose.heading, -EXHAUST_LENGTH)], {
      stroke: colorOf('missile'),
      width: 1.5,
      alpha: 0.35,
    });
  }
  if (!ship.alive) return;
  const pose = world.pose(ship);
  const { radius } = scene.species.ship;
  drawLock(pen, game);
  if (thrusting) drawFigure(pen, FLAME, pose, radius, { fill: colorOf('missile') });
  drawFigure(pen, SHIP, pose, radius, { fill: colorOf('ship') });
  if (game.shield > 0) pen.circle(pose, radius * 2.2, { stroke: colorOf('ship'), alpha: Math.min(0.7, game.shield) });
}
