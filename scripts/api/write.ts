// `npm run api`: rewrites api/ from dist/.

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { reportsOf } from './reports.ts';

const root = fileURLToPath(new URL('../..', import.meta.url));
const folder = join(root, 'api');

const reports = reportsOf(root);
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const [file, text] of Object.entries(reports)) writeFileSync(join(folder, file), text);
