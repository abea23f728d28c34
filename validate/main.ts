import { writeFileSync } from 'node:fs';
import { plotSvg } from '../src/cli/plot.ts';
import { choice } from './choice.ts';
import { couzinHysteresis, couzinStates } from './couzin.ts';
import { spatialCouzinHysteresis, spatialCouzinStates } from './couzin-3d.ts';
import { cuckerSmale } from './cucker-smale.ts';
import { dorsogna } from './dorsogna.ts';
import { leaders } from './leaders.ts';
import { type Check, passes, type Study } from './study.ts';
import { vicsek } from './vicsek.ts';

const STUDIES: Record<string, () => Study> = {
  vicsek,
  couzin: couzinStates,
  hysteresis: couzinHysteresis,
  'couzin-3d': spatialCouzinStates,
  'hysteresis-3d': spatialCouzinHysteresis,
  leaders,
  choice,
  'cucker-smale': cuckerSmale,
  dorsogna,
};
const IMAGES = new URL('../docs/images/', import.meta.url);
const NAME_WIDTH = 52;
const FIGURE_WIDTH = 19;

/** Three decimals would show the tightest bounds as 0. */
function shown(value: number): string {
  return value !== 0 && Math.abs(value) < 1e-3 ? value.toExponential(1) : value.toFixed(3);
}

function describe(check: Check): string {
  const { name, measured, error, low, high } = check;
  const figure = shown(measured) + (error === undefined ? '' : ` ± ${shown(error)}`);
  const allowed = `allowed ${shown(Math.max(0, low))} to ${shown(high)}`;
  return `${passes(check) ? 'ok  ' : 'MISS'}  ${name.padEnd(NAME_WIDTH)}${figure.padEnd(FIGURE_WIDTH)}${allowed}`;
}

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !Object.hasOwn(STUDIES, name));
if (unknown !== undefined) {
  console.error(`Unknown study "${unknown}". Name any of ${Object.keys(STUDIES).join(', ')}, or none for all.`);
  process.exit(2);
}

const results = (asked.length > 0 ? asked : Object.keys(STUDIES)).flatMap((name) => {
  console.error(`Running ${name}…`);
  const { checks, plots } = STUDIES[name]();
  for (const check of checks) console.log(describe(check));
  for (const [file, plot] of Object.entries(plots)) writeFileSync(new URL(`${file}.svg`, IMAGES), plotSvg(plot));
  return checks.map(passes);
});
console.log(`${results.filter(Boolean).length} of ${results.length} figures are within their bounds.`);
if (results.includes(false)) process.exitCode = 1;
