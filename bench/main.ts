import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command, InvalidArgumentError } from 'commander';
import type { createWorld } from 'turnwise/world';
import type { TileMap } from './maps/map.ts';
import { PARTS, type Part } from './maps/parts.ts';
import { MapFileError, readMap } from './maps/read.ts';
import type { Suite } from './suite.ts';

// Loaded on demand, so that one suite's peers are not in the heap of another that is run alone.
const SUITES = new Map<string, () => Promise<{ run: Suite }>>([
  ['targets', () => import('./targets/suite.ts')],
  ['flock', () => import('./flock/suite.ts')],
  ['workloads', () => import('./workloads/suite.ts')],
  ['chromium', () => import('./chromium/suite.ts')],
  ['gpu', () => import('./gpu/suite.ts')],
  ['missiles', () => import('./missiles/suite.ts')],
  ['crowd', () => import('./crowd/suite.ts')],
  ['maps', () => import('./maps/suite.ts')],
]);
const KNOWN = [...SUITES.keys()].join(', ');

function parseParts(list: string): Part[] {
  return list.split(',').map((name) => {
    const part = PARTS.find((known) => known === name.trim());
    if (part === undefined) throw new InvalidArgumentError(`The parts are ${PARTS.join(', ')}.`);
    return part;
  });
}

function isPath(argument: string): boolean {
  return /[./\\]/.test(argument);
}

/** npm runs a script in the project's root, and says here where the command was typed. */
function asTyped(path: string): string {
  return resolve(process.env.INIT_CWD ?? '', path);
}

function entryOf(folder: string): string {
  const entry = resolve(asTyped(folder), 'dist/world/index.js');
  if (!existsSync(entry)) command.error(`${entry} is missing. Run npm install in ${folder}.`, { exitCode: 2 });
  return entry;
}

function loadMap(path: string): TileMap {
  try {
    return readMap(asTyped(path));
  } catch (error) {
    if (error instanceof MapFileError) command.error(error.message, { exitCode: 2 });
    throw error;
  }
}

const command: Command = new Command('npm run bench --')
  .argument('[suites...]', `any of ${KNOWN} (default: all), or Moving AI .map files for the maps suite`)
  .option('--quick', 'only check that everything runs: the figures are rough')
  .option('--chart <file>', "write the flock suite's chart, as SVG")
  .option('--parts <list>', `run only these of the maps suite, with commas between: ${PARTS.join(', ')}`, parseParts)
  .option('--against <folder>', 'compare the targets and crowd suites with a built checkout of another release')
  .parse();
type Options = { quick?: boolean; chart?: string; parts?: Part[]; against?: string };
const { quick = false, chart, parts, against } = command.opts<Options>();
const asked = command.args.map((argument) => (isPath(argument) ? 'maps' : argument));
if (parts !== undefined) asked.push('maps');
const names = asked.length > 0 ? asked : [...SUITES.keys()];
const unknown = names.find((name) => !SUITES.has(name));
if (unknown !== undefined) command.error(`Unknown suite "${unknown}". The suites are ${KNOWN}.`, { exitCode: 2 });
if (chart !== undefined && !names.includes('flock')) command.error('--chart needs the flock suite.', { exitCode: 2 });
const maps = command.args.filter(isPath).map(loadMap);
const otherEntry = against === undefined ? undefined : entryOf(against);
const other: typeof createWorld | undefined = otherEntry && (await import(pathToFileURL(otherEntry).href)).createWorld;

console.log(`Node ${process.version} on ${cpus()[0]?.model.trim() ?? process.arch}. One thread, unless stated.`);
if (quick) console.log('A quick run: too short to judge by.');
for (const [name, load] of SUITES) {
  if (names.includes(name)) await (await load()).run({ quick, chart, otherEntry, other, maps, parts });
}
