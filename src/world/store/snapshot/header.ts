// All that a snapshot holds besides its columns, and the checks on it.

import * as v from 'valibot';
import { refuseAt } from '../../../scene/errors.ts';
import {
  type AnyObstacle,
  type AnyScene,
  resolveObstacleIn,
  resolveSceneIn,
  type SceneFormat,
} from '../../../scene/index.ts';
import { MAX_AGENTS, MAX_LISTED_AGENTS, MAX_OBSTACLES } from '../../../scene/limits.ts';
import { readFields } from '../../../scene/read.ts';
import {
  anyList,
  integerFrom,
  listOf,
  modeName,
  nested,
  numberFrom,
  share,
  signed,
  text,
} from '../../../scene/values.ts';
import { type AxisName, type Position, spaceOf } from '../../geometry/space.ts';
import { MAX_ID } from '../settings.ts';

export interface SavedSpecies {
  name: string;
  count: number;
  /** The names of its columns, in the order that their values follow the header. */
  columns: string[];
  /** The id of the agent that each entry of the scene's `agents` made, alive or not. */
  listed: number[];
  /** The modes that the values 1, 2, … of its mode column stand for. Left out if it has no such column. */
  modes?: string[];
  /** Those that the last step left against walls, which they do not hit again. Left out unless hits are heard. */
  against?: { id: number; normals: Position[] }[];
}

export interface Header {
  scene: AnyScene;
  steps: number;
  timeOffset: number;
  nextId: number;
  /** The Clock's. */
  leftover: number;
  lag: number;
  /** Those that the world has now. A number is an index among the scene's. */
  obstacles: (number | AnyObstacle)[];
  /** Where writes since the last step have asked for agents to be, if they could not be put there. */
  asked: (Position & { id: number })[];
  /** The agents that have been put along only some axes since the last step, with each other axis. Left out if none. */
  gliding?: { id: number; axis: AxisName }[];
  /** The agents that objects drive, and the seconds since each last caught up with its own. */
  driven: { id: number; seconds: number }[];
  /** The navigator's, which checks it. Left out if no rule needs routes. */
  routes?: unknown;
  /** In the order of the scene's. */
  species: SavedSpecies[];
}

const anId = integerFrom(0, MAX_ID);

const HEADER_FIELDS = {
  scene: nested('a scene'),
  steps: integerFrom(0, Number.MAX_SAFE_INTEGER),
  timeOffset: numberFrom(-Number.MAX_VALUE, Number.MAX_VALUE),
  nextId: integerFrom(0, MAX_ID + 1),
  leftover: share,
  lag: share,
  obstacles: listOf('obstacles', 0, MAX_OBSTACLES),
  asked: listOf('places', 0, MAX_AGENTS),
  gliding: v.optional(listOf('agents', 0, MAX_AGENTS)),
  driven: listOf('agents', 0, MAX_AGENTS),
  routes: v.optional(v.unknown()),
  species: anyList('a list'),
};

const SPECIES_FIELDS = {
  name: text,
  count: integerFrom(0, MAX_AGENTS),
  columns: v.array(text, 'a list of names'),
  listed: v.pipe(listOf('ids', 0, MAX_LISTED_AGENTS), v.array(anId)),
  modes: v.optional(v.pipe(listOf('modes', 0, MAX_AGENTS), v.array(modeName))),
  against: v.optional(listOf('agents', 0, MAX_AGENTS)),
};

const ASKED_FIELDS = { id: anId, x: signed, y: signed };
const DRIVEN_FIELDS = { id: anId, seconds: numberFrom(0, Number.MAX_VALUE) };
const AGAINST_FIELDS = { id: anId, normals: listOf('normals', 1, 2) };
const NORMAL_FIELDS = { x: signed, y: signed };

function readAgainst(input: unknown, scene: AnyScene, path: string): { id: number; normals: Position[] } {
  const { id, normals } = readFields(AGAINST_FIELDS, input, path);
  const fields = spaceOf(scene).isSpatial ? { ...NORMAL_FIELDS, z: signed } : NORMAL_FIELDS;
  return { id, normals: normals.map((each, index) => readFields(fields, each, `${path}.normals[${index}]`)) };
}

function readSpecies(inputs: readonly unknown[], scene: AnyScene): SavedSpecies[] {
  const expected = Object.entries(scene.species);
  if (inputs.length !== expected.length)
    refuseAt('species', inputs, `a list of the scene's ${expected.length} species`);
  let room = MAX_AGENTS;
  return expected.map(([name, { agents }], index) => {
    const path = `species[${index}]`;
    const saved = readFields(SPECIES_FIELDS, inputs[index], path);
    if (saved.name !== name) refuseAt(`${path}.name`, saved.name, JSON.stringify(name));
    if (saved.count > room) refuseAt(`${path}.count`, saved.count, `at most ${room}`);
    room -= saved.count;
    if (saved.listed.length !== agents.length) refuseAt(`${path}.listed`, saved.listed, `${agents.length} ids`);
    return { ...saved, against: saved.against?.map((each, at) => readAgainst(each, scene, `${path}.against[${at}]`)) };
  });
}

function readObstacles(inputs: readonly unknown[], scene: AnyScene, format: SceneFormat): Header['obstacles'] {
  const unused = new Set(scene.obstacles.keys());
  return inputs.map((input, index) => {
    const path = `obstacles[${index}]`;
    if (typeof input !== 'number') return resolveObstacleIn(input, path, format);
    return unused.delete(input) ? input : refuseAt(path, input, "the index of one of the scene's, given once");
  });
}

export function readHeader(input: unknown, format: SceneFormat): Header {
  const fields = readFields(HEADER_FIELDS, input, 'header');
  const scene = resolveSceneIn(fields.scene, format);
  const { axes, isSpatial } = spaceOf(scene);
  const askedFields = isSpatial ? { ...ASKED_FIELDS, z: signed } : ASKED_FIELDS;
  const glidingFields = { id: anId, axis: v.picklist(axes, isSpatial ? '"x", "y" or "z"' : '"x" or "y"') };
  return {
    ...fields,
    scene,
    asked: fields.asked.map((each, index) => readFields(askedFields, each, `asked[${index}]`)),
    gliding: fields.gliding?.map((each, index) => readFields(glidingFields, each, `gliding[${index}]`)),
    driven: fields.driven.map((each, index) => readFields(DRIVEN_FIELDS, each, `driven[${index}]`)),
    obstacles: readObstacles(fields.obstacles, scene, format),
    species: readSpecies(fields.species, scene),
  };
}
