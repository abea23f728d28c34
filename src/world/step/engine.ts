import type { ResolvedObstacle, ResolvedScene } from '../../scene/index.ts';
import { createNavigator, type Navigator } from '../nav/index.ts';
import type { HostRule } from '../rules/context.ts';
import { Obstacles } from '../store/obstacles.ts';
import { type Population, startSpeedOf } from '../store/population.ts';
import { Store } from '../store/store.ts';
import { startHostRules, type UserCode } from './host-rules.ts';

/** Tells the kernel to scatter over the whole world. */
const EVERYWHERE = { x: 0, y: 0, radius: -1 };

/** The parts that a step works on, laid out for one scene. */
export class Engine {
  /** `setScene` may swap in one that differs only in its obstacles and its numbers of agents. */
  scene: ResolvedScene;
  readonly store: Store;
  readonly obstacles: Obstacles;
  readonly navigator: Navigator;
  readonly user: UserCode;
  /** For each of the store's populations. */
  readonly hostRules: readonly (readonly HostRule[])[];
  /** Whether host rules are running. A user's rule must not change the world that they read. */
  isInRules = false;

  /** It starts with no agents, no obstacles and no workers. */
  constructor(scene: ResolvedScene, threads: number, user: UserCode) {
    const store = new Store(scene, threads);
    const obstacles = new Obstacles(store);
    this.scene = scene;
    this.store = store;
    this.obstacles = obstacles;
    this.navigator = createNavigator(store, obstacles);
    this.user = user;
    this.hostRules = store.populations.map((each) => startHostRules(each, { scene, store, obstacles, user }));
  }

  /** A user's rule runs in the middle of a step, on memory that any change would rearrange. */
  checkIdle(action: string): void {
    if (this.isInRules) throw new Error(`Cannot ${action} from inside a rule: do it between steps or in a handler.`);
  }

  /**
   * Takes a new list, and moves the agents in the way of any that are new. If one would fit nowhere, or one of the
   * `expected` species would not, nothing changes.
   */
  setObstacles(list: readonly ResolvedObstacle[], expected: readonly Population[] = []): void {
    const { obstacles, navigator } = this;
    const terrain = obstacles.terrainOf(list);
    const hasChanged = terrain !== obstacles.terrain;
    if (hasChanged) navigator.checkTerrain(terrain);
    for (const population of expected) obstacles.place(population, 0, 0, terrain);
    if (!hasChanged) return;
    obstacles.install(terrain);
    navigator.forgetRoutes();
  }

  /** Adds agents at random places in the species' start, with random headings. Their ids run on from `nextId`. */
  scatter(population: Population, count: number): void {
    const { store, obstacles } = this;
    const { record, table, settings } = population;
    const first = table.count;
    store.makeRoom(population, first + count);
    while (table.count < first + count) table.append(store.nextId++);
    const { x, y, radius } = settings.start ?? EVERYWHERE;
    store.heap.kernel.scatter(record, first, x, y, radius, startSpeedOf(population, settings.speed));
    if (obstacles.terrain.obstacles.length > 0) obstacles.placeRows(population, first);
  }
}
