import type { ResolvedScene } from '../world/index.ts';
import { blendedPaint, flatPaint, type Paint, type Palette } from './color.ts';
import type { SpeciesStyle, TraitColor } from './options.ts';
import type { Shape } from './renderer.ts';

/** A trait, and its values at the two ends of a blend of colours. */
type Scale = { trait: string; from: number; to: number };
export type Look = { species: string; shape: Shape; size: number | undefined; blendedBy?: Scale };
export type PaintedLook = Look & { paint: Paint };

/** The places of blue and red among a palette's colours. */
const USUAL_BLEND = [0, 3];

/** So that a later change to the caller's object, which nothing would check, has no effect. */
function copyOf({ color, colorBy: by, shape, size }: SpeciesStyle = {}): SpeciesStyle {
  const colorBy = by && { trait: by.trait, values: by.values?.slice(), colors: by.colors?.slice() };
  return { color, colorBy, shape, size };
}

/** How each species of a changing scene is drawn. A species keeps its colour while others come and go. */
export class Looks {
  readonly #styles: Map<string, SpeciesStyle>;
  readonly #palette: Palette;
  readonly #places = new Map<string, number>();
  /** Reading a colour takes a canvas, and a dragged slider changes the scene every frame. */
  readonly #paints = new Map<string, Paint>();
  #scene: ResolvedScene | undefined;
  #looks: PaintedLook[] = [];

  constructor(styles: Record<string, SpeciesStyle | undefined>, palette: Palette) {
    this.#styles = new Map(Object.entries(styles).map(([name, style]) => [name, copyOf(style)]));
    this.#palette = palette;
    this.#paints.set('heading', palette.heading);
  }

  /** Discs come first, so that movers pass over still things. */
  of(scene: ResolvedScene): PaintedLook[] {
    if (scene === this.#scene) return this.#looks;
    this.#scene = scene;
    for (const name of this.#places.keys()) if (!Object.hasOwn(scene.species, name)) this.#places.delete(name);
    this.#looks = Object.entries(scene.species)
      .flatMap(([species, { speed, radius }]): PaintedLook[] => {
        const ownColor = this.#colorOf(species);
        const {
          color = ownColor,
          colorBy,
          shape = speed > 0 ? 'dart' : 'disc',
          size = radius > 0 ? radius : undefined,
        } = this.#styles.get(species) ?? {};
        if (shape === 'none') return [];
        const painted = colorBy ? this.#blendOf(colorBy) : { paint: this.#paintOf(color) };
        return [{ species, shape, size, ...painted }];
      })
      .sort((a, b) => Number(a.shape === 'dart') - Number(b.shape === 'dart'));
    return this.#looks;
  }

  #paintOf(color: string): Paint {
    const paint = this.#paints.get(color) ?? flatPaint(color);
    this.#paints.set(color, paint);
    return paint;
  }

  #blendOf({ trait, values: [from, to] = [0, 1], colors }: TraitColor): Pick<PaintedLook, 'paint' | 'blendedBy'> {
    const [first, second] = colors ?? USUAL_BLEND.map((place) => this.#palette.species[place]);
    return { paint: blendedPaint(this.#paintOf(first), this.#paintOf(second)), blendedBy: { trait, from, to } };
  }

  #colorOf(species: string): string {
    let place = this.#places.get(species);
    if (place === undefined) {
      const taken = new Set(this.#places.values());
      for (place = 0; taken.has(place); ) place++;
      this.#places.set(species, place);
    }
    const colors = this.#palette.species;
    return colors[place % colors.length];
  }
}
