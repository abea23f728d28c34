import { fileURLToPath } from 'node:url';

const source = (folder: string): string => fileURLToPath(new URL(`../src/${folder}/index.ts`, import.meta.url));

/** Points the package's public entries at the source, so that pages and tests run with no build. */
export const sourceAliases: { find: RegExp; replacement: string }[] = [
  { find: /^turnwise$/, replacement: source('steer') },
  { find: /^turnwise\/world$/, replacement: source('world') },
  { find: /^turnwise\/view$/, replacement: source('view') },
  { find: /^turnwise\/lab$/, replacement: source('lab') },
  { find: /^turnwise\/3d$/, replacement: source('3d') },
  { find: /^turnwise\/gpu$/, replacement: source('gpu') },
  { find: /^turnwise\/three$/, replacement: source('three') },
];
