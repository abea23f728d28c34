import type { World as SpatialWorld } from '../3d/index.ts';
import { checkOptions, refuse } from '../steer/check.ts';
import type { World } from '../world/index.ts';
import { neighbourRange } from '../world/inspect/index.ts';
import { frameOf, joinFrames, type WorldFrame, wrapOf } from './frames.ts';
import { DEFAULT_MEASURES, MEASURES, type MeasureName, type Measures } from './measures.ts';
import { checkSpecies, type EitherWorld, movesAtOwnSpeed, movingSpecies } from './species.ts';
import {
  checkChoice,
  MEASURE_OPTIONS,
  type MeasureOptions,
  type Reading,
  type Summarizer,
  summarizer,
} from './summarizer.ts';

/** Whom a watch measures. */
export interface WatchOptions<Name extends string = string> {
  /** Measured as one crowd. The default is every species that has a speed, a rule or an agent with a speed. */
  readonly species?: Name | readonly Name[];
  /** The default is the longest finite range at which they sense each other, or else 4 × `nearestDistance`. */
  readonly groupDistance?: number;
}

/** Measures one world as it runs. */
export interface Watch<Result = Measures> {
  /** Call it after every step. It feeds the measures over time, and leaves out any steps that it missed. */
  update(): void;
  /** Measures the world as it is now, and changes nothing. */
  read(): Result;
  /** Starts the measures over time again. */
  reset(): void;
}

/** Without velocities, which no measure over time needs. In a small crowd, finding them would cost as much as a step. */
function gather(world: EitherWorld, names: readonly string[]): WorldFrame {
  const parts = names.map((name) => world.columns(name));
  return joinFrames(world.scene, parts);
}

/** Follows a world, in 2D or 3D, and gives the measures that you name of some of its species. */
export function watch<Name extends string, Asked extends MeasureName = keyof Measures, Own extends string = never>(
  world: World<Name> | SpatialWorld<Name>,
  options: WatchOptions<NoInfer<Name>> & MeasureOptions<Asked, Own>,
): Watch<Reading<Asked, Own>>;
/** Follows a world, in 2D or 3D, and gives the usual measures of some of its species. It never changes the world. */
export function watch<Name extends string>(
  world: World<Name> | SpatialWorld<Name>,
  options?: WatchOptions<NoInfer<Name>>,
): Watch;
/** The same for a 2D world alone, since `Parameters` reads the last form. */
export function watch<Name extends string>(world: World<Name>, options?: WatchOptions<NoInfer<Name>>): Watch;
export function watch(world: EitherWorld, options: WatchOptions & MeasureOptions = {}): Watch<object> {
  if (typeof world?.columns !== 'function') refuse('world', world, 'a world from createWorld');
  checkOptions(options, ['species', ...MEASURE_OPTIONS]);
  checkChoice(options);
  const { species: asked, ...choice } = options;
  const overTime = (choice.measures ?? DEFAULT_MEASURES).filter((name) => MEASURES[name].kind === 'time');
  let { scene, steps: seenSteps } = world;
  // A species stays in once it has joined, so that the crowd does not change each time that its agents stop.
  const joined = new Set<string>();
  const choose = (): string[] =>
    asked === undefined ? movingSpecies(world.scene, joined) : checkSpecies(world.scene, asked);
  let names = choose();
  let range = neighbourRange(world, names);
  followSpeeds();
  let history = startHistory();

  function startHistory(): Summarizer<object> {
    const started = summarizer({ measures: overTime, dt: world.scene.dt });
    started.update(gather(world, names));
    return started;
  }

  function chooseAgain(): void {
    names = choose();
    range = neighbourRange(world, names);
  }

  function followSpeeds(): void {
    if (asked !== undefined) return;
    const joining = Object.keys(scene.species).filter((name) => !names.includes(name) && movesAtOwnSpeed(world, name));
    for (const name of joining) joined.add(name);
    if (joining.length > 0) chooseAgain();
  }

  function followScene(): void {
    if (world.scene === scene) return;
    chooseAgain();
    // Flips are counted by the step, so a count cannot span two lengths of step.
    if (world.scene.dt !== scene.dt) {
      history = startHistory();
      seenSteps = world.steps;
    }
    scene = world.scene;
  }

  return {
    update(): void {
      followScene();
      if (world.steps === seenSteps) return;
      followSpeeds();
      // The turn over several steps says nothing of the flips within them, so every agent starts afresh.
      if (world.steps !== seenSteps + 1) history.update(gather(world, []));
      history.update(gather(world, names));
      seenSteps = world.steps;
    },
    read(): object {
      followScene();
      followSpeeds();
      const groupDistance = choice.groupDistance ?? (range || undefined);
      const now = summarizer({ ...choice, groupDistance, wrap: wrapOf(scene) });
      const parts = names.map((name) => frameOf(world, name));
      now.update(joinFrames(scene, parts));
      return { ...now.read(), ...history.read() };
    },
    reset: (): void => history.reset(),
  };
}
