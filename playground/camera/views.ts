import type { Point } from 'turnwise';
import type { View } from 'turnwise/view';
import type { Agent } from 'turnwise/world';
import type { Account } from '../inspector/account.ts';

/** Radians round the scene's up, and above its level. */
export type Bearing = { azimuth: number; elevation: number };

/** A view of a 3D world. To the pen and the pointers it shows a plane of CSS pixels, with 0 in the middle of the picture. */
export type OrbitView = Omit<View, 'play' | 'pause'> & {
  /** Where the camera stands. */
  readonly bearing: Bearing;
  /** Why nothing can be drawn, if so. */
  readonly fault: string | undefined;
  /** Turns the world as a drag of so many CSS pixels would. */
  orbit(dx: number, dy: number): void;
  /** The agent that is drawn nearest to a point, if one is within `reach`. */
  agentAt(at: Point, reach: number): Agent | undefined;
  /** Gives a function that draws the agent's reasons on a context in CSS pixels, and returns them. */
  overlayOf(agent: Agent): (context: CanvasRenderingContext2D) => Account;
};

export type AnyView = View<string> | OrbitView;

export const isOrbiting = (view: AnyView): view is OrbitView => 'orbit' in view;
