import type { Agent, World } from '../world/index.ts';

/** How one species is drawn. */
export type SpeciesStyle = {
  /** A CSS colour, or `'heading'` to colour each agent by the way it faces. */
  color?: string;
  /** By default a dart if the species has a speed, and a disc if not. `'none'` leaves the drawing to you. */
  shape?: 'dart' | 'disc' | 'none';
  /** From the centre to the tip or rim, in world units. By default the species' `radius`, or a size to suit its count. */
  size?: number;
};

/** How a view looks. Every field has a default. */
export type ViewOptions<Names extends string = string> = {
  /** `'auto'`, the default, takes WebGL2 where the browser has it and Canvas 2D elsewhere. */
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

function checkColor(field: string, value: string | undefined, allowed: string): void {
  if (value === undefined) return;
  // A canvas keeps its old style when it cannot read the new one, so two old styles tell a bad colour from any good one.
  const context = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;
  const [overBlack, overWhite] = ['black', 'white'].map((old) => {
    context.fillStyle = old;
    context.fillStyle = value;
    return context.fillStyle;
  });
  if (typeof value !== 'string' || overBlack !== overWhite) refuse(field, value, allowed);
}

export function checkOptions(options: ViewOptions, speciesNames: string[]): void {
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
  checkKeys('options.species', options.species, speciesNames);
  for (const [name, style] of Object.entries(options.species)) {
    const field = `options.species.${name}`;
    if (style === undefined) continue;
    checkKeys(field, style, ['color', 'shape', 'size']);
    checkChoice(`${field}.shape`, style.shape, SHAPES);
    if (style.color !== 'heading') checkColor(`${field}.color`, style.color, 'a CSS colour or "heading"');
    if (style.size !== undefined && !(Number.isFinite(style.size) && style.size > 0)) {
      refuse(`${field}.size`, style.size, 'a finite number above 0');
    }
  }
}
