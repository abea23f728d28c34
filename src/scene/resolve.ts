import type { AnyListedAgent, AnyScene, AnySpecies } from './any.ts';
import { errorAt, keyErrorAt, mustBe, refuseAt } from './errors.ts';
import {
  type AGENT_FIELDS,
  NOISE_FIELDS,
  type SCENE_FIELDS,
  SCENE_VERSION,
  SPECIES_FIELDS,
  type START_FIELDS,
} from './fields.ts';
import { checkMotion, UNCAPPED } from './force.ts';
import type { SceneFormat } from './format.ts';
import { MAX_AGENTS, MAX_PASSED_LAYERS, MAX_SPECIES } from './limits.ts';
import { checkName, isRecord, pathTo, readFields, readValue } from './read.ts';
import { countPoints, resolveObstacleIn } from './resolve-obstacle.ts';
import { resolveRules } from './resolve-rules.ts';
import type { ResolvedNoise } from './resolved.ts';
import type { Checked } from './rules/describe.ts';
import { Totals } from './totals.ts';
import { resolveOwnTraits, resolveTraits } from './traits.ts';
import type { Species } from './types.ts';
import { layerName } from './values.ts';

/** Every format's tables have the fields of these that are looked at here. Any others pass through as they are read. */
interface Tables {
  scene: typeof SCENE_FIELDS;
  species: typeof SPECIES_FIELDS;
  start: typeof START_FIELDS;
  agent: typeof AGENT_FIELDS;
}

/** What the species of one scene are read with. */
interface Reading {
  format: SceneFormat;
  /** Every species, with its traits. */
  known: ReadonlyMap<string, AnySpecies['traits']>;
  totals: Totals;
}

function readPlace<Place extends keyof Tables>(
  place: Place,
  input: unknown,
  path: string,
  { fields, lacks }: SceneFormat,
): Checked<Tables[Place]> {
  return readFields(fields[place] as Tables[Place], input, path, lacks[place]);
}

function resolveNoise(input: unknown, path: string): ResolvedNoise {
  const { uniform, normal } = readFields(NOISE_FIELDS, input, path);
  if (uniform !== undefined && normal === undefined) return { uniform };
  if (normal !== undefined && uniform === undefined) return { normal };
  return refuseAt(path, input, 'either { uniform: fullWidth } or { normal: deviation }');
}

function resolvePasses(layers: readonly unknown[], path: string): string[] {
  return Array.from(layers, (layer, index) => readValue(layerName, layer, `${path}[${index}]`));
}

function resolveAgent(
  input: unknown,
  traitNames: readonly string[],
  path: string,
  format: SceneFormat,
): AnyListedAgent {
  const { traits, ...plain } = readPlace('agent', input, path, format);
  return traits ? { ...plain, traits: resolveOwnTraits(traits, traitNames, `${path}.traits`) } : plain;
}

/** Rules may name the traits of a species that has yet to be read, so a fault in those must be found first. */
function readTraitsOf(species: unknown, name: string): AnySpecies['traits'] {
  const path = pathTo('species', name);
  if (!isRecord(species)) refuseAt(path, species, 'an object of plain data');
  const { traits } = readFields({ traits: SPECIES_FIELDS.traits }, { traits: species.traits }, path);
  return traits && resolveTraits(traits, `${path}.traits`);
}

function resolveSpecies(input: unknown, name: string, { format, known, totals }: Reading): AnySpecies {
  const path = pathTo('species', name);
  if (name === '') throw keyErrorAt(path, mustBe('A name in species', name, 'text of at least one character'));
  const { start, agents, noise, ease, passes, traits: _, steer, ...plain } = readPlace('species', input, path, format);
  const isForced = plain.motion === 'force';
  if (isForced && (input as Species).speed === undefined) plain.speed = UNCAPPED;
  if (plain.solid && plain.radius === 0) refuseAt(`${path}.radius`, plain.radius, 'above 0 when the species is solid');
  if (plain.minSpeed > plain.speed) refuseAt(`${path}.minSpeed`, plain.minSpeed, `at most the speed, ${plain.speed}`);
  const traits = known.get(name);
  const traitNames = Object.keys(traits ?? {});
  totals.add('listed', agents.length, `${path}.agents`);
  const owner = { name, range: plain.range, memory: plain.memory, known, totals };
  const { rules, ease: usualEase } = resolveRules(steer, `${path}.steer`, owner, format);
  const species = {
    ...plain,
    agents: Array.from(agents, (agent, index) => resolveAgent(agent, traitNames, `${path}.agents[${index}]`, format)),
    ...(start && { start: readPlace('start', start, `${path}.start`, format) }),
    ...(noise && { noise: resolveNoise(noise, `${path}.noise`) }),
    ...(passes && { passes: resolvePasses(passes, `${path}.passes`) }),
    ...(traits && { traits }),
    ease: ease ?? (isForced ? 0 : usualEase),
    steer: rules,
  };
  checkMotion(species, path);
  return species;
}

/** Runs before the other checks, since a newer scene is likely to have fields that this release does not know. */
function refuseNewerVersion(input: unknown): void {
  if (isRecord(input) && Number.isInteger(input.version) && (input.version as number) > SCENE_VERSION) {
    refuseAt('version', input.version, `${SCENE_VERSION} (scene version ${input.version} needs a newer Turnwise)`);
  }
}

function checkTotalCount(species: Record<string, AnySpecies>, mostAgents = MAX_AGENTS): void {
  let room = Object.values(species).reduce((left, { agents }) => left - agents.length, mostAgents);
  for (const [name, { count }] of Object.entries(species)) {
    if (count > room) {
      refuseAt(
        `${pathTo('species', name)}.count`,
        count,
        `at most ${room}, as a world holds ${mostAgents} agents in all`,
      );
    }
    room -= count;
  }
}

function checkTotalLayers(species: Record<string, AnySpecies>): void {
  const layers = new Set<string>();
  for (const [name, { passes = [] }] of Object.entries(species)) {
    for (const layer of passes) layers.add(layer);
    if (layers.size <= MAX_PASSED_LAYERS) continue;
    const path = `${pathTo('species', name)}.passes`;
    const problem = `${path} brings the layers that species pass to ${layers.size}`;
    throw errorAt(path, `${problem}; a world can have at most ${MAX_PASSED_LAYERS}.`);
  }
}

/**
 * Checks a scene and returns a copy with every default filled in and every angle in radians.
 * The copy shares nothing with the input, and resolves to itself.
 */
export function resolveSceneIn<Resolved extends AnyScene>(input: unknown, format: SceneFormat<Resolved>): Resolved {
  refuseNewerVersion(input);
  const { $schema: _, tiles, ...fields } = readPlace('scene', input, '', format);
  const map = tiles && format.readMap?.(input as Record<string, unknown>, fields);
  const names = Object.keys(fields.species).map((name) => checkName(name, 'species'));
  if (names.length > MAX_SPECIES)
    throw errorAt('species', mustBe('The number of species', names.length, `at most ${MAX_SPECIES}`));
  const known = new Map(names.map((name) => [name, readTraitsOf(fields.species[name], name)]));
  const totals = new Totals();
  // fromEntries makes "__proto__" an own property, where an assignment would lose it.
  const species = Object.fromEntries(
    names.map((name) => [name, resolveSpecies(fields.species[name], name, { format, known, totals })]),
  );
  checkTotalCount(species, format.mostAgents);
  checkTotalLayers(species);
  const obstacles = Array.from(fields.obstacles, (obstacle, index) => {
    const path = `obstacles[${index}]`;
    return countPoints(resolveObstacleIn(obstacle, path, format), path, totals);
  });
  const scene: AnyScene = { ...fields, ...map, obstacles, species };
  return scene as Resolved;
}
