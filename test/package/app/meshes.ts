import { BoxGeometry, MeshBasicMaterial, Object3D, Scene } from 'three';
import * as spatial from 'turnwise/3d';
import { type AgentMesh, attach, createAgentMesh, drive } from 'turnwise/three';
import * as planar from 'turnwise/world';

const sky = spatial.createWorld({ species: { bird: {} } });
const ground = planar.createWorld({ species: { unit: {} } });
const look = [new BoxGeometry(), new MeshBasicMaterial()] as const;

// With declarations on, the types of these must have names that the package exports.
export const birds = createAgentMesh(sky, 'bird', ...look);
export const units: AgentMesh<planar.Agent<'unit'>> = createAgentMesh(ground, 'unit', ...look, { height: (x) => x });
export const scene = new Scene().add(birds, units);
export const altitude: number | undefined = birds.agentAt(0)?.z;
export const tint: number = birds.material.color.getHex();
export const span: number = birds.geometry.parameters.width;
export const letGo = drive(ground, ground.add('unit', { x: 0, y: 0 }), new Object3D(), { space: scene });

/** Types that had decayed to `any` would accept these. */
export function mistakes(): void {
  // @ts-expect-error
  createAgentMesh(sky, 'unit', ...look);
  // @ts-expect-error
  units.agentAt(0)?.z;
  // @ts-expect-error
  attach(sky, ground.agents('unit')[0], new Object3D());
  // @ts-expect-error
  attach(sky, sky.agents('bird')[0], { x: 0, y: 0, z: 0 });
  // @ts-expect-error
  sky.add('bird', { x: 0, y: 0 });
}
