// The only way into navigation. Nothing outside this folder reads a journey's columns or knows what a route is.

import type { Ground } from '../store/ground.ts';
import type { Store } from '../store/store.ts';
import { Navigation } from './navigation.ts';
import type { Locate, Navigator } from './navigator.ts';

export type { Locate, Navigator };

export function createNavigator(store: Store, ground: Ground, locate: Locate): Navigator {
  return new Navigation(store, ground, locate);
}
