// Lends canvases' WebGL2 contexts to views.
//
// A page can have only so many contexts, and past that the browser takes the oldest away. One that no view uses is
// given back by losing it on purpose. It takes a few frames to restore, so that waits for the running code to end:
// a view that replaces another at once finds the context as it was.

export type Lease = {
  readonly gl: WebGL2RenderingContext;
  end(): void;
};

/**
 * Chromium paints a sad face on a canvas whose context is lost. This moves it out of sight until it is cancelled.
 * An animation does that with no change to the element's attributes or layout.
 */
function hideContents(canvas: HTMLCanvasElement): Animation {
  return canvas.animate({ objectPosition: '-100000px 0' }, { fill: 'forwards' });
}

/** It lasts as long as its canvas, and holds nothing of any view. */
class Context {
  readonly #gl: WebGL2RenderingContext;
  /** Got at the start, since a lost context gives no extensions. */
  readonly #switch: WEBGL_lose_context | null;
  #leases = 0;
  /** A context can be restored only after the browser has told of its loss. */
  #isLossKnown = false;
  /** Whether a view found it lost, and is waiting for it. */
  #isAwaited = false;
  #hiding: Animation | undefined;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
    this.#switch = gl.getExtension('WEBGL_lose_context');
    gl.canvas.addEventListener('webglcontextlost', (event) => {
      // Without this it can never be restored.
      event.preventDefault();
      this.#isLossKnown = true;
      // The browser takes note of that only once the event is over.
      if (this.#isAwaited) setTimeout(() => this.#restore());
    });
    gl.canvas.addEventListener('webglcontextrestored', () => {
      this.#isLossKnown = this.#isAwaited = false;
      this.#hiding?.cancel();
      this.#offer();
    });
  }

  lease(): Lease {
    this.#leases++;
    unused.delete(this);
    this.#isAwaited = this.#gl.isContextLost();
    if (this.#isLossKnown) setTimeout(() => this.#restore());
    const end = (): void => {
      this.#leases--;
      this.#offer();
    };
    return { gl: this.#gl, end };
  }

  giveBack(): void {
    if (!unused.delete(this) || this.#gl.isContextLost() || !this.#switch) return;
    this.#switch.loseContext();
    this.#hiding = hideContents(this.#gl.canvas as HTMLCanvasElement);
  }

  #offer(): void {
    if (this.#leases > 0) return;
    this.#isAwaited = false;
    unused.add(this);
    setTimeout(() => this.giveBack());
  }

  #restore(): void {
    if (this.#isAwaited && this.#gl.isContextLost()) this.#switch?.restoreContext();
  }
}

const contexts = new WeakMap<HTMLCanvasElement, Context>();
/** Those that are about to be given back. */
const unused = new Set<Context>();

/** Gives `undefined` where the browser, or this canvas, has no WebGL2. The context may be on its way back from a loss. */
export function leaseContext(canvas: HTMLCanvasElement): Lease | undefined {
  const known = contexts.get(canvas);
  if (known) return known.lease();
  // A new context must not push out a live view's while these stand idle.
  for (const context of unused) context.giveBack();
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false });
  if (!gl) return undefined;
  if (gl.isContextLost()) {
    throw new Error("The canvas's WebGL2 context has been lost. Restore it first, or use a new canvas.");
  }
  const context = new Context(gl);
  contexts.set(canvas, context);
  return context.lease();
}
