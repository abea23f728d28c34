// Runs in every engine, so it uses nothing but the language and the two entries that have worlds.
import * as spatial from 'turnwise/3d';
import * as planar from 'turnwise/world';
import { CASES } from './scenes.ts';
import { SPATIAL_CASES } from './spatial-scenes.ts';

const HALF_STEPS = 300;
/** Each costs more. */
const SPATIAL_HALF_STEPS = 120;
/** In steps. Under one, so that no frame skips a step's calls, and time is left over for `pose`. */
const FRAME = 0.77;
const AGENTS_READ = 5;

const entryFor = (name) => (name.startsWith('3d/') ? spatial : planar);

function goOn(world, beforeStep) {
  const steps = 'depth' in world.scene ? SPATIAL_HALF_STEPS : HALF_STEPS;
  for (const end = world.steps + steps; world.steps < end; ) {
    beforeStep?.(world);
    while (world.advance(FRAME * world.scene.dt) === 0);
  }
  return world.hash();
}

/** Logs the events of each species, in the order that they come. */
function listen(world) {
  const log = [];
  for (const [name, { radius, steer }] of Object.entries(world.scene.species)) {
    if (radius > 0) world.on('touch', name, name, (a, b) => log.push(a.id, b.id));
    if ('depth' in world.scene) world.on('hit', name, ({ id }, hit) => log.push(id, hit));
    if (!steer.some(({ rule }) => rule === 'goTo')) continue;
    for (const event of ['arrived', 'stuck']) world.on(event, name, ({ id }) => log.push(event, id, world.steps));
  }
  return log;
}

/** What a program reads, which is worked out in doubles from the state that the hash covers. */
function read(world) {
  return Object.keys(world.scene.species)
    .flatMap((name) => world.agents(name).slice(0, AGENTS_READ))
    .map((agent) => {
      const { seen, pulls, goal, limit } = world.explain(agent);
      const { x, y, heading, vx, vy, journey } = agent;
      const both = [x, y, heading, vx, vy, journey, world.pose(agent), seen.map(({ id }) => id), pulls, goal, limit];
      return 'depth' in world.scene ? [...both, agent.z, agent.direction, agent.vz, agent.distanceLeft] : both;
    });
}

/** Snapshots cross between engines as JSON, one character a byte. */
const toText = (bytes) => Array.from(bytes, (byte) => String.fromCharCode(byte)).join('');
const toBytes = (text) => Uint8Array.from(text, (character) => character.charCodeAt(0));

function finish(world, beforeStep) {
  const end = goOn(world, beforeStep);
  const ending = { end, agents: read(world), snapshot: toText(world.snapshot()) };
  world.dispose();
  return ending;
}

function run({ createWorld, restoreWorld }, { scene, rules, beforeStep, logsEvents }, givenSnapshot) {
  const world = createWorld(scene, { rules });
  const events = logsEvents ? listen(world) : [];
  const [start, middle] = [world.hash(), goOn(world, beforeStep)];
  const halfway = toText(world.snapshot());
  const ending = finish(world, beforeStep);
  const restored = restoreWorld(toBytes(givenSnapshot ?? halfway), { rules });
  // A snapshot tells who is against a wall only while hits are heard.
  if (logsEvents) listen(restored);
  const resumed = finish(restored, beforeStep);
  return { start, middle, halfway, events, ending, resumed };
}

/** By name, `files` holds the text of the catalogue's scenes, and `snapshots` another engine's halfway states. */
export function runAll({ files, snapshots = {} }) {
  const catalogue = Object.entries(files).map(([name, text]) => [name, { scene: entryFor(name).parseScene(text) }]);
  const cases = [...catalogue, ...Object.entries({ ...CASES, ...SPATIAL_CASES })];
  return Object.fromEntries(cases.map(([name, each]) => [name, run(entryFor(name), each, snapshots[name])]));
}
