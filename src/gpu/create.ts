import { refuse } from '../scene/errors.ts';
import type { Scene, SceneFormat } from '../scene/index.ts';
import type { Scene as SpatialScene } from '../scene/spatial/types.ts';
import { formatOf } from '../text/spatial/either.ts';
import { checkFields } from '../world/checks.ts';
import { checkDevice, Faults, isDevice, requestDevice } from './device.ts';
import { Engine } from './engine.ts';
import { setScene } from './set-scene.ts';
import { type PlannedScene, planForGpu } from './subset.ts';
import type { GpuWorld, GpuWorldOptions } from './types.ts';
import { World } from './world.ts';

/** Starts a 3D scene on the GPU. It is 3D because it has a `depth`. */
export function createGpuWorld<Names extends string>(
  scene: SpatialScene<Names> & { depth: number },
  options?: GpuWorldOptions,
): Promise<GpuWorld<Names, 3>>;
/**
 * Starts a scene on the GPU, from the state that `createWorld` would give it. It refuses by name what does not run
 * there.
 */
export function createGpuWorld<Names extends string>(
  scene: Scene<Names>,
  options?: GpuWorldOptions,
): Promise<GpuWorld<Names>>;
/** For a scene that may have a `depth` or not, such as one from a file. */
export function createGpuWorld(
  scene: Scene | SpatialScene,
  options?: GpuWorldOptions,
): Promise<GpuWorld<string, 2 | 3>>;
export async function createGpuWorld(scene: unknown, options: GpuWorldOptions = {}): Promise<unknown> {
  if (isDevice(options)) refuse('options', options, 'an object that holds the device: { device }');
  checkFields('options', options, ['device']);
  const format = formatOf(scene);
  // Before the device, so that a scene is refused alike on a machine that has none.
  const planned = planForGpu(scene, format);
  const ownsDevice = options.device === undefined;
  const device = ownsDevice ? await requestDevice(globalThis.navigator?.gpu) : checkDevice(options.device);
  return startWorld(planned, format, device, ownsDevice);
}

export async function startWorld(
  planned: PlannedScene,
  format: SceneFormat,
  device: GPUDevice,
  ownsDevice: boolean,
): Promise<GpuWorld<string, 2 | 3>> {
  const faults = new Faults(device);
  const engine = faults.guard(() => new Engine(device, format.dimensions, planned.scene));
  try {
    faults.guard(() => {
      setScene(engine, planned, true);
      engine.queue.submit();
    });
    await faults.settle(device.queue.onSubmittedWorkDone());
  } catch (error) {
    engine.dispose();
    if (ownsDevice) device.destroy();
    throw error;
  }
  return new World(engine, faults, format, ownsDevice) as GpuWorld<string, 2 | 3>;
}
