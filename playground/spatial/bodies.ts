// The agents, as one instanced mesh for each species.
import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  IcosahedronGeometry,
  MeshLambertMaterial,
} from 'three';
import type { Agent, World } from 'turnwise/3d';
import { type AgentMesh, createAgentMesh } from 'turnwise/three';
import type { SpeciesStyle } from 'turnwise/view';
import { palette } from '../draw/theme.ts';
import type { Look } from './types.ts';

/** The size of an agent with no radius: as a share of the framed radius, at most, and of the gap between such agents. */
const LARGEST_SHARE = 0.05;
const GAP_SHARE = 0.2;
/** Radians a second. */
const WING_BEAT = 24;
/** How far a wing rises, as a share of its length. */
const WING_LIFT = 0.5;

/** An agent keeps its instance, so the instance's number gives each a beat of its own. */
const SHAPING = `
  transformed.y += flap * abs(position.x) * sin(beat + 2.4 * float(gl_InstanceID));
  transformed *= scale * smoothstep(clearing, 1.2 * clearing + 1e-6, -(modelViewMatrix * instanceMatrix[3]).z);`;

type Uniforms = Record<'flap' | 'beat' | 'scale' | 'clearing', { value: number }>;
type Kind = {
  mesh: AgentMesh<Agent>;
  colorBy: SpeciesStyle['colorBy'];
  size: number;
  radius: number;
  uniforms: Uniforms;
};

function materialOf({ color, colorBy }: SpeciesStyle, uniforms: Uniforms): MeshLambertMaterial {
  const material = new MeshLambertMaterial({ side: DoubleSide, flatShading: true });
  // A direction in space has no one hue.
  if (!colorBy) material.color.set(color === undefined || color === 'heading' ? palette().sky : color);
  material.onBeforeCompile = (shader): void => {
    Object.assign(shader.uniforms, uniforms);
    const shaped = shader.vertexShader.replace('#include <begin_vertex>', `$&${SHAPING}`);
    shader.vertexShader = `uniform float ${Object.keys(uniforms).join()};\n${shaped}`;
  };
  return material;
}

/** Two wings and a keel, which reach 1 from its centre. It faces +z. */
function dart(): BufferGeometry {
  const [nose, tail] = [
    [0, 0, 1],
    [0, 0, -0.4],
  ];
  const corners = [
    [-0.85, 0.1, -0.55],
    [0.85, 0.1, -0.55],
    [0, -0.35, -0.6],
  ].flatMap((tip) => [...nose, ...tail, ...tip]);
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners, 3));
}

export class Bodies {
  readonly group = new Group();
  /** From the centre to the tip or rim, as last drawn, by species. */
  readonly sizes = new Map<string, number>();
  readonly #world: World;
  readonly #kinds: Kind[] = [];

  /** `framed` is the radius of what the picture shows. */
  constructor(world: World, look: Look, framed: number) {
    this.#world = world;
    const kinds = Object.entries(world.scene.species);
    const total = kinds.reduce((sum, [name]) => sum + world.columns(name).count, 0);
    for (const [name, { radius, speed }] of kinds) {
      const style = look.species?.[name] ?? {};
      const { colorBy, size = radius || framed * Math.min(LARGEST_SHARE, GAP_SHARE / Math.cbrt(total)) } = style;
      const shape = speed > 0 ? dart() : new IcosahedronGeometry(1, 1);
      const flap = { value: look.flaps && speed > 0 ? WING_LIFT : 0 };
      const uniforms = { flap, beat: { value: 0 }, scale: { value: 1 }, clearing: { value: 0 } };
      const mesh = createAgentMesh(world, name, shape.scale(size, size, size), materialOf(style, uniforms));
      this.#kinds.push({ mesh, colorBy, size, radius, uniforms });
      this.group.add(mesh);
    }
  }

  /** Those with no radius grow less than the zoom, which opens the gaps between them. */
  update(zoom: number, clearing: number): void {
    const { steps, scene } = this.#world;
    for (const { mesh, colorBy, size, radius, uniforms } of this.#kinds) {
      uniforms.beat.value = (steps * scene.dt * WING_BEAT) % (2 * Math.PI);
      uniforms.scale.value = radius > 0 ? 1 : Math.min(1, 1 / Math.sqrt(zoom));
      uniforms.clearing.value = clearing;
      this.sizes.set(mesh.name, size * uniforms.scale.value);
      mesh.update();
      if (colorBy) this.#tint(mesh, colorBy);
    }
  }

  #tint(mesh: AgentMesh<Agent>, scale: NonNullable<SpeciesStyle['colorBy']>): void {
    const { trait, values: [low, high] = [0, 1], colors = [] } = scale;
    const [from, to, blend] = [new Color(colors[0]), new Color(colors[1]), new Color()];
    const { count, id, traits } = this.#world.columns(mesh.name);
    for (let row = 0; row < count; row++) {
      const share = Math.min(Math.max((traits[trait][row] - low) / (high - low), 0), 1);
      mesh.setColorOf(this.#world.get(id[row]) as Agent, blend.lerpColors(from, to, share));
    }
  }
}
