import type { Agent, ResolvedScene, World } from '../world/index.ts';

/** How one species is drawn. */
export type SpeciesStyle = {
  /** A CSS colour, or `'heading'` to colour each agent by the way it faces. */
  color?: string;
  /** Blends two colours by a trait, in place of `color`. */
  colorBy?: {
    /** The name of one of the species' traits. */
    trait: string;
    /** The two values at which the blend begins and ends. Default `[0, 1]`. */
    values?: readonly number[];
    /** The CSS colours at those two. Default: blue and red. */
    colors?: readonly string[];
  };
  /** By default a dart if the species has a speed, and a disc if not. `'none'` leaves the drawing to you. */
  shape?: 'dart' | 'disc' | 'none';
  /** From the centre to the tip or rim, in world units. By default the species' `radius`, or a size to suit its count. */
  size?: number;
};

export type TraitColor = NonNullable<SpeciesStyle['colorBy']>;

/** How a view looks. Every field has a default. */
export type ViewOptions<Names extends string = string> = {
  /** `'auto'`, the default, takes WebGL2 where the browser has it and Canvas 2D elsewhere. A GPU world takes only `'auto'`. */
  renderer?: 'auto' | 'webgl2' | 'canvas2d';
  /** A CSS colour, `'transparent'` among them. */
  background?: string;
  /** The CSS colours of obstacles and tiles. */
  obstacles?: {
    /** Of walls. `'transparent'` leaves all obstacles and tiles to you. */
    color?: string;
    /** Of slow ground. */
    slow?: string;
    /** Of those in a layer, by its name. */
    layers?: Readonly<Record<string, string>>;
  };
  species?: { [Name in Names]?: SpeciesStyle };
};

const RENDERERS = ['auto', 'webgl2', 'canvas2d'];
const SHAPES = ['dart', 'disc', 'none'];

function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return 'a list';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

export function refuse(field: string, value: unknown, allowed: string): never {
  throw new Error(`${field} must be ${allowed}, not ${show(value)}.`);
}

/** A removed agent passes, as it may have gone a moment ago. */
export function checkAgent(name: string, agent: Agent, world: World): void {
  const isOurs = Number.isInteger(agent?.id) && (agent.alive === false || world.get(agent.id) === agent);
  if (!isOurs) refuse(name, agent, 'an agent of this world');
}

function checkObject(field: string, value: unknown): asserts value is object {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) refuse(field, value, 'an object');
}

function checkKeys(field: string, value: unknown, known: string[]): void {
  checkObject(field, value);
  for (const key of Object.keys(value)) {
    if (!known.includes(key)) throw new Error(`${field}.${key} is unknown. Known: ${known.join(', ') || 'none'}.`);
  }
}

function checkChoice(field: string, value: string | undefined, choices: string[]): void {
  if (value !== undefined && !choices.includes(value)) refuse(field, value, `one of ${choices.map(show).join(', ')}`);
}

function checkColor(field: string, value: unknown, allowed: string): void {
  if (value === undefined) return;
  // A canvas keeps its old style when it cannot read the new one, so two old styles tell a bad colour from any good one.
  const context = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  const [overBlack, overWhite] = ['black', 'white'].map((old) => {
    context.fillStyle = old;
    context.fillStyle = value as string;
    return context.fillStyle;
  });
  if (typeof value !== 'string' || overBlack !== overWhite) refuse(field, value, allowed);
}

function checkPair(field: string, value: unknown, allowed: string): void {
  if (!Array.isArray(value) || value.length !== 2) refuse(field, value, `a list of two ${allowed}`);
}

function checkTraitColor(field: string, color: TraitColor, traits: string[]): void {
  checkKeys(field, color, ['trait', 'values', 'colors']);
  const { trait, values, colors } = color;
  if (!traits.includes(trait))
    refuse(`${field}.trait`, trait, `one of the species' traits (${traits.map(show).join(', ') || 'it has none'})`);
  if (values !== undefined) {
    checkPair(`${field}.values`, values, 'numbers');
    for (const [index, value] of values.entries())
      if (!Number.isFinite(value)) refuse(`${field}.values[${index}]`, value, 'a finite number');
    if (values[0] === values[1]) refuse(`${field}.values[1]`, values[1], 'different from the first');
  }
  if (colors === undefined) return;
  checkPair(`${field}.colors`, colors, 'CSS colours');
  for (const [index, css] of colors.entries()) {
    if (css === undefined) refuse(`${field}.colors[${index}]`, css, 'a CSS colour');
    checkColor(`${field}.colors[${index}]`, css, 'a CSS colour');
  }
}

export function checkOptions(options: ViewOptions, { species }: ResolvedScene): void {
  checkKeys('options', options, ['renderer', 'background', 'obstacles', 'species']);
  checkChoice('options.renderer', options.renderer, RENDERERS);
  checkColor('options.background', options.background, 'a CSS colour');
  if (options.obstacles !== undefined) {
    checkKeys('options.obstacles', options.obstacles, ['color', 'slow', 'layers']);
    const { color, slow, layers = {} } = options.obstacles;
    checkColor('options.obstacles.color', color, 'a CSS colour');
    checkColor('options.obstacles.slow', slow, 'a CSS colour');
    checkObject('options.obstacles.layers', layers);
    for (const [name, css] of Object.entries(layers))
      checkColor(`options.obstacles.layers.${name}`, css, 'a CSS colour');
  }
  if (options.species === undefined) return;
  checkKeys('options.species', options.species, Object.keys(species));
  for (const [name, style] of Object.entries(options.species)) {
    const field = `options.species.${name}`;
    if (style === undefined) continue;
    checkKeys(field, style, ['color', 'colorBy', 'shape', 'size']);
    checkChoice(`${field}.shape`, style.shape, SHAPES);
    const { color, colorBy } = style;
    if (color !== 'heading') checkColor(`${field}.color`, color, 'a CSS colour or "heading"');
    if (colorBy !== undefined) checkTraitColor(`${field}.colorBy`, colorBy, Object.keys(species[name].traits ?? {}));
    if (style.size !== undefined && !(Number.isFinite(style.size) && style.size > 0)) {
      refuse(`${field}.size`, style.size, 'a finite number above 0');
    }
  }
}
