import { setImmediate } from 'node:timers/promises';
import type { Command } from 'commander';
import type { Projection } from '../../view/projection.ts';
import { meanSpeedOf } from '../../world/inspect/index.ts';
import { UsageError } from '../errors.ts';
import { givenTrackFlag, type TrackFlags, trackOptions } from '../measure/flags.ts';
import { collect, extensionOf, fileOfFormat, seedNumber, wholeNumber } from '../options.ts';
import { type Write, writeAtomically } from '../output.ts';
import { loadPlugin, pluginOption } from '../plugin.ts';
import { startProgress } from '../progress.ts';
import { startScene } from '../scene-source.ts';
import { isSpatial, openWorld, type World } from '../worlds.ts';
import { FILM_TRAIL_FRAMES, MAX_TRAIL_POINTS, writeFilm, writeStill } from './file.ts';
import type { Frame } from './frames.ts';
import { chooseInks, type Inks, paletteOf } from './palette.ts';
import { spatialStage } from './spatial/stage.ts';
import { parseViewpoint, THREE_QUARTERS, type Viewpoint } from './spatial/view.ts';
import { planarStage, type Stage } from './stage.ts';
import { holdsTracks, renderTracks, TRACK_FORMATS } from './tracks/index.ts';

const DEFAULTS = { steps: 300, every: 2, size: 800 };
const SIZES = { least: 16, most: 8192 };
/** The share of the pixels that trails cover, unless --trail is given. */
const TRAIL_COVER = { film: 0.025, still: 0.12 };
const SCENE_FLAGS = ['seed', 'set', 'plugin'] as const;

interface RenderOptions extends TrackFlags {
  out: string;
  steps: number;
  every: number;
  size: number;
  trail?: number;
  view?: Viewpoint;
  seed?: number;
  set?: string[];
  plugin?: string;
}

function stageOf(world: World, { size, view }: RenderOptions, inks: Inks): Stage {
  if (isSpatial(world)) return spatialStage(world, size, inks, view ?? THREE_QUARTERS);
  if (view) throw new Error('--view is for a 3D scene, and this one has no depth.');
  return planarStage(world, size, inks);
}

function totalSpeed(world: World, species: string): number {
  const { count, speed, agents, motion } = world.scene.species[species];
  // Under force, `speed` is a cap that it may never come near.
  if (motion === 'force') return (count + agents.length) * meanSpeedOf(world, species);
  return agents.reduce((sum, agent) => sum + (agent.speed ?? speed), count * speed);
}

/** Runs the world. At each frame from step `first` on, it yields the latest frames, oldest first: `kept` at most. */
async function* shoot(
  world: World,
  stage: Stage,
  { steps, every }: RenderOptions,
  first: number,
  kept: number,
): AsyncGenerator<Frame[]> {
  const progress = startProgress(steps, 'steps');
  const frames: Frame[] = [];
  try {
    for (let step = 0; step <= steps; step++) {
      if (step > 0) world.step();
      progress.update(step);
      // Signal handlers run only between turns of the event loop.
      await setImmediate();
      if (step < first || (step % every !== 0 && step !== steps)) continue;
      if (frames.push(stage.capture()) > kept) frames.shift();
      yield frames;
    }
  } finally {
    progress.stop();
  }
}

async function paint(world: World, options: RenderOptions, write: Write): Promise<void> {
  const { scene } = world;
  const { steps, every, trail } = options;
  const format = extensionOf(options.out);
  const isFilm = format === '.gif';
  const counts = Object.keys(scene.species).map((name) => world.columns(name).count);
  const inks = chooseInks(counts);
  const stage = stageOf(world, options, inks);
  const { picture } = stage;
  const canvas = { picture, palette: paletteOf(inks, stage.colors), write };
  const agents = counts.reduce((sum, count) => sum + count, 0);
  const wanted = trail === undefined ? (isFilm ? FILM_TRAIL_FRAMES : Infinity) : Math.ceil(trail / every);
  const kept = 1 + Math.min(wanted, Math.floor(MAX_TRAIL_POINTS / Math.max(1, agents)));
  // A still shows only the last frames, and a frame of a large crowd is slow to take.
  const shots = shoot(world, stage, options, isFilm ? 0 : steps - kept * every, kept);

  const shorten = (frames: Frame[]): Frame[] => {
    if (trail !== undefined) return frames;
    const travel =
      Object.keys(scene.species).reduce((sum, name) => sum + totalSpeed(world, name), 0) * scene.dt * every;
    const pixels = TRAIL_COVER[isFilm ? 'film' : 'still'] * picture.width * picture.height;
    return frames.slice(-1 - Math.ceil(pixels / (travel * stage.aim(frames.slice(-1)).scale)));
  };
  async function* film(): AsyncGenerator<Iterable<string>> {
    let camera: Projection | undefined;
    for await (const frames of shots) {
      camera = stage.aim(frames.slice(-1), camera);
      yield stage.draw(shorten(frames), camera);
    }
  }
  if (isFilm) return writeFilm(canvas, film());

  let latest: Frame[] = [];
  for await (const frames of shots) latest = frames;
  const shown = shorten(latest);
  return writeStill(canvas, format, stage.draw(shown, stage.aim(shown)));
}

async function render(source: string, options: RenderOptions, command: Command): Promise<void> {
  if (holdsTracks(source)) {
    const stray = SCENE_FLAGS.find((flag) => options[flag] !== undefined);
    if (stray) throw new UsageError(`--${stray} is for a scene, and ${source} holds tracks.`);
    // The defaults are a scene's. Tracks are drawn whole.
    const [steps, every] = (['steps', 'every'] as const).map((flag) =>
      command.getOptionValueSource(flag) === 'default' ? undefined : options[flag],
    );
    return renderTracks(source, { ...options, steps, every });
  }
  const stray = givenTrackFlag(options);
  if (stray) throw new UsageError(`--${stray} is for tracks, in a file that ends in ${TRACK_FORMATS.join(', ')}.`);
  const { seed, set = [], out } = options;
  const plugin = await loadPlugin(options.plugin);
  const world = await startScene(source, set, seed, (scene) => openWorld(scene, plugin));
  await writeAtomically(out, (write) => paint(world, options, write));
}

export function addRenderCommand(program: Command): void {
  const command = program
    .command('render')
    .description('draw a scene or tracks as an animated GIF, or the trails as a PNG or SVG')
    .argument('<scene>', 'a scene file, the name of a catalogue scene, or a file of tracks')
    .requiredOption('--out <file>', 'a .gif, .png or .svg file', fileOfFormat('.gif', '.png', '.svg'))
    .option('--steps <N>', 'how many steps to take', wholeNumber(0), DEFAULTS.steps)
    .option('--seed <S>', "replaces the scene's seed", seedNumber)
    .option('--set <path=value>', 'changes a field, such as species.bird.fov=270deg; may be repeated', collect)
    .addOption(pluginOption())
    .option('--every <K>', 'takes a frame every K steps', wholeNumber(1), DEFAULTS.every)
    .option('--size <pixels>', "the picture's longer side", wholeNumber(SIZES.least, SIZES.most), DEFAULTS.size)
    .option('--trail <N>', 'how many steps a trail reaches back (default: to suit the crowd)', wholeNumber(0))
    .option(
      '--view <from>',
      'where a 3D scene is seen from: an axis such as y or -x, or azimuth,elevation (default: 30deg,25deg)',
      parseViewpoint,
    )
    .action(render);
  for (const option of trackOptions()) command.addOption(option.helpGroup('For tracks, where a step is a frame:'));
}
