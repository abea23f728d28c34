// Small, valid scenes that between them use every rule and every field.

import type { CustomRule } from 'turnwise/world';
import { resolveScene } from '../../src/scene/index.ts';
import { extremeScene } from '../world/extremes.ts';
import type { Dice } from './dice.ts';
import { refusalOf } from './refusal.ts';

const NAMES = ['a', 'b', 'c d', '__proto__', '7'];

const circleNearest: CustomRule = ({ seen: [near], params }, pull) => {
  if (!near || near.distance === 0) return;
  pull.x = -near.dy / near.distance;
  pull.y = near.dx / near.distance;
  if (typeof params.most === 'number') pull.maxSpeed = params.most;
};
/** Fails for an agent with a negative intensity, so that a step is refused after other rules have run. */
const fussy: CustomRule = ({ agent }, pull) => {
  pull.x = agent.intensity < 0 ? Number.NaN : 1;
};
export const RULES = { 'my:circle': circleNearest, 'my:fussy': fussy };

interface Size {
  width: number;
  height: number;
}

export function pointIn(dice: Dice, { width, height }: Size) {
  const along = (size) =>
    dice.chance(0.85) ? dice.between(0, size) : dice.pick(0, size, size / 2, -size / 3, 2 * size);
  return { x: along(width), y: along(height) };
}

export function obstacleIn(dice: Dice, size: Size) {
  const { x, y } = pointIn(dice, size);
  const extent = () => Math.min(size.width, size.height) * dice.pick(0.002, 0.05, 0.1, 0.2, dice.between(0.01, 0.7));
  const shape = dice.pick('circle', 'rect', 'polygon');
  if (shape === 'circle') return { shape, x, y, radius: extent() };
  if (shape === 'rect') return { shape, x, y, width: extent(), height: extent() };
  const [count, reach] = [3 + dice.below(6), extent()];
  const points = dice.list(count, count, (index) => {
    const [angle, far] = [(index / count) * 2 * Math.PI, reach * dice.between(0.3, 1)];
    return [x + far * Math.cos(angle), y + far * Math.sin(angle)];
  });
  return { shape, points };
}

export function speciesIn(dice: Dice, size: Size, name: string, names: string[]) {
  const length = (...shares) => size.width * dice.from<number>(shares);
  const point = () => pointIn(dice, size);
  const range = () => length(0.02, 0.1, 0.3, 0.6, 3);
  const senses = () => ({ occlusion: true, memory: dice.pick(0, 0.05, 2), fade: dice.pick(0.3, 1) });
  const sight = () => ({
    ...dice.some({ of: dice.pick(dice.from(names), names) }, 0.7),
    ...dice.some({ range: range(), fov: dice.pick(0, 1, '180deg', 5), ...senses() }, 0.2),
  });
  const nearest = () => dice.pick(1, 3, 50);
  const sensing = () =>
    dice.pick(
      { ...sight(), ...dice.some({ pick: dice.pick('nearest', 'goalLine'), nearest: nearest(), focus: 1 }) },
      { ...sight(), range: range(), ...dice.some({ falloff: 'linear', minRange: length(0.01), combine: 'sum' }, 0.5) },
      { sample: dice.pick(1, 4, 100) },
    );
  const others = names.filter((other) => other !== name);
  const cell = () => dice.pick(dice.between(-4, 4), [0, 0], [dice.between(-1, 1), 1]);
  const makers = [
    () => ({ rule: dice.pick('attract', 'repel', 'align'), ...sensing() }),
    () => ({ rule: dice.pick('attract', 'repel', 'align'), ...sensing() }),
    () => dice.pick({ rule: 'keep' }, { rule: 'head', heading: dice.between(-9, 9) }),
    () => ({ rule: 'flock', ...sight(), spacing: length(0.01, 0.1), ...dice.some({ nearest: nearest() }) }),
    () => ({ rule: 'chase', ...sight(), ...dice.some({ reach: length(0.001, 0.05) }) }),
    () => ({ rule: 'evade', ...sight() }),
    () => ({ rule: 'wander', ...dice.some({ rate: dice.pick(0, 9), period: dice.pick(0.001, 3) }) }),
    () => ({ rule: 'follow', path: dice.list(1, 4, point), reach: length(0.01, 0.4), closed: dice.chance(0.5) }),
    () =>
      others.length > 0 ? { rule: 'escort', of: dice.from(others), slots: dice.list(1, 3, point) } : { rule: 'keep' },
    () => ({
      rule: 'flow',
      field: dice.list(1, 3, () => dice.list(2, 2, cell)),
      ...dice.some({ area: { ...point(), width: range(), height: range() } }),
    }),
    () => ({ rule: 'my:circle', ...sight(), ...dice.some({ params: { most: length(0, 0.1) }, nearest: 2 }) }),
    () => ({ rule: 'my:fussy' }),
  ];
  const rules = (depth) =>
    dice.list(0, 3, () => ({
      ...(depth < 2 && dice.chance(0.15)
        ? { rule: dice.pick('sum', 'unit', 'first'), rules: rules(depth + 1) }
        : dice.from(makers)()),
      ...dice.some({ weight: dice.pick(0, -1, 0.3, 8) }),
    }));
  const steer = rules(0);
  if (dice.chance(0.3)) steer.push({ rule: 'avoid', ...dice.some({ lookAhead: dice.pick(0, 2) }) });
  if (dice.chance(0.4)) {
    const goTo = { rule: 'goTo', ...dice.pick({}, point(), point()), ...dice.some({ within: length(0.05) }) };
    steer.push(dice.pick(goTo, goTo, { rule: 'first', rules: [...rules(2), goTo] }));
  }
  const [speed, radius] = [length(0, 0.1, 0.5, 4), length(0, 0.004, 0.02, 0.05)];
  return {
    ...{ count: dice.pick(0, 1, 3, 5, 9, 21), speed, radius, steer },
    ...dice.some({ start: { ...point(), radius: length(0, 0.1) }, agents: dice.list(1, 3, point) }),
    ...dice.some({ solid: radius > 0, range: range(), turnRate: dice.pick(0, 2, '720deg') }, 0.5),
    ...dice.some({ acceleration: length(0.1, 9), minSpeed: speed / 2, turnAcceleration: 9, ease: 0.1, fov: 4 }, 0.2),
    ...dice.some({ noise: dice.pick({ uniform: 1 }, { normal: 0.1 }), ...senses() }, 0.15),
  };
}

export function ordinaryScene(dice: Dice) {
  const width = dice.pick(800, 800, 1, 37.3, 50_000);
  const size = { width, height: width * dice.pick(0.75, 1, 0.3, 3) };
  const names = NAMES.filter((name) => name === 'a' || dice.chance(name === 'b' ? 0.7 : 0.15));
  return {
    ...size,
    edges: dice.pick('wrap', 'wall', 'open'),
    dt: dice.pick(1 / 60, 1 / 60, 0.1, 1),
    seed: dice.pick(1, -dice.seed(), 2 ** 40 + dice.seed()),
    obstacles: dice.list(0, dice.chance(0.03) ? 30 : dice.pick(0, 2, 4), () => obstacleIn(dice, size)),
    species: Object.fromEntries(names.map((name) => [name, speciesIn(dice, size, name, names)])),
  };
}

/** Every object and list in a value, itself included. */
export function holdersIn(value): object[] {
  return typeof value === 'object' && value ? [value, ...Object.values(value).flatMap(holdersIn)] : [];
}

/** Takes some of a scene's numbers to the ends of what is allowed, wherever they are. */
function stretch(dice: Dice, scene) {
  const numbersIn = (holder) => Object.keys(holder).filter((key) => typeof holder[key] === 'number' && key !== 'count');
  const places = holdersIn(scene).flatMap((holder) => numbersIn(holder).map((key) => ({ holder, key })));
  for (const { holder, key } of dice.list(2, 8, () => dice.from(places))) {
    const before = holder[key];
    holder[key] = dice.pick(0, 1e-40, 1e-6, 1e6, 1e9, 1e9, -1e9, before * 1e4, before / 1e4);
    if (refusalOf(() => resolveScene(scene))) holder[key] = before;
  }
  return scene;
}

export function randomScene(dice: Dice) {
  if (dice.chance(0.1)) return extremeScene((low, high) => dice.between(low, high));
  return dice.chance(0.3) ? stretch(dice, ordinaryScene(dice)) : ordinaryScene(dice);
}
