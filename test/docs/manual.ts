// Reads the manual into blocks. docs/contributing.md says how to write one.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { marked, type Token } from 'marked';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export const read = (path: string) => readFileSync(join(root, path), 'utf8').replaceAll('\r\n', '\n');

/** The names of the members of the public 2D `World`. */
export function worldMembers() {
  const [declared] = /(?<=^export interface World<).*?^}/ms.exec(read('src/world/types.ts'));
  return declared.match(/(?<=^ {2}(?:readonly )?)\w+(?=[:(<])/gm);
}

export const pages = [
  'README.md',
  ...readdirSync(join(root, 'docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

/** All of a page's tokens in reading order, those inside lists and tables too. */
export function tokensOf(page: string) {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(read(page)), (token) => void tokens.push(token));
  return tokens;
}

export interface Block {
  page: string;
  /** `page:line`. */
  name: string;
  language: string;
  text: string;
  /** Hidden code that runs first. */
  given?: string;
  continues?: boolean;
  /** The name under which the page's other blocks find it. */
  file?: string;
}

function noteOf(comment: string, page: string): Partial<Block> {
  const note = comment.trim().slice('<!--'.length, -'-->'.length).trim();
  if (note === 'continues') return { continues: true };
  const [, key, value] = /^(given|file):\s+(.+)$/s.exec(note) ?? [];
  if (!key) throw new Error(`${page} has a note that is not "continues", "given:" or "file:": ${comment}`);
  return { [key]: value };
}

function blocksOf(page: string) {
  const lines = read(page).split('\n');
  const found: Block[] = [];
  let notes = {};
  let line = 0;
  for (const token of tokensOf(page)) {
    if (token.type === 'html' && token.raw.startsWith('<!--')) Object.assign(notes, noteOf(token.raw, page));
    if (token.type !== 'code') continue;
    const [opening] = token.raw.trim().split('\n');
    line = lines.findIndex((text, index) => index >= line && text.trim() === opening) + 1;
    found.push({ page, name: `${page}:${line}`, language: token.lang ?? '', text: token.text, ...notes });
    line += token.text.split('\n').length + 1;
    notes = {};
  }
  return found;
}

export const blocks = pages.flatMap(blocksOf);

/**
 * Each kind has its own check, and a block of no kind fails. Code passes the strict type check and runs, in Chromium if
 * it uses the page. A scene loads and steps. Each line of output is printed or thrown by the code before it. A page
 * opens with no error, and hosts that page's code if it loads main.ts. Headers let a world run. Shell commands run, or
 * are listed in shell.test.ts. Tracks are read.
 */
export const LANGUAGES = {
  code: ['ts', 'js'],
  scene: ['json', 'jsonc'],
  output: ['text'],
  page: ['html'],
  headers: ['http'],
  shell: ['sh'],
  tracks: ['csv'],
};

export const blocksIn = (kind: keyof typeof LANGUAGES) =>
  blocks.filter(({ language }) => LANGUAGES[kind].includes(language));

export const filesOf = (page: string) => blocks.filter((block) => block.page === page && block.file);
