// Holds a scene or a large edit back until it has passed its trial, and lets the person overrule a trial.
import type { Scene } from 'turnwise/world';
import type { Stage } from '../stage.ts';
import { isSmall } from './limits.ts';
import { TooHeavy, tryScene } from './read.ts';

/** Milliseconds. A trial that ends sooner goes unmentioned. */
const QUIET_WAIT = 700;

let trial: AbortController | undefined;
let latest: Promise<unknown> | undefined;

/** Shows why a scene was refused, with a button that calls `play` if the refusal was for time or memory. */
export function showRefusal(stage: Stage, error: Error, play: (scene: Scene) => void): void {
  if (!(error instanceof TooHeavy)) stage.say(error.message);
  else stage.say(error.message, { label: 'Play it anyway', act: () => play(error.readAnyway()) });
}

/** Gives whether `play` got a scene. If one is refused, the person is told why. A later reading overtakes this one. */
export async function openRead(
  stage: Stage,
  reading: Promise<Scene | undefined>,
  play = (scene: Scene): void => stage.open(scene),
): Promise<boolean> {
  latest = reading;
  const isOvertaken = (): boolean => latest !== reading && stage.isOpen;
  try {
    const scene = await reading;
    if (!scene || isOvertaken()) return false;
    play(scene);
    stage.say('');
    return true;
  } catch (error) {
    if (!isOvertaken()) showRefusal(stage, error as Error, play);
    return false;
  }
}

/**
 * Calls `apply` at once if the edited scene is small, and otherwise when it has passed its trial.
 * `refused` gets what either throws. Neither is called if another edit or scene comes first.
 */
export function whenPlayable(stage: Stage, scene: Scene, apply: () => void, refused: (error: Error) => void): void {
  function attempt(): void {
    try {
      apply();
    } catch (error) {
      refused(error as Error);
    }
  }

  trial?.abort();
  if (isSmall(scene) || JSON.stringify(scene) === JSON.stringify(stage.scene)) {
    attempt();
    return;
  }
  const own = new AbortController();
  trial = own;
  let isShown = false;
  const timer = setTimeout(() => {
    isShown = true;
    stage.say('Trying the change first…');
  }, QUIET_WAIT);
  const stopListening = stage.on('scene', () => own.abort());
  // The offer to overrule goes too, or it would undo what came after.
  own.signal.addEventListener('abort', () => {
    stopListening();
    clearTimeout(timer);
    if (isShown) stage.say('');
  });
  tryScene({ scene }, own.signal).then(
    () => {
      own.abort();
      attempt();
    },
    (error: Error) => {
      if (own.signal.aborted) return;
      clearTimeout(timer);
      if (error instanceof TooHeavy) {
        isShown = true;
        showRefusal(stage, error, attempt);
      } else own.abort();
      refused(error);
    },
  );
}
