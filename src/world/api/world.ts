import { refuse } from '../../scene/errors.ts';
import { freeze, withJson } from '../../scene/freeze.ts';
import {
  type Obstacle,
  type ResolvedObstacle,
  type ResolvedScene,
  resolveObstacle,
  resolveScene,
  type Scene,
} from '../../scene/index.ts';
import type { Point } from '../../steer/index.ts';
import { checkFields, checkIdle, checkNoMore, checkOffset, checkSeconds, checkThreads } from '../checks.ts';
import { Field } from '../kernel/generated.ts';
import { checkRules, type UserRules } from '../rules/custom.ts';
import { Engine } from '../step/engine.ts';
import { hashOf } from '../store/hash.ts';
import { availableThreads } from '../store/threads/host.ts';
import type {
  Agent,
  AgentOptions,
  Columns,
  Explanation,
  QueryOptions,
  Sprite,
  SpriteOptions,
  World,
  WorldOptions,
} from '../types.ts';
import type { Handle, Home } from './agent.ts';
import { explain } from './explain.ts';
import { assemble, type Parts } from './parts.ts';
import { poseOf } from './pose.ts';
import { Query } from './queries.ts';
import { AgentRegistry } from './registry.ts';
import { openSnapshot, restore } from './restore.ts';
import { save } from './save.ts';
import { update } from './set-scene.ts';

/** A world's private state, for the package's other entries. */
export let partsOf: (world: World) => Parts;

class KernelWorld implements World {
  #scene: ResolvedScene;
  #held: Parts | undefined;
  /** Every obstacle that it has had, so that one can be removed twice. */
  readonly #obstacleHandles = new WeakSet<ResolvedObstacle>();

  static {
    partsOf = (world) =>
      world instanceof KernelWorld ? world.#parts : refuse('world', world, 'a world from createWorld');
  }

  constructor(parts: Parts, rules: UserRules) {
    const { engine } = parts;
    this.#scene = this.#present(engine);
    engine.userRules = rules;
    engine.startWorkers();
    this.#held = parts;
  }

  get scene(): ResolvedScene {
    return this.#scene;
  }

  get threads(): number {
    return this.#parts.engine.pool.size;
  }

  get steps(): number {
    return this.#parts.engine.steps;
  }

  add(species: string, options: AgentOptions): Agent {
    return this.#idle('add an agent').registry.add(species, options);
  }

  remove(agent: Agent): void {
    if (this.#held) this.#idle('remove an agent').registry.remove(agent as Handle);
  }

  get(id: number): Agent | undefined {
    if (!Number.isInteger(id)) refuse('id', id, 'a whole number');
    return this.#parts.registry.get(id);
  }

  agents(species: string, ...extra: unknown[]): Agent[] {
    checkNoMore('agents', extra, 'it lists one species');
    return this.#parts.registry.all(species);
  }

  columns(species: string): Columns {
    const { table } = this.#parts.registry.home(species).population;
    const [x, y, hx, hy] = [Field.X, Field.Y, Field.Hx, Field.Hy].map((field) => table.floats(field));
    return { count: table.count, id: table.words(Field.Id), x, y, hx, hy };
  }

  get obstacles(): readonly ResolvedObstacle[] {
    return this.#parts.engine.obstacles.terrain.obstacles;
  }

  addObstacle(obstacle: Obstacle): ResolvedObstacle {
    const added = freeze(resolveObstacle(obstacle, 'obstacle'));
    this.#idle('add an obstacle').engine.obstacles.replace([...this.obstacles, added]);
    this.#obstacleHandles.add(added);
    return added;
  }

  removeObstacle(obstacle: ResolvedObstacle): void {
    // A copy, or the handle of a world that this one was restored from, would otherwise be ignored without a word.
    if (!this.#obstacleHandles.has(obstacle))
      refuse('obstacle', obstacle, "a handle from this world's addObstacle or obstacles");
    this.#idle('remove an obstacle').engine.obstacles.replace(this.obstacles.filter((other) => other !== obstacle));
  }

  setScene(scene: Scene): void {
    const parts = this.#idle('set the scene');
    const engine = update(parts.engine, parts.registry, freeze(resolveScene(scene)));
    parts.runner.use(engine);
    this.#held = { ...parts, engine };
    this.#scene = this.#present(engine);
  }

  step(...extra: unknown[]): void {
    checkNoMore('step', extra, 'it takes one fixed step, and advance(seconds) takes those that are due');
    this.#parts.runner.step();
  }

  advance(seconds: number): number {
    return this.#parts.runner.advance(checkSeconds('seconds', seconds));
  }

  pose(agent: Agent): { x: number; y: number; heading: number } {
    const { registry, clock } = this.#parts;
    registry.homeOf(agent);
    return poseOf(agent as Handle, clock.lag);
  }

  on(event: string, ...rest: unknown[]): () => void {
    return this.#parts.runner.events.on(event, rest);
  }

  nearest<A extends string>(species: A | readonly A[], from: Point, options: QueryOptions = {}): Agent<A> | undefined {
    const { registry, engine } = this.#parts;
    return new Query(registry, engine.space, species, from, options).nearest() as Agent<A> | undefined;
  }

  within<A extends string>(species: A | readonly A[], from: Point, options: QueryOptions = {}): Agent<A>[] {
    const { registry, engine } = this.#parts;
    return new Query(registry, engine.space, species, from, options).within() as Agent[] as Agent<A>[];
  }

  attach(agent: Agent, sprite: Sprite, options: SpriteOptions = {}): () => void {
    const { runner, clock } = this.#idle('attach a sprite');
    this.#livingHome('attach a sprite to', agent);
    const letGo = runner.sprites.attach(agent as Handle, sprite, checkOffset(options), clock.lag);
    runner.drivers.release(agent as Handle, sprite);
    return letGo;
  }

  drive(agent: Agent, object: Point, options: SpriteOptions = {}): () => void {
    const { runner } = this.#idle('drive an agent');
    const letGo = runner.drivers.drive(agent as Handle, this.#livingHome('drive', agent), object, checkOffset(options));
    runner.sprites.detach(agent as Handle, object);
    return letGo;
  }

  explain(agent: Agent): Explanation {
    return explain(this.#idle('explain').registry, this.#livingHome('explain', agent), agent as Handle);
  }

  hash(): string {
    return hashOf(this.#parts.engine);
  }

  snapshot(): Uint8Array<ArrayBuffer> {
    return save(this.#idle('take a snapshot'));
  }

  dispose(): void {
    if (!this.#held) return;
    const { engine, registry, runner } = this.#idle('dispose of the world');
    engine.pool.stop();
    registry.retireAll();
    runner.isStopped = true;
    this.#held = undefined;
  }

  /** The scene as users get it. */
  #present({ scene, obstacles }: Engine): ResolvedScene {
    for (const obstacle of [...scene.obstacles, ...obstacles.terrain.obstacles]) this.#obstacleHandles.add(obstacle);
    return withJson(scene);
  }

  #livingHome(action: string, agent: Agent): Home {
    const home = this.#parts.registry.homeOf(agent);
    if (!home) throw new Error(`Cannot ${action} agent ${agent.id}: it has been removed.`);
    return home;
  }

  /** The parts, for something that a user's rule may not do. */
  #idle(action: string): Parts {
    checkIdle(this.#parts.engine, action);
    return this.#parts;
  }

  get #parts(): Parts {
    if (!this.#held) throw new Error('This world has been disposed of.');
    return this.#held;
  }
}

function readOptions(options: WorldOptions, scene: ResolvedScene): { rules: UserRules; threads: number } {
  checkFields('options', options, ['rules', 'threads']);
  const { threads = 1 } = options;
  return { threads: availableThreads(checkThreads(threads)), rules: checkRules(options.rules, scene) };
}

/** Starts a world from a scene. Where the scene is a literal, the types check the names of its species. */
export function createWorld<Names extends string>(scene: Scene<Names>, options: WorldOptions = {}): World<Names> {
  const resolved = freeze(resolveScene(scene));
  const { rules, threads } = readOptions(options, resolved);
  const engine = new Engine(resolved, threads);
  engine.obstacles.replace(resolved.obstacles);
  const registry = new AgentRegistry(engine);
  registry.populate();
  return new KernelWorld(assemble(engine, registry), rules) as World as World<Names>;
}

/**
 * Starts a world from the bytes that `snapshot` gave. It has the same future as the one that was saved, bit for bit.
 * A snapshot holds no functions, so pass your own rules again, and call `on`, `attach` and `drive` again.
 */
export function restoreWorld<Names extends string = string>(
  bytes: Uint8Array | ArrayBuffer,
  options: WorldOptions = {},
): World<Names> {
  const opened = openSnapshot(bytes);
  const { rules, threads } = readOptions(options, opened.scene);
  return new KernelWorld(restore(opened, threads), rules) as World as World<Names>;
}
