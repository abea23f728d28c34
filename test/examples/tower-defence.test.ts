import { readFileSync } from 'node:fs';
import { shuffler } from 'd3-array';
import { randomLcg } from 'd3-random';
import { describe, expect, onTestFinished, test } from 'vitest';
import { WAVES } from '../../examples/tower-defence/balance.ts';
import { Defence } from '../../examples/tower-defence/defence.ts';
import { floodFromExit } from './flood.ts';

const map = JSON.parse(readFileSync(new URL('../../examples/tower-defence/map.tmj', import.meta.url), 'utf8'));
const layer = (name) => map.layers.find((each) => each.name === name);
const BODIES = { beetle: { radius: 11 }, newt: { radius: 9, swims: true }, tortoise: { radius: 27 } };
const CELLS = layer('Grass').data.map((_, index) => at(index % map.width, Math.floor(index / map.width)));
const GRASS = CELLS.filter((_, index) => ['Mud', 'Water', 'Paving', 'Walls'].every((name) => !layer(name).data[index]));

function at(column, row) {
  return { column, row };
}

function newGame(fields = {}) {
  const game = Object.assign(new Defence(map), fields);
  onTestFinished(() => game.level.world.dispose());
  return game;
}

/** Puts a creep in the middle of a cell, as a wave would put it at a gate. */
function place(game, kind, cell, { health = 1000, ...options } = {}) {
  const creep = game.level.world.add(kind, { ...game.centreOf(cell), ...options });
  game.creeps.set(creep, { health, fullHealth: health });
  return creep;
}

function playUntil(game, done, frame = 1 / 60) {
  for (let time = 0; !done(); time += frame) {
    if (time > 120) throw new Error('The game made no progress in two minutes.');
    game.advance(frame);
  }
}

function playWave(game) {
  game.sendWave();
  playUntil(game, () => game.phase !== 'fighting', 1 / 20);
}

describe('building', () => {
  test('refuses just the towers that a flood fill says seal the way', () => {
    const game = newGame({ money: 1e6 });
    const built = [];
    for (const cell of shuffler(randomLcg(1))([...GRASS])) {
      const sealed = Object.keys(BODIES).find(
        (kind) => !layer('Gates').objects.every(floodFromExit(map, [...built, cell], BODIES[kind])),
      );
      expect(game.build('gun', cell), JSON.stringify({ cell, built })).toBe(
        sealed && `That would seal the way for a ${sealed}.`,
      );
      if (!sealed) built.push(cell);
    }
    expect(built.length).toBeGreaterThan(30);
    expect(GRASS.length - built.length).toBeGreaterThan(20);
    expect(game.money).toBe(1e6 - 20 * built.length);

    // A route on paper is not enough: the bodies must get through what is left.
    for (const tower of game.towers) tower.reloading = Infinity;
    game.wave = 2;
    playWave(game);
    expect(game.lives).toBe(20 - 2 * 3 - 8);
  });

  test('refuses all ground but grass', () => {
    const game = newGame();
    const others = CELLS.filter((cell) => !GRASS.includes(cell));
    const refusals = new Set([...others, at(-1, 3), at(20, 3)].map((cell) => game.build('gun', cell)));
    expect([...refusals]).toEqual(['Towers stand only on grass.']);
  });

  test('refuses to shut a creep in or to build on it, until it has gone', () => {
    const game = newGame();
    const beetle = place(game, 'beetle', at(18, 1));
    expect(game.build('gun', at(18, 1))).toBe('A beetle is in the way.');
    expect(game.build('gun', at(17, 1))).toBeUndefined();
    expect(floodFromExit(map, [at(17, 1), at(18, 2)], BODIES.beetle)(beetle)).toBe(false);
    expect(game.build('gun', at(18, 2))).toBe('That would shut a beetle in.');
    expect([game.towers.size, game.money]).toEqual([1, 100]);
    playUntil(game, () => !beetle.alive);
    expect(game.build('gun', at(18, 2))).toBeUndefined();
  });

  test('charges for a tower, and a sale returns three quarters and opens the way again', () => {
    const game = newGame();
    game.build('launcher', at(14, 1));
    expect(game.build('gun', at(14, 1))).toBe('There is a tower here already.');
    expect(game.build('gun', at(11, 10))).toBe('That would seal the way for a tortoise.');
    const [tower] = game.towers;
    game.sell(tower);
    game.sell(tower);
    expect(game.money).toBe(120 - 60 + 45);
    expect(game.build('launcher', at(11, 10))).toBeUndefined();
    expect(game.build('launcher', at(2, 5))).toBe('A launcher costs 60 gold.');
  });
});

describe('shooting', () => {
  test('picks the creep with the least way to go, though another is nearer the tower and the exit', () => {
    const game = newGame();
    game.build('launcher', at(9, 8));
    // The lake lies between this one and the exit.
    const behind = place(game, 'beetle', at(9, 5), { speed: 0 });
    const ahead = place(game, 'beetle', at(9, 4), { speed: 0 });
    const toExit = ({ x, y }) => Math.hypot(x - game.level.exit.x, y - game.level.exit.y);
    expect(toExit(behind)).toBeLessThan(toExit(ahead));
    playUntil(game, () => game.shots.size > 0);
    expect([...game.shots.keys()][0].targetAgent.id).toBe(ahead.id);
  });

  test('a rocket harms the creeps near its target, and each kill pays once', () => {
    const game = newGame();
    game.build('launcher', at(15, 7));
    const [, , far] = [at(17, 7), at(17, 8), at(17, 10)].map((cell) =>
      place(game, 'beetle', cell, { health: 30, speed: 0 }),
    );
    playUntil(game, () => game.creeps.size < 3);
    expect([...game.creeps].map(([{ id }, { health }]) => [id, health])).toEqual([[far.id, 30]]);
    expect([game.money, game.shots.size]).toEqual([60 + 2 * 5, 0]);
  });

  test.each([144, 60, 9])('a gun fires twice a second at %i frames a second', (rate) => {
    const game = newGame();
    game.build('gun', at(15, 7));
    const creep = place(game, 'beetle', at(16, 7), { speed: 0 });
    playUntil(game, () => game.level.world.steps >= 60 * 9.85, 1 / rate);
    expect(game.creeps.get(creep).health).toBe(1000 - 20 * 7);
  });
});

describe('a whole game', () => {
  test('is lost in the second wave with no towers, and then stands still', () => {
    const game = newGame();
    game.sendWave();
    playWave(game);
    expect([game.phase, game.wave, game.lives]).toEqual(['resting', 1, 12]);
    playWave(game);
    expect([game.phase, game.lives]).toEqual(['lost', 0]);
    const { steps } = game.level.world;
    game.sendWave();
    game.advance(1);
    expect([game.wave, game.level.world.steps, game.build('gun', at(2, 5))]).toEqual([2, steps, 'The game is over.']);
  });

  test('is won with the gold that it pays', () => {
    const game = newGame();
    // It builds outward from where the ways from the two gates meet.
    const offCentre = ({ column, row }) => Math.hypot(column - 6, row - 6);
    const plan = GRASS.toSorted((a, b) => offCentre(a) - offCentre(b));
    while (!game.over) {
      while (game.money >= 20 && plan.length > 0)
        game.build(game.wave > 1 && game.money >= 60 ? 'launcher' : 'gun', plan.shift());
      playWave(game);
    }
    expect([game.phase, game.wave, game.shots.size]).toEqual(['won', WAVES.length, 0]);
  });
});
