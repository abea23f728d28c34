// Starts the browsers, and decides what becomes of a suite whose program is missing.
import { describe, it } from 'vitest';
import { findProgram, notFound, type Program } from '../../scripts/find-program.ts';
import { SOFTWARE_GPU_FLAGS } from '../../scripts/software-gpu.ts';

/** Milliseconds. This only catches hangs. */
export const PATIENCE = 60_000;

const CHROMIUM_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // WebGL2 with no graphics card.
  '--enable-unsafe-swiftshader',
];

/** A suite that is given a program's path. With no such program it is skipped, or fails if CI is set. */
export function describeWith(program: Program, name: string, define: (path: string) => void) {
  const path = findProgram(program);
  if (path) {
    describe(name, () => define(path));
    return;
  }
  it(name, ({ skip }) => {
    if (process.env.CI) throw new Error(notFound(program));
    console.warn(`Skipping "${name}". ${notFound(program)}`);
    skip(notFound(program));
  });
}

// Each driver is slow to load, so a suite loads only the one that it uses.

export async function launchChromium(executablePath: string, { webGpu = false } = {}) {
  const { chromium } = await import('playwright-core');
  return chromium.launch({
    executablePath,
    args: [...CHROMIUM_FLAGS, ...(webGpu ? SOFTWARE_GPU_FLAGS : ['--disable-gpu'])],
  });
}

export async function launchFirefox(executablePath: string) {
  const { launch } = await import('puppeteer-core');
  // Headless Firefox has no WebGL2 on some machines. This makes it so on all.
  const extraPrefsFirefox = { 'webgl.disabled': true };
  return launch({ browser: 'firefox', executablePath, extraPrefsFirefox, timeout: PATIENCE });
}
