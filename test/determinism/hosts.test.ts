// Engines with parts switched off. test/browser/policy.test.ts has the pages whose policy blocks them.
import { expect, test } from 'vitest';
import { JSC } from '../../scripts/find-program.ts';
import { describeWith } from '../browser/engines.ts';
import { bundleOf, evaluateIn } from './bundle.ts';

const script = bundleOf('test/determinism/attempt.ts');
const attempt = (command, threads = 1) => evaluateIn(command, script, `bundle.attempt(${threads})`);
const refusal = (words) => ({ turned: 0.25, message: expect.stringContaining(words) });
const NO_WEBASSEMBLY = refusal('needs WebAssembly, which is missing');
const NO_SIMD = refusal('needs WebAssembly SIMD');

test('Node with no WebAssembly says so, and the pure functions work', () => {
  expect(attempt([process.execPath, '--jitless'])).toEqual(NO_WEBASSEMBLY);
});

test.runIf(process.arch === 'x64')('so does Node on a processor with no SSE4.1, which SIMD needs', () => {
  expect(attempt([process.execPath, '--no-enable-sse4-1'])).toEqual(NO_SIMD);
});

test('any other failure to compile is passed on, and not blamed on those', () => {
  const fussy = `WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct(Module, [bytes]) { if (bytes.length > 4096) throw new RangeError('Too large.'); return new Module(bytes); },
  });`;
  expect(evaluateIn([process.execPath], fussy + script, 'bundle.attempt()')).toEqual(refusal('RangeError: Too large.'));
});

describeWith(JSC, 'JavaScriptCore', (path) => {
  test('says when it has no WebAssembly, or no SIMD', () => {
    expect(attempt([path, '--useWasm=false'])).toEqual(NO_WEBASSEMBLY);
    expect(attempt([path, '--useWasmSIMD=false'])).toEqual(NO_SIMD);
  });

  test('has no workers and no console, and runs on one thread', () => {
    expect(attempt([path], 4)).toEqual({ turned: 0.25, threads: 1 });
  });
});
