import { report } from './report.js';

// CommonJS has no top-level await.
report().then((found) => console.log(JSON.stringify(found)));
