import type { Patch } from './renderer.ts';

/** A renderer's own copies of the images that it drew last. */
export class ImageCache<Copy> {
  readonly #copies = new Map<ImageData, Copy>();
  readonly #make: (image: ImageData) => Copy;
  readonly #free: ((copy: Copy) => void) | undefined;

  constructor(make: (image: ImageData) => Copy, free?: (copy: Copy) => void) {
    this.#make = make;
    this.#free = free;
  }

  /** A copy for each patch. All others are freed. */
  keep(patches: readonly Patch[]): Copy[] {
    const wanted = new Set(patches.map(({ image }) => image));
    for (const [image, copy] of this.#copies) {
      if (wanted.has(image)) continue;
      this.#free?.(copy);
      this.#copies.delete(image);
    }
    for (const image of wanted) if (!this.#copies.has(image)) this.#copies.set(image, this.#make(image));
    return patches.map(({ image }) => this.#copies.get(image) as Copy);
  }
}
