// A game with every kind of unit at once, and the changes that its designer might make while it runs.

import { randomRows } from '../../world/maps.ts';
import type { Dice } from '../dice.ts';

export const TILE_SIZE = 16;
export const MODES = ['', 'hunt', 'patrol', 'chase', 'flee'];

export interface Game {
  isSpatial: boolean;
  /** In tiles. */
  side: number;
  /** How many blocks of like tiles lie along a side. The work of finding routes grows with them. */
  blocks: number;
  /** How many of the species "unit" there are. */
  units: number;
}

export function obstacleFor({ between, pick, some, point }: Dice, size) {
  const extent = () => between(8, size.depth ? 120 : 50);
  const round = { shape: size.depth ? 'sphere' : 'circle', radius: extent() / 2 };
  const square = { shape: size.depth ? 'box' : 'rect', width: extent(), height: extent() };
  return {
    ...pick(round, { ...square, ...(size.depth && { depth: extent() }) }),
    ...point(size),
    ...some({ layer: 'water' }),
  };
}

function tilesFor({ between, pick }: Dice, { side, blocks }: Game) {
  const legend = { '~': { layer: 'water', opaque: false }, m: { speed: pick(0.5, 0.8) } };
  const coarse = randomRows(between, blocks, blocks, pick(0.1, 0.2, 0.3), pick('##~', '###~~m'));
  const stretched = (line) => Array.from({ length: side }, (_, index) => line[Math.floor((index * blocks) / side)]);
  return { size: TILE_SIZE, rows: stretched(coarse).map((row) => stretched(row).join('')), legend };
}

function fearFor({ between, pick, some }: Dice) {
  return {
    rule: 'formula',
    of: pick('hero', 'unit', ['brute', 'spark']),
    range: 40,
    pull: pick('-k * mean(toward)', 'self.direction * random() - k * sum(toward / (1 + distance))'),
    set: { alarm: pick('0.9 * self.alarm + k * count', 'random() * k', 'mix(self.alarm, lowest(distance), 0.1)') },
    params: { k: between(0.5, 2) },
    ...some({ nearest: 3, memory: 0.5, occlusion: true }),
  };
}

function speciesFor(dice: Dice, size, units: number) {
  const { between, pick, chance, some, point } = dice;
  const partial = () => !size.depth && chance(0.6) && { partial: true };
  const body = (...radii) => ({
    radius: pick(...radii),
    speed: between(90, 160),
    solid: chance(0.9),
    ...some({ turnRate: 9, acceleration: 900, drift: 0.15, passes: ['water'], onWall: pick('stop', 'bounce') }, 0.3),
    ...some({ mass: pick(5, 500), level: 'air' }, 0.25),
  });
  const when = (mode, ...rules) => ({ rule: 'when', mode, rules });
  const patrol = { rule: 'follow', path: [0, 1, 2].map(() => point(size)), closed: chance(0.5), reach: 20 };
  const motion = chance(0.7) ? { motion: 'force', drag: 0.5 } : { drift: 0.4 };
  return {
    hero: { ...body(5), count: 2, steer: [{ rule: 'goTo', ...point(size), ...partial() }] },
    unit: {
      ...body(3, 4, 6),
      count: units,
      traits: { alarm: between(0, 1), ...some({ age: 3, luck: 7 }) },
      steer: [
        when('', { rule: 'goTo', ...partial() }),
        when(pick('hunt', ['hunt', 'angry']), { rule: 'goTo', of: 'hero', within: pick(0, 30), ...partial() }),
        when('patrol', patrol),
        when('chase', { rule: 'chase', of: 'hero', memory: 2, ...some({ occlusion: true }) }),
        when(pick('flee', ['flee', 'patrol']), fearFor(dice), { rule: 'avoid' }),
      ],
    },
    brute: { ...body(7, 8), ...some({ mass: 'fixed' }), count: 3, steer: [{ rule: 'goTo', of: 'hero', ...partial() }] },
    wing: {
      ...body(3),
      count: 3,
      steer: [
        size.depth
          ? { rule: 'flock' }
          : {
              rule: 'escort',
              of: 'hero',
              slots: [
                [-20, 12],
                [-20, -12],
              ],
            },
      ],
    },
    spark: {
      ...{ count: 4, radius: 2, speed: 400, startSpeed: 300, solid: chance(0.5), onWall: pick('bounce', 'slide') },
      ...{ ...motion, steer: [{ rule: 'attract', of: 'hero', weight: 300 }] },
    },
  };
}

export function sceneFor(dice: Dice, game: Game) {
  const { isSpatial, side, units } = game;
  const width = side * TILE_SIZE;
  const size = { width, height: width, ...(isSpatial && { depth: 200 }) };
  return {
    ...size,
    edges: dice.pick('wall', 'wall', 'wrap', 'open'),
    seed: dice.below(1000),
    ...(!isSpatial && { tiles: tilesFor(dice, game) }),
    obstacles: Array.from({ length: isSpatial ? 12 : dice.below(3) }, () => obstacleFor(dice, size)),
    species: speciesFor(dice, size, units),
  };
}

export const withSpecies = (scene, name: string, fields: object) => ({
  ...scene,
  species: { ...scene.species, [name]: { ...scene.species[name], ...fields } },
});

const withRules = (scene, change) => withSpecies(scene, 'unit', { steer: scene.species.unit.steer.map(change) });

/** Changes the fields of the units' formula. */
export const withFormula = (scene, fields: object) =>
  withRules(scene, (group) => ({
    ...group,
    rules: group.rules.map((rule) => (rule.rule === 'formula' ? { ...rule, ...fields } : rule)),
  }));

const BODY_FIELDS = ['drift', 'mass', 'level', 'onWall', 'turnRate', 'acceleration'];
const anyone = ({ pick }: Dice) => pick('unit', 'unit', 'hero', 'brute');
const copying = (name, fields, scene, other) =>
  withSpecies(scene, name, Object.fromEntries(fields.map((field) => [field, other.species[name][field]])));

/** Each changes one thing of `scene`, and may take it from another scene of the same game. */
export const REDESIGNS = {
  'tiles removed or added': (scene, other) => ({ ...scene, tiles: scene.tiles ? undefined : other.tiles }),
  'tiles resized': (scene, { tiles }, { pick, below }: Dice) => {
    const end = tiles?.rows.length - below(9);
    const rows = tiles?.rows.slice(0, end).map((row) => row.slice(0, end));
    return { ...scene, tiles: tiles && { ...tiles, size: pick(TILE_SIZE, 14), rows } };
  },
  'tiles edited': (scene, other, { chance }: Dice) => {
    const edited = (row, index) => (chance(0.1) ? other.tiles.rows[index].slice(0, row.length) : row);
    return { ...scene, tiles: scene.tiles && { ...scene.tiles, rows: scene.tiles.rows.map(edited) } };
  },
  obstacles: (scene, other) => ({ ...scene, obstacles: [...scene.obstacles.slice(1), ...other.obstacles.slice(-1)] }),
  edges: (scene, { edges }) => ({ ...scene, edges }),
  dt: (scene) => ({ ...scene, dt: scene.dt ? undefined : 1 / 40 }),
  passes(scene, _, dice: Dice) {
    const name = anyone(dice);
    return withSpecies(scene, name, { passes: scene.species[name].passes ? undefined : ['water'] });
  },
  radius: (scene, _, dice: Dice) => withSpecies(scene, anyone(dice), { radius: dice.pick(3, 5, 7) }),
  solid(scene, _, dice: Dice) {
    const name = anyone(dice);
    return withSpecies(scene, name, { solid: !scene.species[name].solid });
  },
  body: (scene, other, dice: Dice) => copying(anyone(dice), BODY_FIELDS, scene, other),
  motion(scene) {
    const force = { motion: 'force', drag: 0.5, drift: undefined };
    return withSpecies(
      scene,
      'spark',
      scene.species.spark.motion ? { motion: undefined, drag: undefined, drift: 0.4 } : force,
    );
  },
  traits: (scene, other) => copying('unit', ['traits'], scene, other),
  modes: (scene) =>
    withRules(scene, (group) => ({
      ...group,
      mode: { patrol: 'chase', chase: 'patrol' }[group.mode] ?? group.mode,
    })),
  params: (scene, _, { between }: Dice) => withFormula(scene, { params: { k: between(0.5, 2) } }),
  formula: (scene, _, dice: Dice) => withFormula(scene, fearFor(dice)),
  rules: (scene, other) => copying('unit', ['steer'], scene, other),
  count: (scene, _, { pick }: Dice) => withSpecies(scene, 'unit', { count: scene.species.unit.count + pick(-2, 3) }),
};

/** Changes that no agent's state depends on, so that undoing one before the next step leaves no trace. */
export const ASIDES = {
  nothing: (scene) => scene,
  'a trait': (scene) => withSpecies(scene, 'unit', { traits: { spare: 1, ...scene.species.unit.traits } }),
  'a param': (scene) => withFormula(scene, { params: { k: 99 } }),
  'a formula': (scene) => withFormula(scene, { pull: 'k * highest(distance) * self.direction' }),
  'a mode': (scene) =>
    withSpecies(scene, 'unit', { steer: [{ rule: 'when', mode: 'spare', rules: [] }, ...scene.species.unit.steer] }),
  'the order of rules': (scene) => withSpecies(scene, 'unit', { steer: scene.species.unit.steer.toReversed() }),
  'a species': (scene) => ({ ...scene, species: { spare: { radius: 1 }, ...scene.species } }),
};
