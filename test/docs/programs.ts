// Joins code blocks into programs, and compiles them.

import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { sourceAliases } from '../../scripts/aliases.ts';
import { withClaims } from './claims.ts';
import { type Block, blocks, filesOf, LANGUAGES, root } from './manual.ts';
import { typeErrorsIn } from './type-errors.ts';

export interface Program extends Block {
  /** Its file's name, with no extension. */
  stem: string;
  /** The lines that it must print or throw. */
  output: string[];
}

function joinBlocks() {
  const joined: Program[] = [];
  for (const block of blocks) {
    const isOutput = LANGUAGES.output.includes(block.language);
    if (!isOutput && !LANGUAGES.code.includes(block.language)) continue;
    if (!block.continues && (!isOutput || block.given)) {
      const stem = block.name.replace(/\W/g, '-');
      joined.push({ ...block, language: isOutput ? 'ts' : block.language, stem, text: '', output: [] });
    }
    const program = joined.at(-1);
    if (program?.page !== block.page) throw new Error(`${block.name} has no code before it to follow from.`);
    if (block.given) program.text += `${block.given}\n`;
    if (isOutput) program.output.push(...block.text.split('\n'));
    else program.text += `${block.text}\n`;
  }
  return joined;
}

export const programs = joinBlocks();

export const needsPage = ({ text }: Program) =>
  /\b(?:document|window)\.|\b(?:fetch\(|localStorage)|from 'phaser'/.test(text);

export const needsGpu = ({ text }: Program) => text.includes('turnwise/gpu');

/** Puts the files that a page prints into a folder. */
export function writeFiles(page: string, folder: string) {
  for (const { file, text } of filesOf(page)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), text);
  }
}

function writeProject(folder: string, chosen: Program[], sourceOf: (program: Program) => string) {
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'), 'junction');
  return chosen.map((program) => {
    const path = join(folder, `${program.stem}.${program.language}`);
    writeFileSync(path, sourceOf(program));
    return path;
  });
}

/** The type errors of these programs, under the project's own strict settings. */
export function typeErrors(folder: string, chosen: Program[]) {
  const paths = writeProject(folder, chosen, ({ text }) => text);
  return typeErrorsIn(paths).flatMap((errors, index) => errors.map((error) => `${chosen[index].name}: ${error}`));
}

/** Writes `out/STEM.js` for each program, with its claims made into calls. */
export async function bundle(folder: string, chosen: Program[], platform: 'node' | 'browser') {
  await build({
    entryPoints: writeProject(folder, chosen, ({ text }) => withClaims(text).code),
    outdir: join(folder, 'out'),
    bundle: true,
    splitting: true,
    format: 'esm',
    platform,
    packages: platform === 'node' ? 'external' : 'bundle',
    plugins: [
      {
        name: 'sources',
        setup(builder) {
          builder.onResolve({ filter: /^turnwise\/world$/ }, () => ({ path: join(root, 'test/docs/worlds.ts') }));
          builder.onResolve({ filter: /^turnwise\/3d$/ }, () => ({ path: join(root, 'test/docs/worlds-3d.ts') }));
          builder.onResolve({ filter: /^turnwise\/.*\.json$/ }, ({ path }) => ({
            path: join(root, path.slice('turnwise/'.length)),
          }));
          for (const { find, replacement } of sourceAliases) {
            builder.onResolve({ filter: find }, () => ({ path: replacement }));
          }
        },
      },
    ],
  });
}
