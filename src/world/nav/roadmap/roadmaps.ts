import type { Box } from '../../geometry/outline.ts';
import type { Terrain } from '../../geometry/terrain.ts';
import type { PlanarGround } from '../../store/planar/ground.ts';
import type { Population } from '../../store/population.ts';
import { Roadmap } from './roadmap.ts';

function bodyOf({ passes }: Terrain, radius: number): string {
  return JSON.stringify([radius, passes]);
}

/** A world's roadmaps. Species of one radius that pass the same layers share one. */
export class Roadmaps {
  readonly #ground: PlanarGround;
  /** Each with a species that uses it. */
  readonly #byBody = new Map<string, [Roadmap, Population]>();

  constructor(ground: PlanarGround) {
    this.#ground = ground;
  }

  of(population: Population): Roadmap {
    const terrain = this.#ground.terrainOf(population);
    const { radius } = population.settings;
    const body = bodyOf(terrain, radius);
    const known = this.#byBody.get(body) ?? [new Roadmap(terrain, radius), population];
    this.#byBody.set(body, known);
    return known[0];
  }

  groundChanged(boxes: readonly Box[]): void {
    for (const [roadmap, population] of this.#byBody.values()) roadmap.edit(this.#ground.terrainOf(population), boxes);
  }

  clear(): void {
    this.#byBody.clear();
  }

  /** Takes those of an earlier engine that still suit some species. Follow it with `groundChanged`. */
  takeOver(earlier: Roadmaps, populations: readonly Population[]): void {
    for (const population of populations) {
      const body = bodyOf(this.#ground.terrainOf(population), population.settings.radius);
      const kept = earlier.#byBody.get(body);
      if (kept) this.#byBody.set(body, [kept[0], population]);
    }
  }
}
