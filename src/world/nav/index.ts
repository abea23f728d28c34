// The only way into navigation. Nothing outside this folder reads a journey's columns or knows what a route is.

import type { PlanarGround } from '../store/planar/ground.ts';
import type { Store } from '../store/store.ts';
import { Navigation } from './navigation.ts';
import type { Locate, Navigator } from './navigator.ts';

export type { Locate, Navigator };

export function createNavigator(store: Store, ground: PlanarGround, locate: Locate): Navigator {
  return new Navigation(store, ground, locate);
}
