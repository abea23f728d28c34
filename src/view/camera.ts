import type { Point } from '../steer/index.ts';
import type { Agent } from '../world/index.ts';
import { GroupFrame } from './group-frame.ts';
import { refuse } from './options.ts';
import type { Subject } from './picture.ts';
import { type Projection, project, type Size, wrapped } from './projection.ts';
import type { Rect } from './renderer.ts';

/** Which part of the world a view shows. Writes are checked, and show at the next draw. */
export type Camera = {
  /** The world point in the middle of the picture. Writing either stops the camera following anything. */
  x: number;
  y: number;
  /** 1 fits the world, or an open world's agents. 2 shows things twice as large. */
  zoom: number;
  /** The agent that is kept in the middle, until it is removed. A view of a GPU world cannot follow one. */
  follow: Agent | undefined;
  /** CSS pixels to a world unit, at the canvas's present size. */
  readonly scale: number;
  /** Goes back to the picture that a new view shows. */
  reset(): void;
};

/** Beyond these, f32 positions show nothing more, and the canvas's arithmetic would overflow. */
const LEAST_ZOOM = 0.001;
const MOST_ZOOM = 100_000;
/** The end of an open plane. */
const FARTHEST = 1e9;

export type Rig = {
  readonly camera: Camera;
  /** Catches up with the followed agent or group. Between calls the picture holds still, as the canvas does. */
  track(): void;
  projectOn(canvas: Size): Projection;
};

/** `box` gives the canvas's size in CSS pixels. */
export function createRig(subject: Subject, box: () => Size): Rig {
  const { world } = subject;
  let group: GroupFrame | undefined;
  let centre: Point | undefined;
  /** Where the walls let `centre` be when it was first drawn. A resize keeps that, and moves no nearer to `centre`. */
  let shown: Point | undefined;
  let zoom = 1;
  let followed: { agent: Agent; place(): Point } | undefined;

  /** What zoom 1 shows. */
  function home(): Rect {
    const { width, height, edges } = world.scene;
    if (edges !== 'open') {
      group = undefined;
      return { x: 0, y: 0, width, height };
    }
    group ??= new GroupFrame(subject);
    return group.rect;
  }

  function projectOn(canvas: Size): Projection {
    return project(world.scene, home(), shown ?? centre, zoom, canvas);
  }

  function track(): void {
    if (followed?.agent.alive) centre = followed.place();
    else followed = undefined;
    // Once a person has taken the camera, the scale must not drift under them.
    if (!centre) group?.update();
    else if (!followed) shown ??= projectOn(box()).centre;
  }

  function move(axis: 'x' | 'y', value: number): void {
    if (!(typeof value === 'number' && Math.abs(value) <= FARTHEST)) {
      refuse(`camera.${axis}`, value, `a number from ${-FARTHEST} to ${FARTHEST}`);
    }
    const { x, y } = shown ?? centre ?? projectOn(box()).centre;
    const { edges, width, height } = world.scene;
    centre = { x, y, [axis]: edges === 'wrap' ? wrapped(value, axis === 'x' ? width : height) : value };
    followed = shown = undefined;
  }

  const camera: Camera = {
    get x(): number {
      return projectOn(box()).centre.x;
    },
    set x(value) {
      move('x', value);
    },
    get y(): number {
      return projectOn(box()).centre.y;
    },
    set y(value) {
      move('y', value);
    },
    get zoom(): number {
      return zoom;
    },
    set zoom(value) {
      if (!(typeof value === 'number' && value >= LEAST_ZOOM && value <= MOST_ZOOM)) {
        refuse('camera.zoom', value, `a number from ${LEAST_ZOOM} to ${MOST_ZOOM}`);
      }
      if (value !== zoom) shown = undefined;
      zoom = value;
    },
    get follow(): Agent | undefined {
      return followed?.agent.alive ? followed.agent : undefined;
    },
    set follow(agent) {
      followed = agent === undefined ? undefined : { agent, place: subject.tracker(agent) };
      if (!agent) return;
      shown = undefined;
      track();
    },
    get scale(): number {
      return projectOn(box()).scale;
    },
    reset(): void {
      group = centre = shown = followed = undefined;
      zoom = 1;
    },
  };
  return { camera, track, projectOn };
}
