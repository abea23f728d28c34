// What programs that use the package come to, minified and zipped. Each ceiling is about 5% above the size.

import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { build, type Plugin } from 'esbuild';

export interface Bundle {
  readonly title: string;
  /** For each entry, the names that it imports, or `*`. */
  readonly imports: Readonly<Record<string, string>>;
  /** In kB: the most that the tests let it come to. */
  readonly ceiling: number;
}

export interface Part {
  readonly title: string;
  /** Matches the paths of its source files. */
  readonly files: RegExp;
  /** In kB: the most that the tests let it add to `FLOCK`. */
  readonly ceiling: number;
}

const FLOCK_IMPORTS = { 'turnwise/world': '{ createWorld, flock }' };
const VIEW_IMPORTS = { 'turnwise/view': '{ createView }' };

export const FLOCK: Bundle = { title: 'A flock', imports: FLOCK_IMPORTS, ceiling: 180 };

export const BUNDLES: readonly Bundle[] = [
  { title: 'turnwise', imports: { turnwise: '*' }, ceiling: 3.2 },
  { title: 'turnwise/world', imports: { 'turnwise/world': '*' }, ceiling: 197 },
  { title: 'turnwise/3d', imports: { 'turnwise/3d': '*' }, ceiling: 172 },
  { title: 'turnwise/gpu', imports: { 'turnwise/gpu': '*' }, ceiling: 73 },
  { title: 'turnwise/view', imports: { 'turnwise/view': '*' }, ceiling: 32 },
  { title: 'turnwise/lab', imports: { 'turnwise/lab': '*' }, ceiling: 31 },
  { title: 'turnwise/three', imports: { 'turnwise/three': '*' }, ceiling: 4.5 },
  { title: 'turnToward alone', imports: { turnwise: '{ turnToward }' }, ceiling: 0.5 },
  { title: 'seek and turnToward in 3D', imports: { 'turnwise/3d': '{ seek, turnToward }' }, ceiling: 2.5 },
  { title: 'polarization alone', imports: { 'turnwise/lab': '{ polarization }' }, ceiling: 1 },
  FLOCK,
  { title: 'A flock in a view', imports: { ...FLOCK_IMPORTS, ...VIEW_IMPORTS }, ceiling: 197 },
  { title: 'A GPU world in a view', imports: { 'turnwise/gpu': '*', ...VIEW_IMPORTS }, ceiling: 90 },
];

export const KERNEL: Part = { title: 'the kernel', files: /src\/world\/kernel\/generated/, ceiling: 57 };
export const ROUTES: Part = { title: 'routes', files: /src\/world\/nav\//, ceiling: 22 };
/** The built-in rules are planned as trees too. */
export const PARSER: Part = { title: 'the formula parser', files: /src\/formula\/(?!tree|limits)|jsep/, ceiling: 12.5 };

export const PARTS: readonly Part[] = [KERNEL, ROUTES, PARSER];

function leavingOut({ files }: Part): Plugin {
  return {
    name: 'leaving-out',
    setup(bundler): void {
      bundler.onResolve({ filter: /^\./ }, ({ path, importer }) =>
        files.test(new URL(path, pathToFileURL(importer)).pathname) ? { path: '.', external: true } : undefined,
      );
    },
  };
}

export function sourceOf({ imports }: Bundle): string {
  return Object.entries(imports)
    .map(([entry, names]) => `export ${names} from '${entry}';`)
    .join('\n');
}

/** In kB of 1,000 bytes, at gzip's usual level. It leaves out three.js, and `without` with all that only that imports. */
export async function zippedSize(bundle: Bundle, without?: Part): Promise<number> {
  const { outputFiles } = await build({
    stdin: { contents: sourceOf(bundle), resolveDir: fileURLToPath(new URL('..', import.meta.url)) },
    bundle: true,
    minify: true,
    format: 'esm',
    external: ['three'],
    plugins: without ? [leavingOut(without)] : [],
    write: false,
  });
  return gzipSync(outputFiles[0].contents).length / 1000;
}

/** How much smaller a flock's bundle would be without it. */
export async function shareOf(part: Part): Promise<number> {
  return (await zippedSize(FLOCK)) - (await zippedSize(FLOCK, part));
}
