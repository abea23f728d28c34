// A world whose agents come and go for ever, and whether its memory stays flat.

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type Agent, attract, chase, createWorld, custom, escort, flock, goTo } from 'turnwise/world';
import { partsOf } from '../../src/world/api/world.ts';
import { Dice } from './dice.ts';
import { obstacleIn, pointIn, RULES } from './scenes.ts';
import { expectValid } from './valid.ts';

setFlagsFromString('--expose-gc');
const collectGarbage = runInNewContext('gc');

const SCENE = {
  width: 800,
  height: 600,
  species: {
    fish: { speed: 90, radius: 4, range: 80, steer: [flock(), attract('unit', { memory: 1 })] },
    shark: { speed: 120, radius: 9, turnRate: 3, steer: [chase('fish'), custom('my:circle', { of: 'unit' })] },
    unit: { speed: 200, radius: 6, solid: true, steer: [goTo()] },
    guard: { speed: 150, steer: [escort('unit', { slots: [[-20, 0]] })] },
  },
};
const NAMES = Object.keys(SCENE.species);
const MOST_AGENTS = 24;
/** Steps between changes of the obstacles and listeners, and between updates of the scene. */
const RARELY = 200;
const VERY_RARELY = 5000;
const SAMPLES = 10;
/** The heap moves by about half of this as code is compiled and dropped. */
const HEAP_NOISE_BYTES = 1e6;

export interface Sample {
  steps: number;
  /** The JavaScript heap after collecting garbage, and the buffers outside it. */
  heap: number;
  wasm: number;
}

/** Adds and removes an agent at every step, and returns the memory in use at even intervals. */
export function churn(seed: number, steps: number, onAdd?: (agent: Agent) => void): Sample[] {
  const dice = new Dice(seed);
  const world = createWorld(SCENE as never, { rules: RULES });
  const living: Agent[] = [];
  let stopListening = () => {};

  function replaceAgent(): void {
    const agent = world.add(dice.from(NAMES), { ...pointIn(dice, SCENE), target: pointIn(dice, SCENE) });
    onAdd?.(agent);
    // Neither is let go: removing the agent has to do that.
    if (dice.chance(0.2)) world.attach(agent, { x: 0, y: 0, rotation: 0 });
    else if (dice.chance(0.05)) world.drive(agent, pointIn(dice, SCENE));
    if (living.push(agent) > MOST_AGENTS) world.remove(living.splice(dice.below(living.length), 1)[0]);
  }
  function replaceSurroundings(): void {
    if (world.obstacles.length > 1) world.removeObstacle(dice.from(world.obstacles));
    world.addObstacle(obstacleIn(dice, { width: 400, height: 300 }));
    stopListening();
    stopListening = dice.chance(0.5)
      ? world.on('touch', 'shark', 'fish', (_, fish) => world.remove(fish))
      : world.on('arrived', 'unit', (unit) => Object.assign(unit, { target: pointIn(dice, SCENE) }));
  }

  const samples: Sample[] = [];
  for (let step = 1; step <= steps; step++) {
    replaceAgent();
    if (step % RARELY === 0) replaceSurroundings();
    if (step % VERY_RARELY === 0) world.setScene({ ...SCENE, seed: step } as never);
    world.step();
    if (step < ((samples.length + 1) * steps) / SAMPLES) continue;
    expectValid(world);
    collectGarbage();
    collectGarbage();
    const { heapUsed, external } = process.memoryUsage();
    samples.push({ steps: step, heap: heapUsed + external, wasm: partsOf(world).engine.heap.memory.buffer.byteLength });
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
