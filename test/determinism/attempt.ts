// Runs in an engine that may have no WebAssembly.
import { turnToward } from 'turnwise';
import { createWorld } from 'turnwise/world';

export function attempt(threads = 1) {
  const turned = turnToward(0, 1, 0.25);
  try {
    const world = createWorld({ species: { bird: { count: 5, speed: 10 } } }, { threads });
    world.step();
    return { turned, threads: world.threads };
  } catch ({ message }) {
    return { turned, message };
  }
}
