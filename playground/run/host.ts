import type { Scene, World } from 'turnwise/world';
import { pageOnGpu } from '../gpu/page.ts';
import type { GpuRun } from '../gpu/run.ts';
import { genericPage } from '../pages/generic.tsx';
import type { Page, Running } from '../pages/page.ts';
import type { Direction, Stage } from '../stage.ts';
import { lookOf } from './look.ts';

/** Pages draw their cast agent by agent. Past this many, the generic page, which does not, stands in. */
const MOST_DRAWN_BY_HAND = 3000;

/** `played` is `page`, or its stand-in for a `gpu`. */
type Active = { page: Page; gpu?: GpuRun; played: Page; running: Running; end: AbortController; world?: World };
/** `home` is the page that the scene was opened for. */
type PageDirection = Direction & { home: Page };
type Cast = { species?: Record<string, { count?: number }> };

/** The page itself, unless an edit has left it a scene that it cannot play. */
function pageFor(page: Page, scene: Cast): Page {
  const species = scene?.species ?? {};
  const { standIn = genericPage } = page;
  if (!page.cast.every((name) => Object.hasOwn(species, name))) return standIn;
  const drawn = (page.drawnByHand ?? []).reduce((sum, name) => sum + (species[name]?.count ?? 0), 0);
  return drawn > MOST_DRAWN_BY_HAND ? standIn : page;
}

export function directionOf(page: Page): PageDirection {
  return {
    home: page,
    adapt: (scene: Scene) => pageFor(page, scene).adapt?.(scene) ?? scene,
    look: (scene) => lookOf(scene, pageFor(page, scene).look?.(scene)),
  };
}

/** Keeps the right page running for the scene on the stage, and hands it the frames and the pointer. */
export class Host {
  readonly #stage: Stage;
  #active: Active | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    stage.on('open', () => this.#leave());
    stage.on('tick', () => this.running?.beforeFrame?.());
    stage.on('step', () => this.running?.afterStep?.());
    stage.onDraw((pen) => this.running?.annotate?.(pen));
    for (const event of ['world', 'scene'] as const) stage.on(event, () => this.#follow());
    stage.pointers.set('page', {
      press: (press) => (stage.tool === 'play' ? this.running?.press?.(press) : undefined),
      hover: (at) => stage.tool === 'play' && this.running?.hover?.(at),
    });
    stage.on('tool', () => this.running?.hover?.(undefined));
  }

  get page(): Page | undefined {
    return this.#active?.played;
  }

  get running(): Running | undefined {
    return this.#active?.running;
  }

  #leave(): void {
    this.#active?.end.abort();
    this.#active = undefined;
    this.#stage.frame.style.cursor = '';
  }

  #follow(): void {
    const stage = this.#stage;
    const page = pageFor((stage.direction as PageDirection).home, stage.world.scene);
    const isNew = this.#active?.page !== page || this.#active.gpu !== stage.gpu;
    const returning = page.isGame && isNew && !stage.gpu && this.#active?.world === stage.world;
    if (isNew) this.#leave();
    if (returning) {
      stage.reset();
      return;
    }
    this.#active ??= this.#start(page);
    const active = this.#active;
    if (active.world !== stage.world) {
      active.world = stage.world;
      active.running.enter?.(stage.world);
    }
  }

  #start(page: Page): Active {
    const { gpu } = this.#stage;
    const played = gpu ? pageOnGpu(page, gpu) : page;
    document.title = `${played.label ?? played.title} · Turnwise`;
    this.#stage.canvas.ariaLabel = played.about;
    this.#stage.isArcade = played.isArcade ?? false;
    this.#stage.takesClicks = played.takesClicks ?? false;
    const end = new AbortController();
    return { page, gpu, played, end, running: played.start(this.#stage, end.signal) };
  }
}
