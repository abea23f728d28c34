// A species as one InstancedMesh. It is no subclass, since three's `clone` calls a constructor with no arguments.

import {
  Box3,
  type BufferGeometry,
  Color,
  type ColorRepresentation,
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type Material,
  Sphere,
} from 'three';
import { refuse, refuseUnknown } from '../scene/errors.ts';
import { Instances } from './instances.ts';
import { boundPositions, MATRIX_SIZE, writePlanar, writeSpatial } from './matrices.ts';
import { MODEL_OPTIONS, type ModelOptions, readModel } from './options.ts';
import { type AgentOf, type AnyWorld, checkWorld } from './worlds.ts';

/** An `InstancedMesh` with an instance for each agent of a species. */
export interface AgentMesh<
  Agent = AgentOf<AnyWorld>,
  Geometry extends BufferGeometry = BufferGeometry,
  Materials extends Material | Material[] = Material | Material[],
> extends InstancedMesh<Geometry, Materials> {
  /** Puts each instance at its agent's pose, and follows the agents that have come and gone. Call it before drawing. */
  update(): void;
  /** The agent that an instance shows, as for a ray's `instanceId`. Undefined if there is none, or it has been removed. */
  agentAt(instanceId: number | undefined): Agent | undefined;
  /** Tints one agent from now on. The colour multiplies the material's, so white undoes it. */
  setColorOf(agent: Agent, color: ColorRepresentation): void;
}

const COLOR_SIZE = 3;
const WHITE = 1;
const NOBODY = new Uint32Array();

const box = /* @__PURE__ */ new Box3();
const tint = /* @__PURE__ */ new Color();

function checkParts(geometry: BufferGeometry, material: Material | Material[]): void {
  if (!geometry?.isBufferGeometry) refuse('geometry', geometry, 'a BufferGeometry');
  if (![material].flat().every((each) => each?.isMaterial))
    refuse('material', material, 'a Material or a list of them');
}

function readColor(color: ColorRepresentation): Color {
  // three leaves a colour as it was when it cannot read the new one.
  tint.r = Number.NaN;
  if (typeof color !== 'number' || Number.isFinite(color)) tint.set(color);
  return Number.isNaN(tint.r) ? refuse('color', color, 'a Color, a number such as 0xff8800, or a CSS colour') : tint;
}

function attributeOf(capacity: number, size: number, blank: number, old?: ArrayLike<number>): InstancedBufferAttribute {
  const array = new Float32Array(capacity * size).fill(blank);
  if (old) array.set(old);
  return new InstancedBufferAttribute(array, size).setUsage(DynamicDrawUsage);
}

/** The colours are there from the start, since a WebGPURenderer overlooks any that come after its first frame. */
function allocate(mesh: InstancedMesh, capacity: number): void {
  mesh.instanceMatrix = attributeOf(capacity, MATRIX_SIZE, 0, mesh.instanceMatrix.array);
  mesh.instanceColor = attributeOf(capacity, COLOR_SIZE, WHITE, mesh.instanceColor?.array);
}

function makeRoom(mesh: InstancedMesh, count: number): void {
  if (count <= mesh.instanceMatrix.count) return;
  // A buffer on the GPU cannot grow, and only this frees it. A renderer takes the mesh up again when it next draws it.
  mesh.dispose();
  allocate(mesh, 2 * mesh.instanceMatrix.count);
}

/** The colours, for a change that must reach the GPU. */
function editColors(mesh: InstancedMesh): InstancedBufferAttribute {
  const colors = mesh.instanceColor as InstancedBufferAttribute;
  colors.needsUpdate = true;
  return colors;
}

/** The instance that is left is white, for the next agent. */
function moveColor(colors: InstancedBufferAttribute, from: number, to: number): void {
  colors.copyAt(to, colors, from).setXYZ(from, WHITE, WHITE, WHITE);
}

/** three finds a mesh's bounds once, and goes on culling it and turning rays away by those. */
function refit(mesh: InstancedMesh): void {
  const { geometry, instanceMatrix, count } = mesh;
  if (!geometry.boundingSphere) geometry.computeBoundingSphere();
  const { center, radius } = geometry.boundingSphere as Sphere;
  mesh.boundingSphere ??= new Sphere();
  boundPositions(instanceMatrix.array as Float32Array, count, box).getBoundingSphere(mesh.boundingSphere);
  if (count > 0) mesh.boundingSphere.radius += center.length() + radius;
  // No renderer uses this one, so it is left for three to find when it is asked for.
  mesh.boundingBox = null;
}

/** Draws a species in one call. Add the mesh to a scene, and `update` it after the world has advanced. */
export function createAgentMesh<
  World extends AnyWorld,
  Geometry extends BufferGeometry,
  Materials extends Material | Material[],
>(
  world: World,
  species: AgentOf<World>['species'],
  geometry: Geometry,
  material: Materials,
  options: ModelOptions = {},
): AgentMesh<AgentOf<World>, Geometry, Materials> {
  checkWorld(world);
  const isInScene = (): boolean => Object.hasOwn(world.scene.species, species);
  if (!isInScene()) refuseUnknown('species', species, Object.keys(world.scene.species));
  checkParts(geometry, material);
  const { axes, height } = readModel(world, options, MODEL_OPTIONS, '+z');

  const mesh = new InstancedMesh(geometry, material, 0);
  mesh.name = species;
  allocate(mesh, Math.max(world.columns(species).count, 1));
  const instances = new Instances({
    added: (count) => makeRoom(mesh, count),
    moved: (from, to) => moveColor(editColors(mesh), from, to),
  });

  function update(): void {
    // `setScene` may take the species away, and bring it back.
    const poses = isInScene() ? world.poses(species) : undefined;
    const instanceOfRow = instances.match(poses?.id ?? NOBODY);
    mesh.count = instances.ids.length;
    const matrices = mesh.instanceMatrix.array as Float32Array;
    if (poses && 'heading' in poses) writePlanar(matrices, instanceOfRow, poses, axes, height);
    else if (poses) writeSpatial(matrices, instanceOfRow, poses, axes);
    mesh.instanceMatrix.needsUpdate = true;
    refit(mesh);
  }

  function agentAt(instanceId: number | undefined): AgentOf<World> | undefined {
    if (instanceId === undefined) return undefined;
    if (!Number.isInteger(instanceId)) refuse('instanceId', instanceId, 'a whole number');
    const id: number | undefined = instances.ids[instanceId];
    return id === undefined ? undefined : (world.get(id) as AgentOf<World> | undefined);
  }

  function setColorOf(agent: AgentOf<World>, color: ColorRepresentation): void {
    const isOurs = agent?.species === species && (agent.alive === false || world.get(agent.id) === agent);
    if (!isOurs) refuse('agent', agent, `an agent of the species ${JSON.stringify(species)} in this mesh's world`);
    const { r, g, b } = readColor(color);
    if (!agent.alive) return;
    // This may replace the colours with larger ones.
    const instance = instances.of(agent.id);
    editColors(mesh).setXYZ(instance, r, g, b);
  }

  update();
  return Object.assign(mesh, { update, agentAt, setColorOf });
}
