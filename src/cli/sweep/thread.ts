// What a thread of the pool starts from.

import { getEnvironmentData, parentPort } from 'node:worker_threads';
import type { PluginSource } from '../plugin.ts';
import { pluginOf } from './worker.ts';

// A plugin that waits for nothing is noticed only while no port keeps the thread alive. The first run reports a failure.
parentPort?.unref();
await Promise.allSettled([pluginOf(getEnvironmentData('plugin') as PluginSource | undefined)]);
parentPort?.ref();

export { default } from './worker.ts';
