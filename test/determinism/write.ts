// `npm run hashes`
import { writeFileSync } from 'node:fs';
import { files, HASHES_FILE, recordOf } from './record.ts';
import { runAll } from './runs.ts';

writeFileSync(HASHES_FILE, `${JSON.stringify(recordOf(runAll({ files })), null, 2)}\n`);
