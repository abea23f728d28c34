// The worker of read.ts.
import { createWorld, parseScene, type Scene } from 'turnwise/world';
import { checkPlayable } from './limits.ts';

export type Request = { bytes: ArrayBuffer; name: string };
export type Report = { doing: string } | { scene: Scene } | { error: string };

/** A message can list many long names. */
const MAX_MESSAGE_CHARACTERS = 600;

/** More than one step, since agents that start spread out can meet on one spot in the next. */
const MOST_STEPS = 30;
const STEPPING_MS = 300;

const report = (message: Report): void => postMessage(message);

addEventListener('message', ({ data: { bytes, name } }: MessageEvent<Request>) => {
  try {
    report({ doing: 'reading it' });
    const scene = parseScene(bytes, name);
    checkPlayable(scene);
    report({ doing: 'placing its agents and taking its first steps' });
    const world = createWorld(scene);
    const end = performance.now() + STEPPING_MS;
    do world.step();
    while (world.steps < MOST_STEPS && performance.now() < end);
    report({ scene });
  } catch (error) {
    const { message } = error as Error;
    report({
      error: message.length > MAX_MESSAGE_CHARACTERS ? `${message.slice(0, MAX_MESSAGE_CHARACTERS)}…` : message,
    });
  }
});
