import * as steer from 'turnwise';
import * as view from 'turnwise/view';
import * as world from 'turnwise/world';
import { rowsAfter } from '../gpu/rows.ts';

// On demand, so that the other suites' pages load no more for it.
const createGpuWorld = async (scene, options) => (await import('turnwise/gpu')).createGpuWorld(scene, options);

Object.assign(window, { rowsAfter, turnwise: { ...steer, ...world, ...view, createGpuWorld } });
