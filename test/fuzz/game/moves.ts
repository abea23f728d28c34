// What a player does between steps, and calls that are refused only after much of their work is done.

import type { World } from 'turnwise/world';
import type { Dice } from '../dice.ts';
import { MODES, obstacleFor, withFormula, withSpecies } from './scene.ts';

const fewOf = (world: World, { chance }: Dice, share: number) => world.agents('unit').filter(() => chance(share));

/** Equal worlds and equal dice give equal calls. */
export const MOVES: Record<string, (world: World, dice: Dice) => void> = {
  send(world, dice) {
    const [shared, isSquad] = [dice.point(world.scene), world.steps > 0 && dice.chance(0.5)];
    for (const unit of fewOf(world, dice, world.steps === 0 ? 1 : dice.pick(0.2, 1)))
      unit.target = isSquad ? shared : dice.point(world.scene);
  },
  hunt(world, dice) {
    const prey = dice.pick(...world.agents('hero'), ...world.agents('spark'));
    for (const unit of fewOf(world, dice, 0.2)) unit.targetAgent = prey;
  },
  moveHeroes(world, { point }) {
    for (const hero of world.agents('hero')) hero.target = point(world.scene);
  },
  setModes(world, dice) {
    for (const unit of fewOf(world, dice, 0.4)) unit.mode = dice.pick(...MODES, '', 'angry');
  },
  push(world, dice) {
    const part = () => dice.between(-60, 60);
    for (const unit of fewOf(world, dice, 0.2))
      unit.push({ x: part(), y: part(), ...(world.scene.depth && { z: part() }) }, dice.pick(0, 0.3));
  },
  setTiles(world, { below, pick }) {
    const side = world.scene.tiles?.rows.length ?? 0;
    for (let left = side && pick(1, 5, 40); left > 0; left--)
      world.setTile(below(side), below(side), pick('#', '.', '.', '~', 'm'));
  },
  build(world, dice) {
    if (world.obstacles.length > 2) world.removeObstacle(dice.pick(...world.obstacles));
    world.addObstacle(obstacleFor(dice, world.scene));
  },
  replaceUnits(world, dice) {
    for (const unit of fewOf(world, dice, 0.05)) {
      world.remove(unit);
      world.add('unit', { ...dice.point(world.scene), target: dice.point(world.scene), mode: dice.pick(...MODES) });
    }
  },
  teleport(world, dice) {
    for (const unit of fewOf(world, dice, 0.1)) Object.assign(unit, dice.some(dice.point(world.scene), 0.7));
  },
};

function coverOf({ width, height, depth }) {
  const corner = { x: -9, y: -9, width: width + 18, height: height + 18 };
  return depth ? { shape: 'box', ...corner, z: -9, depth: depth + 18 } : { shape: 'rect', ...corner };
}

/** An open world always has room outside its walls. */
const sealed = (scene) => ({ ...scene, edges: scene.edges === 'open' ? 'wall' : scene.edges });
const covered = (scene) => ({ ...sealed(scene), obstacles: [coverOf(scene), ...scene.obstacles.slice(1)] });

/** Each is refused. `scene` is the world's, as it was given. */
export const BLUNDERS: Record<string, (world: World, scene) => void> = {
  'an obstacle over everything': (world, scene) =>
    world.addObstacle({ ...coverOf(scene), ...(scene.edges === 'open' && { width: 0 }) }),
  'a scene with no room': (world, scene) =>
    world.setScene(withFormula(withSpecies(covered(scene), 'unit', { count: 3000 }), { params: { k: 50 } })),
  'new settings and no room': (world, scene) => world.setScene(withSpecies(covered(scene), 'unit', { speed: 1 })),
  'a map of walls': (world, scene) => {
    const tiles = { size: scene.width / 2, rows: ['##', '##'] };
    const filled = scene.tiles?.size * scene.tiles?.rows.length === scene.width && {
      ...scene.tiles,
      rows: scene.tiles.rows.map((row) => '#'.repeat(row.length)),
    };
    world.setScene({ ...sealed(scene), tiles: filled || tiles });
  },
  'a rule with no function': (world, scene) =>
    world.setScene(withSpecies(scene, 'wing', { steer: [{ rule: 'my:none' }] })),
  'an agent with an unknown trait': (world, scene) =>
    world.add('unit', { x: 1, y: 1, z: scene.depth, mode: 'new', intensity: 3, traits: { alarm: 1, none: 1 } }),
  'traits of which the last is bad': (world) =>
    Object.assign(world.agents('unit')[0], { traits: { alarm: 5, age: Number.NaN } }),
};
