import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

export interface Program {
  readonly title: string;
  /** An environment variable that can give its path. */
  readonly variable: string;
  /** What it may be called on PATH, best first. */
  readonly names: readonly string[];
}

export const CHROMIUM: Program = {
  title: 'Chromium',
  variable: 'CHROMIUM_PATH',
  names: ['chromium', 'chromium-browser'],
};
/** The headless shell has no window furniture to draw, so it opens pages much sooner. */
export const QUICK_CHROMIUM: Program = { ...CHROMIUM, names: ['chromium-headless-shell', ...CHROMIUM.names] };
export const FIREFOX: Program = { title: 'Firefox', variable: 'FIREFOX_PATH', names: ['firefox-esr', 'firefox'] };
export const JSC: Program = { title: 'JavaScriptCore', variable: 'JSC_PATH', names: ['jsc'] };

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The path in its variable if that is set, or else the first of its names on PATH. */
export function findProgram({ variable, names }: Program): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const given = process.env[variable];
  return (given ? [given] : names.flatMap((name) => folders.map((folder) => join(folder, name)))).find(isExecutable);
}

export function notFound({ title, variable, names }: Program): string {
  return `${title} was not found: put ${names.join(' or ')} on PATH, or set ${variable} to its executable.`;
}
