import type { Size } from './projection.ts';
import type { Rect } from './renderer.ts';

/** CSS pixels along the longer side of a canvas that was given no size at all. */
const DEFAULT_SIDE = 800;
/** Pixels. Past this, browsers begin to shrink or drop a canvas's buffer. */
const MAX_SIDE = 8192;

/** Keeps a canvas's pixels in step with its size on the page. */
export type Surface = {
  /** Where the picture lies, in client coordinates. */
  box(): Rect;
  /** Resizes the buffer if need be, and gives its pixels per CSS pixel. */
  fit(): number;
  dispose(): void;
};

/** `bufferShare` is the renderer's. */
export function createSurface(
  canvas: HTMLCanvasElement,
  worldAspect: () => number,
  bufferShare: () => number,
): Surface {
  const { style } = canvas;
  const attributes = ['width', 'height'].map((name) => [name, canvas.getAttribute(name)] as const);
  const { contain, containIntrinsicSize, aspectRatio } = style;
  const unsized = attributes.every(([, value]) => value === null);
  const keepsOwnAspect = !/^(auto|$)/.test(getComputedStyle(canvas).aspectRatio);
  let { width: naturalWidth, height: naturalHeight } = canvas;
  let shapedFor: number | undefined;
  /** The density that the browser last had a buffer for, and what had been asked. Asking again would take a new one. */
  let granted: { asked: string; density: number } | undefined;

  function shape(): void {
    if (shapedFor === worldAspect()) return;
    shapedFor = worldAspect();
    if (unsized) {
      naturalWidth = DEFAULT_SIDE * Math.min(1, shapedFor);
      naturalHeight = naturalWidth / shapedFor;
    }
    // A canvas with no CSS size is laid out by its buffer, which would then grow every frame on a dense screen.
    // Containment cuts that link and leaves the page's own sizing rules in force.
    style.contain = 'size';
    style.containIntrinsicSize = `${naturalWidth}px ${naturalHeight}px`;
    if (!keepsOwnAspect) style.aspectRatio = `${naturalWidth} / ${naturalHeight}`;
  }

  function box(): Rect {
    shape();
    const outer = canvas.getBoundingClientRect();
    const computed = getComputedStyle(canvas);
    const [left, right, top, bottom] = ['left', 'right', 'top', 'bottom'].map(
      (side) =>
        Number.parseFloat(computed.getPropertyValue(`padding-${side}`)) +
        Number.parseFloat(computed.getPropertyValue(`border-${side}-width`)),
    );
    const width = outer.width - left - right;
    const height = outer.height - top - bottom;
    const laidOut = width > 0 && height > 0;
    return laidOut
      ? { x: outer.x + left, y: outer.y + top, width, height }
      : { x: 0, y: 0, width: naturalWidth || 1, height: naturalHeight || 1 };
  }

  function resize(css: Size, density: number): void {
    const width = Math.max(1, Math.round(css.width * density));
    const height = Math.max(1, Math.round(css.height * density));
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
  }

  return {
    box,
    fit(): number {
      const css = box();
      const wanted = Math.min(devicePixelRatio, MAX_SIDE / Math.max(css.width, css.height));
      const asked = [css.width, css.height].map((side) => Math.round(side * wanted)).join();
      let density = granted?.asked === asked ? granted.density : wanted;
      resize(css, density);
      for (let share = bufferShare(); share > 0 && share < 1; share = bufferShare()) {
        density *= share;
        granted = { asked, density };
        resize(css, density);
      }
      return density;
    },
    dispose(): void {
      Object.assign(style, { contain, containIntrinsicSize, aspectRatio });
      for (const [name, value] of attributes) {
        if (value === null) canvas.removeAttribute(name);
        else canvas.setAttribute(name, value);
      }
    },
  };
}
