import { copyFile, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type Plugin, preview } from 'vite';
import type { TestProject } from 'vitest/node';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

const BLANK_PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="/library.js"></script>';

/** Sends an address's `policy` parameter as its Content-Security-Policy. */
const policyFromQuery: Plugin = {
  name: 'policy-from-query',
  configurePreviewServer({ middlewares }) {
    middlewares.use(({ url }, response, next) => {
      const policy = new URLSearchParams(url.split('?')[1]).get('policy');
      if (policy) response.setHeader('Content-Security-Policy', policy);
      next();
    });
  },
};

/** Zipping a bundle for each page costs more than it saves on one machine. */
const unzipped: Plugin = {
  name: 'unzipped',
  configurePreviewServer({ middlewares }) {
    middlewares.use(({ headers }, _, next) => {
      headers['accept-encoding'] = 'identity';
      next();
    });
  },
};

/** Serves every browser suite from one build: a page loads far sooner from a bundle than from a hundred modules. */
export default async function serve(project: TestProject) {
  const outDir = await mkdtemp(join(tmpdir(), 'turnwise-pages-'));
  const shared = { configFile: pathOf('../../playground/vite.config.ts'), logLevel: 'error' } as const;
  async function buildPages() {
    const input = { playground: pathOf('../../playground/index.html'), library: pathOf('library.ts') };
    const rolldownOptions = { input, output: { entryFileNames: '[name].js' } };
    await build({ ...shared, build: { outDir, emptyOutDir: true, minify: false, rolldownOptions } });
    await writeFile(join(outDir, 'blank.html'), BLANK_PAGE);
    await copyFile(pathOf('../../playground/favicon.svg'), join(outDir, 'favicon.svg'));
  }
  await buildPages();
  project.onTestsRerun(buildPages);
  const server = await preview({
    ...shared,
    appType: 'mpa',
    plugins: [policyFromQuery, unzipped],
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  project.provide('pagesAddress', server.resolvedUrls.local[0]);
  return async () => {
    await server.close();
    await rm(outDir, { recursive: true });
  };
}
