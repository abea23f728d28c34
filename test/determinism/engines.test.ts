import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { FIREFOX, JSC, QUICK_CHROMIUM } from '../../scripts/find-program.ts';
import { describeWith, launchChromium, launchFirefox } from '../browser/engines.ts';
import { bundleOf, evaluateIn } from './bundle.ts';
import { digest, files, HASHES_FILE, mapValues, recordOf } from './record.ts';

const COMMITTED = JSON.parse(readFileSync(HASHES_FILE, 'utf8'));
const script = bundleOf('test/determinism/runs.ts');
const call = (input) => `bundle.runAll(${JSON.stringify(input)})`;

async function evaluateInPage(browser, expression) {
  try {
    const page = await browser.newPage();
    return JSON.parse(await page.evaluate(`(() => {${script}\nreturn JSON.stringify(${expression});})()`));
  } finally {
    await browser.close();
  }
}

let first: object;
beforeAll(() => {
  first = evaluateIn([process.execPath], script, call({ files }));
});

/** Digests, so that a failure prints the names of scenes and not their bytes. */
const digestsOf = (results, part) => mapValues(results, (result) => digest(part(result)));

function checkEngine(evaluate) {
  let results: object;
  beforeAll(async () => {
    const snapshots = mapValues(first, ({ halfway }) => halfway);
    results = await evaluate(call({ files, snapshots }));
  });

  test('every scene gives its committed hashes', () => {
    expect(recordOf(results), 'If a change to the results is meant, run: npm run hashes').toEqual(COMMITTED);
  });

  test("its snapshots have the same bytes as Node's", () => {
    const snapshots = ({ halfway, ending }) => [halfway, ending.snapshot];
    expect(digestsOf(results, snapshots)).toEqual(digestsOf(first, snapshots));
  });

  test("a world restored from Node's snapshot ends as the one that Node ran on", () => {
    expect(digestsOf(results, ({ resumed }) => resumed)).toEqual(digestsOf(first, ({ ending }) => ending));
  });
}

describeWith(JSC, 'JavaScriptCore', (path) => checkEngine((expression) => evaluateIn([path], script, expression)));
describeWith(QUICK_CHROMIUM, 'Chromium', (path) =>
  checkEngine(async (expression) => evaluateInPage(await launchChromium(path), expression)),
);
describeWith(FIREFOX, 'Firefox', (path) =>
  checkEngine(async (expression) => evaluateInPage(await launchFirefox(path), expression)),
);
