import { createRequire } from 'node:module';
import { centred, evenStart, FLOCK, type Flock, type FlockPeer, sideFor } from './workload.ts';

// Loaded with `require`, since not all of them ship typings.
const require = createRequire(import.meta.url);
const { Agent, Environment, KDTree } = require('flocc');
const Boids = require('boids');
const { Model } = loadAgentScript();

/** It makes a canvas as it loads. Its models never draw on that, so a blank serves. */
function loadAgentScript(): ReturnType<typeof require> {
  class Blank {
    getContext(): object {
      return { canvas: this };
    }
  }
  Reflect.set(globalThis, 'OffscreenCanvas', Blank);
  try {
    return require('agentscript');
  } finally {
    Reflect.deleteProperty(globalThis, 'OffscreenCanvas');
  }
}

const { range, repelRange, repelWeight, alignWeight, attractWeight } = FLOCK;
const STRIDE = FLOCK.speed * FLOCK.dt;
const TURN = FLOCK.turnRate * FLOCK.dt;
const COS_CONE = Math.cos(FLOCK.fov / 2);

type Bird = { x: number; y: number; hx: number; hy: number };

/** The rules, for libraries that only find neighbours: the next heading. A length of 1 is `unit` pixels. */
function nextHeading(bird: Bird, others: Bird[], side: number, unit: number): number {
  let pullX = 0;
  let pullY = 0;
  for (let k = 0; k < others.length; k++) {
    const other = others[k];
    const dx = centred(other.x - bird.x, side);
    const dy = centred(other.y - bird.y, side);
    const distance = Math.sqrt(dx * dx + dy * dy);
    if (distance === 0 || dx * bird.hx + dy * bird.hy < COS_CONE * distance) continue;
    const weight = (attractWeight - (distance * unit < repelRange ? repelWeight : 0)) / distance;
    pullX += weight * dx + alignWeight * other.hx;
    pullY += weight * dy + alignWeight * other.hy;
  }
  const heading = Math.atan2(bird.hy, bird.hx);
  if (pullX === 0 && pullY === 0) return heading;
  return heading + Math.max(-TURN, Math.min(TURN, centred(Math.atan2(pullY, pullX) - heading, 2 * Math.PI)));
}

function birds(count: number): Bird[] {
  const { x, y, hx, hy } = evenStart(count);
  return Array.from(x, (_, i) => ({ x: x[i], y: y[i], hx: hx[i], hy: hy[i] }));
}

function createFlocc(count: number): Flock {
  type FloccAgent = { getData(): Bird };
  const side = sideFor(count);
  const environment = new Environment({ width: side, height: side, torus: true });
  function tick(agent: FloccAgent): Bird {
    const bird = agent.getData();
    const others = tree.agentsWithinDistance(agent, range).map((other: FloccAgent) => other.getData());
    const heading = nextHeading(bird, others, side, 1);
    const hx = Math.cos(heading);
    const hy = Math.sin(heading);
    return { x: (bird.x + hx * STRIDE + side) % side, y: (bird.y + hy * STRIDE + side) % side, hx, hy };
  }
  for (const bird of birds(count)) environment.addAgent(new Agent({ ...bird, tick }), false);
  const tree = new KDTree(environment.getAgents(), 2);
  environment.use(tree);
  return { step: () => environment.tick({ randomizeOrder: false }) };
}

function createAgentScript(count: number): Flock {
  type Turtle = Bird & { theta: number; setxy(x: number, y: number): void; forward(distance: number): void };
  // Its searches need a radius of whole patches, so the side is rounded to whole ranges.
  const patches = Math.round(sideFor(count) / range);
  const unit = sideFor(count) / patches;
  const model = new Model({ minX: 0, maxX: patches - 1, minY: 0, maxY: patches - 1 });
  model.patches.cacheRect(1);
  for (const { x, y, hx, hy } of birds(count)) {
    const turtle: Turtle = Object.assign(model.turtles.createOne(), { hx, hy });
    turtle.setxy(x / unit - 0.5, y / unit - 0.5);
  }
  function fly(turtle: Turtle): void {
    turtle.theta = nextHeading(turtle, model.turtles.inRadius(turtle, 1), patches, unit);
    turtle.hx = Math.cos(turtle.theta);
    turtle.hy = Math.sin(turtle.theta);
    turtle.forward(STRIDE / unit);
  }
  return { step: () => model.turtles.ask(fly) };
}

function createBoids(count: number): Flock {
  const distances = { separationDistance: repelRange, alignmentDistance: range, cohesionDistance: range };
  const flock = new Boids({ boids: 0, speedLimit: STRIDE, accelerationLimit: STRIDE * TURN, ...distances });
  for (const { x, y, hx, hy } of birds(count)) flock.boids.push([x, y, hx * STRIDE, hy * STRIDE, 0, 0]);
  return { step: () => flock.tick() };
}

export const LIBRARIES: FlockPeer[] = [
  {
    name: 'flocc',
    note: 'the same rules, written over its k-d tree, which it rebuilds each step; near an edge it searches a whole strip.',
    maxCount: 10_000,
    setups: [createFlocc],
  },
  {
    name: 'AgentScript',
    note: 'the same rules, written over patches one range wide; agents move one by one, and do not see across edges.',
    maxCount: 100_000,
    setups: [createAgentScript],
  },
  {
    name: 'boids',
    note: 'its own three forces; it tests every pair, with no cone and no edges.',
    maxCount: 10_000,
    setups: [createBoids],
  },
];
