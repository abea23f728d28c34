import { createView, type ViewOptions } from 'turnwise/view';
import type { Agent, ResolvedScene, Scene, World } from 'turnwise/world';
import { carryCamera } from './camera/moves.ts';
import { type AnyView, isOrbiting, type OrbitView } from './camera/views.ts';
import { Pen } from './draw/pen.ts';
import type { Space } from './draw/wrap.ts';
import type { GpuRun } from './gpu/run.ts';
import { Pointers } from './input/pointers.ts';
import { History } from './run/history.ts';
import { carryOver, threadsFor } from './run/threads.ts';
import { checkPlayable } from './share/limits.ts';
import { fetchSpatialLibrary, isSpatial, libraryOf, notFetched } from './share/parse.ts';

export type StageEvent =
  | 'close' // The scene is about to give way to another.
  | 'open' // A scene from outside has taken the stage.
  | 'scene' // `stage.scene` changed.
  | 'text' // The person changed the scene's text, which may not reach the scene.
  | 'world' // There is a new view, and perhaps a new world.
  | 'tick' // A frame begins: the world is about to advance.
  | 'step' // Of `stage.world`, and so never on the GPU.
  | 'draw' // The pen is lined up with the view.
  | 'frame' // The picture has been drawn.
  | 'readout' // Figures and words are due to change, which at the frame rate would be unreadable.
  | 'tool'
  | 'theme'
  | 'look' // The choice of colours has changed.
  | 'message'
  | 'work' // The saved work has changed, or which of it is on show.
  | 'edit'; // The editor has something new to show.

/** How a page wants its scene run and drawn. */
export type Direction = {
  /** The scene that the world runs, where a page plays a part itself. */
  adapt(scene: Scene): Scene;
  look(scene: ResolvedScene): ViewOptions;
};

/** What a 3D scene needs besides its library: spatial/index.ts. */
export type SpatialPart = {
  createView(canvas: HTMLCanvasElement, world: World, look: ViewOptions): OrbitView;
  /** For the scene of that name in the catalogue, or for any other. */
  directionOf(name?: string): Direction;
};

/** A button beside a message. One that `isUndo` takes the focus, and the undo key presses it. */
type Offer = { label: string; isUndo?: boolean; act(): void };

/** While there is a `gpu`, the view shows that, and `world` stands still and only follows the edits. */
type Shown = { world: World; gpu: GpuRun | undefined; view: AnyView; key: string; look: ViewOptions };

/** What a 3D world is drawn on, which fills the frame. */
const PICTURE_PLANE: Space = { width: 3, height: 2, edges: 'open' };

const backOnCpu = ({ message }: Error): string => `The scene is back on the CPU, at its own size. ${message}`;
const copyOf = (scene: Scene): Scene => JSON.parse(JSON.stringify(scene));
const isSame = (a: Scene, b: Scene | undefined): boolean => JSON.stringify(a) === JSON.stringify(b);

/** All that a view reads once, when it is made. */
function keyOf({ width, height, edges, species }: ResolvedScene, look: ViewOptions): string {
  const bodies = Object.entries(species).map(([name, { speed, radius }]) => [name, speed > 0, radius]);
  return JSON.stringify([width, height, edges, bodies, look]);
}

/** The scene on show, its world and its view. The world, the view and the canvas get replaced. */
export class Stage {
  readonly frame: HTMLElement;
  /** Draws over the picture. */
  readonly pen: Pen;
  readonly pointers: Pointers;
  canvas: HTMLCanvasElement;
  name = 'scene';
  paused = false;
  /** Whether the scene may hold more than its page's own controls can put in it. */
  edited = false;
  /** Whether the running page takes every key and press for its game. */
  isArcade = false;
  /** Whether it takes clicks on agents. */
  takesClicks = false;
  /** Simulated seconds asked for in each real one. */
  speed = 1;
  /** Milliseconds that a step takes, smoothed. */
  stepTime = 0;
  /** The share of `speed` that is reached, smoothed: below 1 when the machine cannot keep up. */
  pace = 1;
  /** What the person was last told. */
  message: { text: string; offer?: Offer } = { text: '' };
  /** How the open scene is run and drawn. */
  direction: Direction;
  readonly #listeners = new Map<StageEvent, Set<() => void>>();
  readonly #plain: Direction;
  readonly #fetchSpatial: () => Promise<SpatialPart>;
  #spatial: SpatialPart | undefined;
  #history = new History<Scene>({});
  #current: Shown | undefined;
  #selected: Agent | undefined;
  #tool = 'play';

  /** `plain` directs a scene that has no page of its own. */
  constructor(
    frame: HTMLElement,
    canvas: HTMLCanvasElement,
    overlay: HTMLCanvasElement,
    plain: Direction,
    fetchSpatial: () => Promise<SpatialPart>,
  ) {
    this.pen = new Pen(overlay);
    this.frame = frame;
    this.canvas = canvas;
    this.#plain = plain;
    this.#fetchSpatial = fetchSpatial;
    this.direction = plain;
    this.pointers = new Pointers(this);
    for (const event of ['theme', 'look'] as const)
      this.on(event, () => this.isOpen && this.#show(this.world, this.gpu));
  }

  get isOpen(): boolean {
    return this.#current !== undefined;
  }

  /** If so, the scene, the world and the agents are those of `turnwise/3d`, whatever their types say. */
  get isSpatial(): boolean {
    return isSpatial(this.#current?.world.scene);
  }

  /** There once a 3D scene has been prepared for. */
  get spatial(): SpatialPart {
    return this.#spatial ?? notFetched();
  }

  /** The plane that the pen draws on and the pointers move over. */
  get plane(): Space {
    return this.isSpatial ? PICTURE_PLANE : (this.gpu ?? this).world.scene;
  }

  get world(): World {
    return this.#loaded().world;
  }

  /** What runs and is drawn in place of `world`, if the scene is on the GPU. */
  get gpu(): GpuRun | undefined {
    return this.#current?.gpu;
  }

  get view(): AnyView {
    return this.#loaded().view;
  }

  /** What the view was made with. */
  get look(): ViewOptions {
    return this.#loaded().look;
  }

  /** World units in a CSS pixel. */
  get pixel(): number {
    return 1 / this.view.camera.scale;
  }

  /** The scene as authored. Do not change it: apply a copy. */
  get scene(): Scene {
    return this.#history.at(0) as Scene;
  }

  get selected(): Agent | undefined {
    return this.#selected?.alive ? this.#selected : undefined;
  }

  set selected(agent: Agent | undefined) {
    this.#selected = this.gpu ? undefined : agent;
  }

  /** What a press does: `'play'` is the page's own gestures. */
  get tool(): string {
    return this.#tool;
  }

  set tool(tool: string) {
    if (tool === this.#tool) return;
    this.#tool = tool;
    this.frame.dataset.tool = tool;
    this.emit('tool');
  }

  get canUndo(): boolean {
    return this.#history.at(-1) !== undefined;
  }

  get canRedo(): boolean {
    return this.#history.at(1) !== undefined;
  }

  /** Changes the running world, or throws and changes nothing. Applies in a row with one `gesture` are one undo step. */
  apply(scene: Scene, gesture?: unknown): void {
    checkPlayable(scene);
    if (this.isSpatial && !isSpatial(scene)) {
      throw Object.assign(new Error('A 3D scene must keep its depth.'), { path: ['depth'] });
    }
    // The running world cannot refuse a field that a page has replaced.
    if (this.direction.adapt(scene) !== scene) libraryOf(this.scene).createWorld(scene).dispose();
    const world = this.#update(scene);
    const history = this.#history;
    if (history.isFrom(gesture) && isSame(scene, history.at(-1))) history.retract();
    else if (!isSame(scene, this.scene)) history.push(copyOf(scene), gesture);
    this.#announce(world);
  }

  /** Takes back what a gesture applied, and leaves undo and redo as they were before it. */
  retract(gesture: unknown): void {
    if (this.#history.isFrom(gesture)) this.apply(this.#history.at(-1) as Scene, gesture);
  }

  undo(): void {
    this.#revisit(-1);
  }

  redo(): void {
    this.#revisit(1);
  }

  /** Fetches the code that `open` needs for a scene. */
  async prepare(scene: Scene): Promise<void> {
    if (!isSpatial(scene)) return;
    [this.#spatial] = await Promise.all([this.#fetchSpatial().catch(notFetched), fetchSpatialLibrary()]);
  }

  /** Starts a scene afresh, or throws and changes nothing. */
  open(scene: Scene, name = 'scene', direction = isSpatial(scene) ? this.spatial.directionOf() : this.#plain): void {
    checkPlayable(scene);
    const world = this.#build(scene, direction);
    this.pointers.cancel();
    if (this.isOpen) this.emit('close');
    this.name = name;
    this.edited = false;
    this.direction = direction;
    this.#history = new History(copyOf(scene));
    this.#show(world, undefined, 'open');
    this.emit('scene');
  }

  reset(): void {
    this.#show(this.#build(this.scene), this.gpu);
  }

  /** Shows a run on the GPU, and disposes of it when it gives way. With none, `world` goes on from where it stood. */
  runOn(gpu: GpuRun | undefined): void {
    if (gpu === this.gpu) return;
    this.pointers.cancel();
    // The scene may have been edited while the run started.
    gpu?.setScene(this.scene);
    this.#selected = undefined;
    this.pace = 1;
    this.#show(this.world, gpu);
  }

  /** Goes back to the CPU because the GPU cannot go on. */
  leaveGpu(error: Error): void {
    this.runOn(undefined);
    this.say(backOnCpu(error));
  }

  /** An empty text takes the message away. */
  say(text: string, offer?: Offer): void {
    this.message = { text, offer };
    this.emit('message');
  }

  /** Does something that a world may refuse, and tells the person if it does. */
  attempt<Result>(action: () => Result): Result | undefined {
    try {
      return action();
    } catch (error) {
      this.say((error as Error).message);
      return undefined;
    }
  }

  /** Listens until `signal` aborts, or the result is called. */
  on(event: StageEvent, listener: () => void, signal?: AbortSignal): () => void {
    const listeners = this.#listeners.get(event) ?? new Set();
    const stop = (): void => void listeners.delete(listener);
    this.#listeners.set(event, listeners.add(listener));
    signal?.addEventListener('abort', stop);
    return stop;
  }

  onDraw(draw: (pen: Pen) => void): () => void {
    return this.on('draw', () => draw(this.pen));
  }

  emit(event: StageEvent): void {
    for (const listener of [...(this.#listeners.get(event) ?? [])]) listener();
  }

  #build(scene: Scene, direction = this.direction): World {
    return libraryOf(scene).createWorld(direction.adapt(scene), { threads: threadsFor(scene) });
  }

  /** The world that goes on with the scene. Threads are fixed for a world's life, so more of them take a new one. */
  #update(scene: Scene): World {
    const { world } = this;
    if (threadsFor(scene) > threadsFor(this.scene) && world.threads === 1) return carryOver(world, this.#build(scene));
    world.setScene(this.direction.adapt(scene));
    return world;
  }

  #revisit(steps: number): void {
    const scene = this.#history.at(steps);
    if (!scene) return;
    // A seed shows only in a fresh start.
    const world = scene.seed === this.scene.seed ? this.#update(scene) : this.#build(scene);
    this.#history.move(steps);
    this.#announce(world);
  }

  #announce(world: World): void {
    let { gpu } = this;
    try {
      gpu?.setScene(this.scene);
    } catch (error) {
      // The edit is a good one, and is kept.
      gpu = undefined;
      this.say(backOnCpu(error as Error));
    }
    this.#show(world, gpu);
    this.emit('scene');
  }

  /** Gives the world a view, unless the present one still serves. */
  #show(world: World, gpu: GpuRun | undefined, firstEvent?: StageEvent): void {
    const old = this.#current;
    const { scene } = gpu?.world ?? world;
    const look = gpu ? gpu.lookFrom(this.direction.look(scene)) : this.direction.look(scene);
    const key = keyOf(scene, look);
    const isSameRun = old?.world === world && old.gpu === gpu;
    if (isSameRun && old.key === key) return;
    const is3d = isSpatial(scene);
    old?.view.dispose();
    if (old?.gpu !== gpu) old?.gpu?.world.dispose();
    if (old?.world !== world) {
      old?.world.dispose();
      this.stepTime = 0;
    }
    if (old && (old.look.renderer !== look.renderer || !old.gpu !== !gpu || is3d || isOrbiting(old.view))) {
      // A canvas keeps its first kind of context for life, and a 3D view destroys its own.
      const canvas = this.canvas.cloneNode() as HTMLCanvasElement;
      this.canvas.replaceWith(canvas);
      this.canvas = canvas;
    }
    const { width, height, edges } = is3d ? PICTURE_PLANE : scene;
    document.body.style.setProperty('--aspect', String(width / height));
    this.frame.dataset.edges = edges;
    const createOnCpu = is3d ? this.spatial.createView : createView;
    const view = gpu ? createView(this.canvas, gpu.world, look) : createOnCpu(this.canvas, world, look);
    this.#current = { world, gpu, view, key, look };
    if (isSameRun) carryCamera(old.view, view);
    if (firstEvent) this.emit(firstEvent);
    this.emit('world');
  }

  #loaded(): Shown {
    if (!this.#current) throw new Error('No scene has been loaded.');
    return this.#current;
  }
}
