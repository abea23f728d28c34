import type { Scene, World } from 'turnwise/world';

/** Below this many agents a step is too short to be worth sharing. */
const LEAST_THREADED = 10_000;
const MOST_THREADS = 8;

export function threadsFor(scene: Scene): number {
  const agents = Object.values(scene?.species ?? {}).reduce((sum, species) => sum + (species?.count ?? 0), 0);
  return crossOriginIsolated && agents >= LEAST_THREADED ? Math.min(navigator.hardwareConcurrency, MOST_THREADS) : 1;
}

/** Puts the movers of a new world where those of the old one had got to, and returns it. */
export function carryOver(from: World, to: World): World {
  for (const [name, { speed }] of Object.entries(to.scene.species)) {
    if (speed === 0 || !Object.hasOwn(from.scene.species, name)) continue;
    const heirs = to.agents(name);
    from
      .agents(name)
      .slice(0, heirs.length)
      .forEach(({ x, y, heading }, index) => {
        Object.assign(heirs[index], { x, y, heading });
      });
  }
  return to;
}
