import { refuse } from '../../scene/errors.ts';
import { freeze, withJson } from '../../scene/freeze.ts';
import { type AnyObstacle, type AnyScene, resolveObstacleIn, resolveSceneIn } from '../../scene/index.ts';
import type { Point } from '../../steer/index.ts';
import { checkNoMore, checkSeconds } from '../checks.ts';
import { Field } from '../kernel/generated.ts';
import type { Engine } from '../step/engine.ts';
import { hashOf } from '../store/hash.ts';
import type { AgentOptions, Columns, Hit, QueryOptions, RayOptions } from '../types.ts';
import type { Handle } from './agent.ts';
import { type Explained, explain } from './explain.ts';
import { Query } from './queries.ts';
import { raycast } from './raycast.ts';
import type { Runner } from './runner.ts';
import { RUNNER } from './runner-of.ts';
import { save } from './save.ts';
import { setScene } from './set-scene.ts';

/** A function that calls `end` and holds nothing but the world, so one that a user keeps is no leak after `dispose`. */
export let handOut: (world: KernelWorld, end: () => void) => () => void;

/** What a world has in both dimensions. */
export abstract class KernelWorld {
  /** The engine's scene when it was last asked for, and as users get it. */
  #shown: { source: AnyScene; scene: AnyScene } | undefined;
  #held: Runner | undefined;
  /** Every obstacle that it has had, so that one can be removed twice. */
  readonly #obstacleHandles = new WeakSet<AnyObstacle>();

  static {
    handOut = (world, end) => world.#handOut(end);
  }

  constructor(runner: Runner) {
    this.#noteHandles(runner.engine);
    runner.engine.store.startWorkers();
    this.#held = runner;
  }

  get [RUNNER](): Runner {
    return this.#runner;
  }

  get scene(): AnyScene {
    return this.#showScene();
  }

  get threads(): number {
    return this.#runner.engine.store.pool.size;
  }

  get steps(): number {
    return this.#runner.engine.store.steps;
  }

  add(species: string, options: AgentOptions): Handle {
    return this.#idle('add an agent').registry.add(species, options);
  }

  remove(agent: Handle): void {
    if (this.#held) this.#idle('remove an agent').registry.remove(agent);
  }

  get(id: number): Handle | undefined {
    if (!Number.isInteger(id)) refuse('id', id, 'a whole number');
    return this.#runner.registry.get(id);
  }

  agents(species: string, ...extra: unknown[]): Handle[] {
    checkNoMore('agents', extra, 'it lists one species');
    return this.#runner.registry.all(species);
  }

  columns(species: string): Columns {
    const { table, plan } = this.#runner.registry.home(species).population;
    const [x, y, hx, hy] = [Field.X, Field.Y, Field.Hx, Field.Hy].map((field) => table.floats(field));
    const traits = Object.entries(plan.traits).map(([name, { field }]) => [name, table.floats(field)]);
    return { count: table.count, id: table.words(Field.Id), x, y, hx, hy, traits: Object.fromEntries(traits) };
  }

  get obstacles(): readonly AnyObstacle[] {
    return this.#runner.engine.ground.obstacles;
  }

  addObstacle(obstacle: unknown): AnyObstacle {
    const added = freeze(resolveObstacleIn(obstacle, 'obstacle', this.#runner.registry.dimension.format));
    const { engine } = this.#idle('add an obstacle');
    engine.editGround({ obstacles: engine.ground.with(added) });
    this.#obstacleHandles.add(added);
    return added;
  }

  removeObstacle(obstacle: AnyObstacle): void {
    // A copy, or the handle of a world that this one was restored from, would otherwise be ignored without a word.
    if (!this.#obstacleHandles.has(obstacle))
      refuse('obstacle', obstacle, "a handle from this world's addObstacle or obstacles");
    const { engine } = this.#idle('remove an obstacle');
    engine.editGround({ obstacles: engine.ground.without(obstacle) });
  }

  setScene(scene: unknown): void {
    const runner = this.#idle('set the scene');
    setScene(runner, freeze(resolveSceneIn(scene, runner.registry.dimension.format)));
    this.#noteHandles(runner.engine);
  }

  step(...extra: unknown[]): void {
    checkNoMore('step', extra, 'it takes one fixed step, and advance(seconds) takes those that are due');
    this.#runner.step();
  }

  advance(seconds: number): number {
    return this.#runner.advance(checkSeconds('seconds', seconds));
  }

  on(event: string, ...rest: unknown[]): () => void {
    return this.#handOut(this.#runner.events.on(event, rest));
  }

  nearest(species: string | readonly string[], from: Point, options: QueryOptions = {}): Handle | undefined {
    const { registry, engine } = this.#runner;
    return new Query(registry, engine.store.space, species, from, options).nearest();
  }

  within(species: string | readonly string[], from: Point, options: QueryOptions = {}): Handle[] {
    const { registry, engine } = this.#runner;
    return new Query(registry, engine.store.space, species, from, options).within();
  }

  raycast(from: Point, to: Point, options: RayOptions = {}): Hit | undefined {
    return raycast(this.#runner, from, to, options);
  }

  explain(agent: Handle): Explained {
    const { registry } = this.#idle('explain');
    return explain(registry, registry.livingHome('explain', agent), agent);
  }

  hash(): string {
    return hashOf(this.#runner.engine.store.populations);
  }

  snapshot(): Uint8Array<ArrayBuffer> {
    return save(this.#idle('take a snapshot'));
  }

  dispose(): void {
    if (!this.#held) return;
    const runner = this.#idle('dispose of the world');
    this.#showScene();
    runner.engine.store.pool.stop();
    runner.registry.retireAll();
    runner.events.clear();
    runner.isStopped = true;
    this.#held = undefined;
  }

  #handOut(end: () => void): () => void {
    const handed = (): void => this.#held?.endings.get(handed)?.();
    this.#held?.endings.set(handed, end);
    return handed;
  }

  /** It outlasts `dispose`. */
  #showScene(): AnyScene {
    const source = this.#held?.engine.scene;
    if (source && source !== this.#shown?.source) this.#shown = { source, scene: withJson(source) };
    return this.#shown?.scene as AnyScene;
  }

  #noteHandles({ scene, ground }: Engine): void {
    for (const obstacle of [...scene.obstacles, ...ground.obstacles]) this.#obstacleHandles.add(obstacle);
  }

  #idle(action: string): Runner {
    return this.#runner.idle(action);
  }

  get #runner(): Runner {
    if (!this.#held) throw new Error('This world has been disposed of.');
    return this.#held;
  }
}
