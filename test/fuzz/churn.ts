// A world whose agents come and go for ever, and whether its memory stays flat.

import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { type Agent, attract, chase, createWorld, custom, escort, flock, goTo } from 'turnwise/world';
import { runnerOf } from '../../src/world/api/world.ts';
import { chance, either, itemOf, record, sample } from './arbitraries.ts';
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
const MOST_AGENTS = 24;
const POINT = pointIn(SCENE);
const NEWCOMER = record({
  species: itemOf(Object.keys(SCENE.species)),
  options: record(POINT, { target: POINT }),
  isAttached: chance(0.2),
  driver: either(0.05, POINT, undefined),
  ousts: fc.nat(MOST_AGENTS),
});
const SURROUNDINGS = record({
  obstacle: obstacleIn({ width: 400, height: 300 }),
  ousts: fc.nat(1),
  hearsTouches: fc.boolean(),
});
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
  // A stream's history would look like a leak.
  const streams = [NEWCOMER, SURROUNDINGS, POINT].map((each) => fc.infiniteStream(each, { noHistory: true }));
  const [newcomers, surroundings, points] = streams.map((stream, index) => sample(stream, seed + index));
  const world = createWorld(SCENE as never, { rules: RULES });
  const living: Agent[] = [];
  let stopListening = () => {};

  function replaceAgent(): void {
    const { species, options, isAttached, driver, ousts } = newcomers.next().value;
    const agent = world.add(species, options);
    onAdd?.(agent);
    // Neither is let go: removing the agent has to do that.
    if (isAttached) world.attach(agent, { x: 0, y: 0, rotation: 0 });
    else if (driver) world.drive(agent, driver);
    if (living.push(agent) > MOST_AGENTS) world.remove(living.splice(ousts, 1)[0]);
  }
  function replaceSurroundings(): void {
    const { obstacle, ousts, hearsTouches } = surroundings.next().value;
    if (world.obstacles.length > 1) world.removeObstacle(world.obstacles[ousts]);
    world.addObstacle(obstacle);
    stopListening();
    stopListening = hearsTouches
      ? world.on('touch', 'shark', 'fish', (_, fish) => world.remove(fish))
      : world.on('arrived', 'unit', (unit) => Object.assign(unit, { target: points.next().value }));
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
    samples.push({
      steps: step,
      heap: heapUsed + external,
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
