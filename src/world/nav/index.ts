// The only way into navigation. Nothing outside this folder reads a journey's columns or knows what a route is.

import type { Ground } from '../store/ground.ts';
import type { Store } from '../store/store.ts';
import { Journeys } from './journeys.ts';
import type { Navigator } from './navigator.ts';

export type { Navigator };

export function createNavigator(store: Store, ground: Ground): Navigator {
  return new Journeys(store, ground);
}
