import type { JSX } from 'preact';
import type { Point } from 'turnwise';
import type { World } from 'turnwise/world';
import type { Pen } from '../draw/pen.ts';
import type { Drag, Press } from '../input/pointers.ts';
import type { Direction, Stage } from '../stage.ts';

/** What a page does while it runs. */
export type Running = {
  /** For each new world, the first too. */
  enter?(world: World): void;
  /** Once a frame, before the world advances. */
  beforeFrame?(): void;
  afterStep?(): void;
  press?(press: Press): Drag | undefined;
  /** Where the pointer is, or `undefined` once it has left the picture. */
  hover?(at: Point | undefined): void;
  /** Draws over the world. */
  annotate?(pen: Pen): void;
  /** Words to write over the picture, if any. */
  banner?(): { title: string; text: string } | undefined;
  /** A component, which renders again whenever the scene changes. */
  Controls?(): JSX.Element;
  /** Figures for the panel, by label. */
  readouts(): Record<string, string>;
};

/** The controls and drawing that let a person play with a scene. `look` need name only what is special. */
export type Page = Partial<Direction> & {
  /** For the browser's tab, in place of the title. */
  label?: string;
  title: string;
  about: string;
  /** What each gesture does. */
  hints: Record<string, string>;
  /** The species that it cannot do without. While an edit leaves one out, the generic page stands in. */
  cast: string[];
  /** The generic page of its dimension, if that is 3D. */
  standIn?: Page;
  /** The species that it draws agent by agent. The generic page also stands in if they become too many. */
  drawnByHand?: string[];
  /** A game starts again when its cast returns, since a species' listeners go with it. */
  isGame?: boolean;
  /** It takes every key and press, so the camera, the inspector and the keyboard's pointer leave them alone. */
  isArcade?: boolean;
  /** A click on an agent is the page's too, so only the Inspect tool chooses one. */
  takesClicks?: boolean;
  /** Its settings that are no part of the scene, as the address holds them. Those at their defaults are left out. */
  settings?: { read(query: URLSearchParams): void; write(): Record<string, string> };
  /** Those of its controls that still apply on the GPU, where it does not run. */
  GpuControls?(): JSX.Element;
  /** `signal` aborts when the page leaves the stage. */
  start(stage: Stage, signal: AbortSignal): Running;
};
