import type { Point } from '../steer/index.ts';
import type { Agent } from '../world/index.ts';
import type { Rgba } from './color.ts';
import type { Group } from './group-frame.ts';
import type { Looks } from './looks.ts';
import type { Projection } from './projection.ts';

/** What a camera needs to know of a world. */
export type Subject = Group & {
  /** Throws unless the camera can follow this agent, and gives a function that says where it is drawn. */
  tracker(agent: Agent): () => Point;
};

/** The options that both kinds of picture read. */
export type Style = { background: Rgba; looks: Looks };

/** The part of a view that depends on where its world runs. */
export type Picture = Subject & {
  readonly renderer: string;
  /** As a `Renderer` has them. */
  readonly restoredEvent?: string;
  bufferShare(): number;
  /** Whether +y is up, in which case the picture is the mirror image of its projection. */
  readonly isUpright: boolean;
  /** For a frame of `play`. */
  advance(seconds: number): void;
  /** `density` is the canvas's pixels in a CSS pixel. */
  draw(projection: Projection, density: number): void;
  dispose(): void;
};
