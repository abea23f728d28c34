import type { Box } from '../geometry/outline.ts';
import type { Population } from '../store/population.ts';
import type { Agent } from '../types.ts';

/** That an agent arrived or got stuck. */
export interface JourneyEvent {
  readonly event: 'arrived' | 'stuck';
  readonly population: Population;
  readonly id: number;
  readonly slot: number;
}

/**
 * Leads agents to their goals. All that it knows of an agent is in the agent's columns, and its routes are only a cache,
 * so a snapshot needs nothing more. A species that has no goTo rule costs it nothing.
 */
export interface Navigator {
  /** Before steering: gives each sorted row from `first` up to `end` the next point of its route. */
  aim(population: Population, first: number, end: number): void;
  /** After moving: decides who has arrived and who is getting nowhere. */
  review(): void;
  /** What the last review found. */
  readonly events: readonly JourneyEvent[];
  /** How the journey of a live row stood at the last review. */
  journeyOf(population: Population, row: number): Agent['journey'];
  /** Call it with the box of each obstacle that has come or gone, and of each tile that has changed. A box may be endless. */
  groundChanged(boxes: readonly Box[]): void;
}
