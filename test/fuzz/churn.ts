// A world in which everything comes and goes for ever, and whether its memory stays flat.

import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import type { Agent } from 'turnwise/world';
import { runnerOf } from '../../src/world/api/runner-of.ts';
import { randomFormula } from '../formula/generator.ts';
import { randomRows } from '../world/maps.ts';
import { type Dice, diceOf } from './dice.ts';
import { obstacleFor } from './game/scene.ts';
import { entryFor, RULES } from './scenes.ts';
import { expectValid } from './valid.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

export interface Churn {
  dimensions: number;
  /**
   * Whether every step has a scene with a new formula and mode. Such a scene gets a new memory and engine, which
   * would hide a leak in the old ones, so the other runs change only a param.
   */
  hasNewRules?: boolean;
  onAdd?: (agent: Agent) => void;
}

const SIDE = 10;
const SIZE = 48;
const MOST_AGENTS = 24;
/** Steps between edits of a tile, and between changes of the obstacles, the listeners and a param. */
const OFTEN = 10;
const RARELY = 200;
/** The cache of formulas starts afresh after so many characters. Long ones fill it soon, and with few trees. */
const FORMULA_LENGTH = 2000;
const SAMPLES = 10;
/** The heap moves by about half of this as code is compiled and dropped. */
const HEAP_NOISE_BYTES = 1e6;

export interface Sample {
  steps: number;
  /** The JavaScript heap after collecting garbage, less its machine code, and the buffers outside it. */
  heap: number;
  wasm: number;
}

const moodOf = (k: number) => ({ rule: 'formula', set: { mood: 'k * count + random()' }, params: { k }, nearest: 2 });

function speciesFor(dimensions: number, mode: string, formula: object) {
  const when = (name, rule) => ({ rule: 'when', mode: name, rules: [rule] });
  const fish = [{ rule: 'flock' }, { rule: 'attract', of: 'unit', memory: 1 }, when(['', mode], formula)];
  const guard = dimensions === 2 ? { rule: 'escort', of: 'unit', slots: [[-20, 0]] } : { rule: 'goTo', of: 'unit' };
  return {
    fish: { speed: 90, radius: 4, range: 80, traits: { mood: 0 }, steer: fish },
    shark: {
      ...{ speed: 120, radius: 9, turnRate: 3, passes: ['water'] },
      steer: [
        { rule: 'chase', of: 'fish', memory: 1 },
        { rule: 'my:circle', of: 'unit' },
      ],
    },
    unit: {
      speed: 200,
      radius: 6,
      solid: true,
      steer: [when('', { rule: 'goTo' }), when('hunt', { rule: 'goTo', of: 'fish' })],
    },
    guard: { speed: 150, drift: 0.2, steer: [guard] },
  };
}

function groundFor({ between }: Dice, dimensions: number) {
  const size = { width: SIDE * SIZE, height: SIDE * SIZE };
  if (dimensions === 3) return { ...size, depth: 200 };
  const legend = { '~': { layer: 'water' }, m: { speed: 0.5 } };
  return { ...size, tiles: { size: SIZE, rows: randomRows(between, SIDE, SIDE, 0.15, '#~m'), legend } };
}

/** Adds and removes an agent at every step, and returns the memory in use at even intervals. */
export function churn(seed: number, steps: number, { dimensions, hasNewRules, onAdd }: Churn): Sample[] {
  const dice = diceOf(seed);
  const { pick, chance, below } = dice;
  const ground = groundFor(dice, dimensions);
  const point = () => dice.point(ground);
  const world = entryFor(ground).createWorld(
    { ...ground, species: speciesFor(dimensions, 'calm', moodOf(0)) } as never,
    { rules: RULES },
  );
  const living: Agent[] = [];
  let stopListening = () => {};

  function replaceAgent(): void {
    const agent = world.add(pick('fish', 'shark', 'unit', 'guard'), { ...point(), target: point() });
    onAdd?.(agent);
    // Neither is let go: removing the agent has to do that.
    if (chance(0.2)) world.attach(agent, { x: 0, y: 0, ...(dimensions === 3 && { z: 0 }) });
    else if (chance(0.05)) world.drive(agent, point());
    if (living.push(agent) > MOST_AGENTS) world.remove(living.splice(below(MOST_AGENTS), 1)[0]);
  }
  function order(step: number): void {
    const [agent, other] = [pick(...living), pick(...living)];
    if (!agent.alive) return;
    agent.mode = pick('', 'hunt', `a mode that is new in step ${step}`.padEnd(200));
    if (chance(0.2)) agent.push(point(), 1);
    if (other.alive && other !== agent && agent.species === 'unit') agent.targetAgent = other;
    else agent.target = point();
  }
  function replaceSurroundings(step: number): void {
    if (world.obstacles.length > 1) world.removeObstacle(pick(...world.obstacles));
    world.addObstacle(obstacleFor(dice, ground));
    world.setScene({ ...world.scene, species: speciesFor(dimensions, 'calm', moodOf(step)) } as never);
    stopListening();
    stopListening = pick(
      () => world.on('touch', 'shark', 'fish', (_, fish) => world.remove(fish)),
      () => world.on('arrived', 'unit', (unit) => Object.assign(unit, { target: point() })),
      () => world.on('hit', 'fish', (fish) => fish.push(point())),
    )();
  }
  function replaceRules(step: number): void {
    const { set, ...rest } = randomFormula(seed + step, { own: ['mood'], shared: ['mood'], dimensions });
    const formula = { rule: 'formula', ...rest, set: { mood: `${step} * self.mood`.padEnd(FORMULA_LENGTH) } };
    world.setScene({ ...world.scene, species: speciesFor(dimensions, `mode ${step}`, formula) } as never);
  }

  // Each species takes the most room that it can need now, or a rare crowd late in the run would look like a leak.
  for (const name of Object.keys(world.scene.species)) {
    const crowd = Array.from({ length: MOST_AGENTS + 1 }, () => world.add(name, point()));
    for (const agent of crowd) world.remove(agent);
  }
  const samples: Sample[] = [];
  for (let step = 1; step <= steps; step++) {
    replaceAgent();
    order(step);
    if (dimensions === 2 && step % OFTEN === 0) {
      world.setTile(below(SIDE), below(SIDE), chance(0.15) ? pick('#', '~', 'm') : '.');
      world.route('guard', point(), point());
    }
    if (step % RARELY === 0) replaceSurroundings(step);
    if (hasNewRules) replaceRules(step);
    world.step();
    if (step < ((samples.length + 1) * steps) / SAMPLES) continue;
    expectValid(world);
    collectGarbage();
    collectGarbage();
    const { heapUsed, external } = process.memoryUsage();
    const code = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'code_space');
    samples.push({
      steps: step,
      heap: heapUsed - code.space_used_size + external,
      wasm: runnerOf(world).engine.store.heap.memory.buffer.byteLength,
    });
  }
  world.dispose();
  return samples;
}

/** How much more memory the last third of the run took than the third before it, by their least samples. */
export function growthOf(samples: Sample[]): { heap: number; wasm: number; isFlat: boolean } {
  const third = Math.floor(samples.length / 3);
  const least = (some: Sample[], kind: string) => Math.min(...some.map((sample) => sample[kind]));
  const [heap, wasm] = ['heap', 'wasm'].map(
    (kind) => least(samples.slice(-third), kind) - least(samples.slice(third, 2 * third), kind),
  );
  return { heap, wasm, isFlat: heap < HEAP_NOISE_BYTES && wasm <= 0 };
}
