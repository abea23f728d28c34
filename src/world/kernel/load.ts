import { hex } from '@scure/base';

/** The kernel, compiled for one dimension. */
export interface KernelBinary {
  readonly hex: string;
  readonly memoryFlagsAt: number;
}

/** The bit of a memory's flags that says that it is shared. It is all that a kernel for threads differs in. */
const SHARED = 2;

/** "\0asm", version 1. */
const EMPTY_MODULE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
/** A section that follows it, with one type: a function that returns a v128. */
const VECTOR_TYPE = [1, 5, 1, 0x60, 0, 1, 0x7b];
const STILL_WORKS = 'The pure functions, such as seek and turnToward, work without it.';

const plainModules = new Map<KernelBinary, WebAssembly.Module>();
const sharedModules = new Map<KernelBinary, WebAssembly.Module>();

function compiles(bytes: number[]): boolean {
  try {
    new WebAssembly.Module(new Uint8Array(bytes));
    return true;
  } catch {
    return false;
  }
}

/** Each engine words its errors in its own way, so the reason is found by trying smaller modules. */
function whyNoKernel(cause: unknown): string {
  if (typeof WebAssembly === 'undefined') {
    return `A world needs WebAssembly, which is missing or switched off here. ${STILL_WORKS}`;
  }
  if (!compiles(EMPTY_MODULE)) {
    const remedy = "If the page has a Content-Security-Policy, add 'wasm-unsafe-eval' to its script-src.";
    return `A world needs WebAssembly, which is blocked here. ${remedy} ${STILL_WORKS}`;
  }
  if (!compiles([...EMPTY_MODULE, ...VECTOR_TYPE])) {
    return `A world needs WebAssembly SIMD, which this browser, engine or processor lacks. ${STILL_WORKS}`;
  }
  return `The world's WebAssembly kernel could not be compiled here. ${cause}`;
}

/**
 * Compiled synchronously, once, when the first world needs it.
 * @internal Kept out of the published types, which must compile in a project with no DOM.
 */
export function kernelModule(kernel: KernelBinary, shared: boolean): WebAssembly.Module {
  const modules = shared ? sharedModules : plainModules;
  let module = modules.get(kernel);
  if (!module) {
    const binary = new Uint8Array(hex.decode(kernel.hex));
    if (shared) binary[kernel.memoryFlagsAt] |= SHARED;
    try {
      module = new WebAssembly.Module(binary);
    } catch (cause) {
      throw new Error(whyNoKernel(cause), { cause });
    }
    modules.set(kernel, module);
  }
  return module;
}
