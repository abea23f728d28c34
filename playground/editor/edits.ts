import type { Scene } from 'turnwise/world';
import { type Change, inTurn, whenPlayable } from '../share/gate.ts';
import { agentsIn, needsTrial } from '../share/limits.ts';
import type { Stage } from '../stage.ts';
import { type Path, samePath } from './data.ts';

export type Refusal = Error & { path?: Path };

export interface Problem {
  message: string;
  /** The field that the error blames. */
  path: Path;
  /** The field or the list whose control made the change. */
  origin: Path;
  /** The refused text, which stays in its box to be mended. */
  typed?: string;
}

/** `around` is given the function that applies the change, and must call it. */
type Options = { gesture?: unknown; typed?: string; around?(apply: () => void): void };
type Attempt = Options & { change: Change; origin: Path };

/** Milliseconds. While an apply takes longer than this, a drag takes effect only when it rests or ends. */
const SLOW_APPLY = 40;
/** So does a drag over this many agents. */
const MANY_AGENTS = 20_000;
/** Milliseconds without a move that count as a rest. */
const REST = 200;
/** Moves come once a frame, so where frames are slow, a rest must also last this many. */
const REST_FRAMES = 3;
/** Milliseconds between the applies of a light drag. */
const FRAME = 16;

/** An id for one part of the control at a path. It has no spaces, whatever the species is called. */
export function idOf(path: Path, part: string): string {
  return `edit-${part}-${encodeURIComponent(JSON.stringify(path))}`;
}

/** The editor's one way to the stage: it paces drags and remembers the last refusal. */
export class Edits {
  readonly stage: Stage;
  problem: Problem | undefined;
  /** Renders the editor again. */
  readonly refresh: () => void;
  #waiting: (Attempt & { scene: Scene }) | undefined;
  /** The scene with every edit that is on trial or waits its turn. */
  #trying: Scene | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #slow = false;
  #applying = false;
  #toFocus: string | undefined;

  constructor(stage: Stage, refresh: () => void) {
    this.stage = stage;
    this.refresh = refresh;
    stage.on('scene', () => {
      if (this.#applying) return;
      this.#takeWaiting();
      this.forgive();
    });
    stage.on('open', () => (this.#trying = undefined));
  }

  /** The scene to show: the stage's, with any edit that has yet to reach it. */
  get scene(): Scene {
    return this.#waiting?.scene ?? this.#trying ?? this.stage.scene;
  }

  /** Whether the change that the stage is announcing is the editor's own. */
  get applying(): boolean {
    return this.#applying;
  }

  /** Applies a change, and returns whether it was accepted or is on trial. */
  commit(origin: Path, change: Change, options: Options = {}): boolean {
    this.flush();
    return this.#attempt({ origin, change, ...options });
  }

  /** Applies a change soon, unless a later one of the same gesture overtakes it. */
  drag(origin: Path, change: Change, gesture: unknown): void {
    if (this.#waiting?.gesture !== gesture) this.flush();
    const scene = change(this.#trying ?? this.stage.scene);
    this.#waiting = { origin, change, gesture, scene };
    if (this.#slow || agentsIn(scene) >= MANY_AGENTS || needsTrial(this.stage.scene, scene)) this.#flushAtRest();
    else this.#timer ??= setTimeout(() => this.flush(), FRAME);
    this.refresh();
  }

  flush(): void {
    const waiting = this.#takeWaiting();
    if (waiting) this.#attempt(waiting);
  }

  /** Takes back all of a drag. */
  abandon(gesture: unknown): void {
    this.#takeWaiting();
    inTurn(this.stage, () => this.stage.retract(gesture));
    this.refresh();
  }

  /** Shows a message for what never got as far as a scene. */
  refuse(origin: Path, message: string, typed?: string): void {
    this.problem = { message, path: origin, origin, typed };
    this.refresh();
  }

  forgive(): void {
    this.problem = undefined;
    this.refresh();
  }

  /** Gives a control the focus after the next render, which may be the one that makes it. */
  focusOn(path: Path, part: string): void {
    this.#toFocus = idOf(path, part);
    this.refresh();
  }

  /** For the editor to call after each render. */
  moveFocus(): void {
    const control = this.#toFocus === undefined ? undefined : document.getElementById(this.#toFocus);
    this.#toFocus = undefined;
    control?.focus();
    if (control instanceof HTMLInputElement) control.select();
  }

  /** What was typed at a field and refused. */
  typedAt(path: Path): string | undefined {
    return this.problem && samePath(this.problem.origin, path) ? this.problem.typed : undefined;
  }

  /** `done` gets any refusal: at once, or after a large scene's trial. A scene that changes nothing adds no undo step. */
  apply(
    change: Change,
    { gesture, around = (apply): void => apply() }: Options,
    done: (refusal?: Refusal) => void,
  ): void {
    const scene = change(this.#trying ?? this.stage.scene);
    const finish = (refusal?: Error): void => {
      if (this.#trying === scene) this.#trying = undefined;
      done(refusal);
      this.refresh();
    };
    const apply = (changed: Scene): void => {
      if (JSON.stringify(changed) !== JSON.stringify(this.stage.scene)) around(() => this.#applyNow(changed, gesture));
      finish();
    };
    this.#trying = scene;
    this.forgive();
    whenPlayable(this.stage, change, apply, finish);
  }

  #applyNow(scene: Scene, gesture: unknown): void {
    const start = performance.now();
    this.#applying = true;
    try {
      this.stage.apply(scene, gesture);
    } finally {
      this.#applying = false;
    }
    this.stage.edited = true;
    this.#slow = performance.now() - start > SLOW_APPLY;
  }

  #flushAtRest(): void {
    const waiting = this.#waiting;
    const watch = (frames: number): void => {
      if (this.#waiting !== waiting) return;
      if (frames === 0) this.flush();
      else requestAnimationFrame(() => watch(frames - 1));
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => watch(REST_FRAMES), REST);
  }

  #attempt({ origin, change, typed, ...options }: Attempt): boolean {
    this.apply(change, options, (refusal) => {
      if (refusal) this.problem = { message: refusal.message, path: refusal.path ?? origin, origin, typed };
      else if (this.problem?.origin === origin) this.problem = undefined;
    });
    return !this.problem;
  }

  #takeWaiting(): Attempt | undefined {
    const waiting = this.#waiting;
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#waiting = undefined;
    return waiting;
  }
}
