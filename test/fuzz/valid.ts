// What every fuzzed case must end in: a clear error or a valid world. It uses no test runner, so the soak can too.

import { AssertionError } from 'node:assert';
import type { Agent, World } from 'turnwise/world';
import { distanceTo } from '../../bench/crowd/judge.ts';
import { MAX_MAGNITUDE } from '../../src/scene/limits.ts';

const UNIT_TOLERANCE = 1e-5;
/** As a share of the largest coordinate: the few roundings of an f32 by which a body squeezes into a gap of its own width. */
const ROUNDING = 2 ** -19;
/** The least that counts as a largest coordinate. */
const LEAST_SCALE = 1e-3;
const JOURNEYS = ['none', 'moving', 'stuck', 'arrived'];
/** An engine's own words, which show even when its error has been wrapped in one of ours. */
const ENGINE_WORDS =
  /Cannot (read|set) propert|Cannot (convert|destructure)|is not (a function|iterable|defined)|call stack|Invalid (typed )?(array|string) length|out of bounds|unreachable/;

/** A plain Error of ours, and not a TypeError, a RangeError or a WebAssembly trap, bare or wrapped. */
export function isClearError(error: unknown): boolean {
  if (!(error instanceof Error) || Object.getPrototypeOf(error) !== Error.prototype) return false;
  return (
    error.message !== '' && !ENGINE_WORDS.test(error.message) && !(error.cause instanceof WebAssembly.RuntimeError)
  );
}

function demand(holds: boolean, what: string, subject: object): void {
  if (holds) return;
  const shown = JSON.stringify(subject, (_, value) => (typeof value === 'number' ? String(value) : value));
  throw new AssertionError({ message: `Not a valid world: ${what}: ${shown}` });
}

/** The size of the world along each of its axes. */
function sizesOf({ scene: { width, height, depth } }): Record<string, number> {
  return { x: Math.fround(width), y: Math.fround(height), ...(depth && { z: Math.fround(depth) }) };
}

function isInBounds(world: World, place): boolean {
  return Object.entries(sizesOf(world)).every(([axis, size]) =>
    world.scene.edges === 'open' ? Math.abs(place[axis]) <= MAX_MAGNITUDE : place[axis] >= 0 && place[axis] < size,
  );
}

const isUnit = ({ x, y, z = 0 }) => Math.abs(Math.hypot(x, y, z) - 1) < UNIT_TOLERANCE;

function isSoundPose({ direction, up, ...numbers }): boolean {
  if (!Object.values(numbers).every(Number.isFinite)) return false;
  if (!direction) return true;
  const askew = direction.x * up.x + direction.y * up.y + direction.z * up.z;
  return isUnit(direction) && isUnit(up) && Math.abs(askew) < UNIT_TOLERANCE;
}

function expectValues(world: World, agent: Agent): void {
  const { vx, vy, vz = 0, intensity, speed, turnRate, heading = 0, target } = agent;
  demand([vx, vy, vz, intensity, speed].every(Number.isFinite), 'a value is not finite', agent);
  demand(speed >= 0 && turnRate >= 0, 'a limit is negative or NaN', agent);
  demand(heading > -Math.PI && heading <= Math.PI, 'a heading is outside (-π, π]', agent);
  demand(isInBounds(world, agent), 'an agent is out of bounds', agent);
  demand(!target || isInBounds(world, target), 'a target is out of bounds', agent);
  demand(JOURNEYS.includes(agent.journey), 'a journey has no name', agent);
  demand(typeof agent.mode === 'string', 'a mode has no name', agent);
  const { distanceLeft = 0, targetAgent } = agent;
  demand(distanceLeft >= 0 && distanceLeft < Infinity, 'a distance left is not a length', agent);
  demand(!targetAgent || (targetAgent.alive && !target), 'a target agent is dead, or not the only target', agent);
  demand(isSoundPose(world.pose(agent)), 'a pose is not finite, or is askew', agent);
}

/** The shifts of a wrapped axis that bring a coordinate to each side of an obstacle's first point, and over all of it. */
function images(coordinate: number, anchor: number, period: number): number[] {
  const nearest = coordinate + Math.round((anchor - coordinate) / period) * period;
  return [-4, -3, -2, -1, 0, 1, 2, 3, 4].map((laps) => nearest + laps * period);
}

const SIDES = { x: 'width', y: 'height', z: 'depth' };

function extentOf(obstacle, axis: string): [number, number] {
  if ('radius' in obstacle) return [obstacle[axis] - obstacle.radius, obstacle[axis] + obstacle.radius];
  if ('width' in obstacle) return [obstacle[axis], obstacle[axis] + obstacle[SIDES[axis]]];
  const values = obstacle.points.map((point) => point[axis]);
  return [Math.min(...values), Math.max(...values)];
}

/** A rect for each tile of speed 0 that may be within `reach` of a place. */
function tilesNear(world: World, place, reach: number) {
  const { tiles, edges } = world.scene;
  if (!tiles) return [];
  const { size, rows, legend } = tiles;
  const periods = sizesOf(world);
  const near = (axis: string, { length }) =>
    Array.from({ length }, (_, index) => index).filter((index) => {
      const apart = Math.abs(place[axis] - (index + 0.5) * size);
      return Math.min(apart, edges === 'wrap' ? Math.abs(periods[axis] - apart) : apart) <= reach + size;
    });
  const [kinds, columns] = [{ '#': { speed: 0 }, ...legend }, near('x', rows[0])];
  return near('y', rows)
    .flatMap((row) => columns.map((column) => ({ ...kinds[rows[row][column]], x: column * size, y: row * size })))
    .filter(({ speed }) => speed === 0)
    .map((tile) => ({ ...tile, shape: 'rect', width: size, height: size }));
}

/** Negative inside. */
function distanceOutside(obstacle, [x, y, z]: number[]): number {
  if (z === undefined) return distanceTo(obstacle, { x, y });
  if (obstacle.shape === 'sphere') return Math.hypot(x - obstacle.x, y - obstacle.y, z - obstacle.z) - obstacle.radius;
  const beyond = Object.entries({ x, y, z }).map(([axis, place]) => {
    const [low, high] = extentOf(obstacle, axis);
    return Math.max(low - place, place - high);
  });
  return Math.min(Math.max(...beyond), 0) + Math.hypot(...beyond.map((part) => Math.max(part, 0)));
}

/** Every way to take one item from each list. */
function combinations([first, ...rest]: number[][]): number[][] {
  return first ? combinations(rest).flatMap((others) => first.map((item) => [item, ...others])) : [[]];
}

/** The first wall that a body overlaps, when it is made narrower by so many times the rounding. */
function wallAt(world: World, name: string, body, roundings: number) {
  const { edges, species } = world.scene;
  const { radius, passes } = species[name];
  const periods = sizesOf(world);
  const longest = edges === 'wrap' ? Math.max(...Object.values(periods)) : 0;
  const slackAt = (place: number[]) =>
    roundings * ROUNDING * Math.max(...place.map(Math.abs), radius, longest, LEAST_SCALE);
  const reach = radius + Math.abs(slackAt(Object.keys(periods).map((axis) => body[axis])));
  return [...world.obstacles, ...tilesNear(world, body, reach)].find((obstacle) => {
    if (passes?.includes(obstacle.layer ?? 'wall')) return false;
    const near = Object.keys(periods).map((axis) => {
      const [low, high] = extentOf(obstacle, axis);
      const places = edges === 'wrap' ? images(body[axis], low, periods[axis]) : [body[axis]];
      return places.filter((place) => place >= low - reach && place <= high + reach);
    });
    return combinations(near).some((place) => distanceOutside(obstacle, place) < radius - slackAt(place));
  });
}

/** Whether a body of a species fits at a place, by more than any rounding. */
export function hasRoom(world: World, name: string, place): boolean {
  const { edges, species } = world.scene;
  const margin = species[name].radius + ROUNDING * Math.max(...Object.values(sizesOf(world)));
  const isInside = ([axis, size]) => Math.min(place[axis], size - place[axis]) > margin;
  if (edges === 'wall' ? !Object.entries(sizesOf(world)).every(isInside) : !isInBounds(world, place)) return false;
  return !wallAt(world, name, place, -2);
}

/** Throws unless the state is finite and in bounds, ids are unique, nobody is in a wall and handles match columns. */
export function expectValid(world: World): void {
  const ids = new Set<number>();
  for (const name of Object.keys(world.scene.species)) {
    const { count, id, x, y, z, hx, hy, hz, traits } = world.columns(name);
    for (let row = 0; row < count; row++) {
      const facing = { x: hx[row], y: hy[row], z: hz?.[row] ?? 0 };
      const values = { name, id: id[row], x: x[row], y: y[row], z: z?.[row], facing };
      demand(!ids.has(id[row]), 'an id is used twice', values);
      ids.add(id[row]);
      demand(isUnit(facing), 'a heading is not of length 1', values);
      const agent = world.get(id[row]);
      demand(agent?.alive === true && agent.id === id[row] && agent.species === name, 'a row has no handle', values);
      expectValues(world, agent);
      const names = Object.keys(world.scene.species[name].traits ?? {});
      const isSound = (trait) => Number.isFinite(traits[trait][row]) && agent.traits[trait] === traits[trait][row];
      const hasTraits = Object.keys(agent.traits).join() === names.join() && names.every(isSound);
      demand(hasTraits, "an agent's traits are not its row's, or not finite", agent);
      const { direction = { x: Math.cos(agent.heading), y: Math.sin(agent.heading), z: 0 } } = agent;
      const askew = Math.hypot(direction.x - facing.x, direction.y - facing.y, direction.z - facing.z);
      const agrees = agent.x === x[row] && agent.y === y[row] && agent.z === z?.[row] && askew < UNIT_TOLERANCE;
      demand(agrees, 'a handle differs from its row', { agent, values });
    }
    const agents = world.agents(name);
    const isListed = (agent, index) =>
      world.get(agent.id) === agent && (index === 0 || agents[index - 1].id < agent.id);
    demand(agents.length === count && agents.every(isListed), 'the list of agents differs from the columns', { name });
    for (const agent of agents) {
      const obstacle = wallAt(world, name, agent, 1);
      demand(!obstacle, 'an agent is in an obstacle', { agent, obstacle });
    }
  }
}
