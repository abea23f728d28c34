// All the functions that one scene needs, as a WebAssembly module. Modules are cached by their code, which holds none of
// a scene's numbers: those are constants in memory.

import type { Routine } from './assemble.ts';
import { CodeCache } from './code-cache.ts';
import { type Bytes, encodeModule } from './encode.ts';

const modules = new CodeCache<WebAssembly.Module>();

function compile(code: Bytes): WebAssembly.Module {
  const binary = new Uint8Array(code.length);
  for (let index = 0; index < code.length; index++) binary[index] = code.charCodeAt(index);
  try {
    return new WebAssembly.Module(binary);
  } catch (cause) {
    // Chromium compiles at most 8 MiB at once on a page's own thread.
    const problem = `The scene's rules come to ${Math.ceil(code.length / 1000)} kB of code, which could not be compiled here.`;
    throw new Error(`${problem} Use fewer rules that differ, or shorter formulas. ${cause}`, { cause });
  }
}

export class Program {
  readonly #functions: Routine[] = [];
  /** By their code, so that rules of one shape share a function. */
  readonly #indexes = new Map<Bytes, number>();

  /** Returns the number that the module will export it under. */
  add(routine: Routine): number {
    if (!this.#indexes.has(routine.body)) this.#indexes.set(routine.body, this.#functions.push(routine) - 1);
    return this.#indexes.get(routine.body) as number;
  }

  /** @internal Kept out of the published types, which must compile in a project with no DOM. */
  module(isShared: boolean): WebAssembly.Module {
    const code = encodeModule(this.#functions, isShared);
    return modules.get(code, () => compile(code));
  }
}
