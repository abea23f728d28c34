import { readFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

/** TypeScript allows no decorators on functions, so the kernel writes them as comments that the linter can parse. */
const DECORATOR_COMMENT = /^\/\/ (@inline|@unmanaged)$/gm;

/** Warning 112 is about v128 in a file's exports, which here never leave the kernel.
 * With zero-filled memory there is no static data for a worker that starts late to write again under the others. */
const FLAGS =
  '-O3 --runtime stub --enable simd --noAssert --importMemory --maximumMemory 65536 --zeroFilledMemory --use abort= --disableWarning 112'.split(
    ' ',
  );

export interface Compiled {
  binary: Uint8Array;
  /** The compiler's declarations of the exports. */
  declarations: string;
}

function sourceOf(path: string): string {
  return readFileSync(path, 'utf8').replace(DECORATOR_COMMENT, '$1');
}

export async function compile(keepNames: boolean): Promise<Compiled> {
  // The compiler looks for the operators of a v128 in this file of its standard library.
  asc.libraryFiles.vector = sourceOf('kernel/core/operators.ts');
  const written = new Map<string, string | Uint8Array>();
  const { error, stderr } = await asc.main(
    ['kernel/index.ts', '-o', 'kernel.wasm', '--bindings', 'raw', ...FLAGS, ...(keepNames ? ['--debug'] : [])],
    {
      readFile(name: string): string | null {
        try {
          return sourceOf(name);
        } catch {
          // The compiler probes for files that need not exist, and reports those that must.
          return null;
        }
      },
      writeFile(name: string, contents: string | Uint8Array): void {
        written.set(name, contents);
      },
    },
  );
  if (error) throw new Error(`The kernel did not compile.\n${stderr.toString()}`);
  return { binary: written.get('kernel.wasm') as Uint8Array, declarations: written.get('kernel.d.ts') as string };
}
