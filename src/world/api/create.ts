// The two ways to start a world.

import { freeze } from '../../scene/freeze.ts';
import { type ResolvedScene, resolveScene, type Scene } from '../../scene/index.ts';
import { checkFields, checkThreads } from '../checks.ts';
import { Engine } from '../step/engine.ts';
import { availableThreads } from '../store/threads/host.ts';
import type { World, WorldOptions } from '../types.ts';
import { AgentRegistry } from './registry.ts';
import { openSnapshot, restore } from './restore.ts';
import { Runner } from './runner.ts';
import { checkRuleNames, readUserRules } from './user-rules.ts';
import { KernelWorld } from './world.ts';

/** With no agents and no obstacles yet. */
function startEmpty(scene: ResolvedScene, options: WorldOptions): Runner {
  checkFields('options', options, ['rules', 'threads']);
  const { threads: wanted = 1 } = options;
  const threads = availableThreads(checkThreads(wanted));
  const rules = readUserRules(options.rules);
  checkRuleNames(scene, rules);
  const registry = new AgentRegistry();
  return new Runner(
    new Engine(scene, threads, { rules, handleOf: registry.handleOf, locate: registry.locate }),
    registry,
  );
}

/** Starts a world from a scene. Where the scene is a literal, the types check the names of its species. */
export function createWorld<Names extends string>(scene: Scene<Names>, options: WorldOptions = {}): World<Names> {
  const resolved = freeze(resolveScene(scene));
  const runner = startEmpty(resolved, options);
  runner.engine.editGround({ obstacles: resolved.obstacles });
  runner.registry.populate();
  runner.engine.navigator.prepare();
  return new KernelWorld(runner) as World as World<Names>;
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
  const runner = startEmpty(opened.scene, options);
  restore(opened, runner);
  runner.engine.navigator.prepare();
  return new KernelWorld(runner) as World as World<Names>;
}
