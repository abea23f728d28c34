// `npm run sizes`: prints the zipped size of each entry, and what the largest parts add to a flock's page.

import { BUNDLES, PARTS, shareOf, zippedSize } from './bundles.ts';

function printRow(title: string, kilobytes: number): void {
  process.stdout.write(`| ${title} | ${kilobytes.toFixed(1)} kB |\n`);
}

process.stdout.write('| Bundle | Minified and gzipped |\n| --- | --- |\n');
for (const bundle of BUNDLES) printRow(bundle.title, await zippedSize(bundle));
for (const part of PARTS) printRow(`Of a flock: ${part.title}`, await shareOf(part));
