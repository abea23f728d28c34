import { randomLcg } from 'd3-random';
import type { Point } from 'turnwise';
import type { Agent, World } from 'turnwise/world';
import { along, FULL_TURN } from '../draw/pen.ts';

/** What the player asks of the ship. `turn` runs from -1, left, to 1. */
export type Helm = { turn: number; thrust: boolean; fire: boolean };

export const ROCKS = ['boulder', 'rock', 'pebble'];
export const ENEMIES = [...ROCKS, 'seeker'];
const POINTS: Record<string, number> = { boulder: 20, rock: 50, pebble: 100, seeker: 200 };
const BREAKS_INTO: Record<string, string | undefined> = { boulder: 'rock', rock: 'pebble' };
const LIVES = 3;
const LAUNCH_ROTATION = -FULL_TURN / 4;
/** Radians a second. */
export const TURN_RATE = 4.2;
/** Units a second, gained each second. */
const THRUST = 420;
/** The share of the ship's speed that it loses in a second. */
const DRAG = 1.1;
/** Seconds. */
const RELOAD_TIME = 0.35;
const MISSILE_LIFE = 1.3;
const SHIELD_TIME = 2.5;
const SEEKER_PERIOD = 6;
/** Enemies appear this far from the ship. */
const SAFE_DISTANCE = 380;
/** Radians by which a fragment may leave its parent's course. */
const SCATTER = 1.2;

/** The rules of the game. The world moves everything but the ship, and reports every hit. */
export class Asteroids {
  readonly world: World;
  readonly ship: Agent;
  score = 0;
  lives = LIVES;
  wave = 0;
  /** Seconds for which nothing can hurt the ship. */
  shield = SHIELD_TIME;
  /** How many boulders the first wave has. */
  readonly #boulders: number;
  readonly #body: Point & { rotation: number };
  readonly #velocity = { x: 0, y: 0 };
  /** The step at which each missile burns out. */
  readonly #fuses = new Map<Agent, number>();
  readonly #onWreck: (agent: Agent) => void;
  /** From the scene's seed, so that the same play gives the same game. */
  readonly #random: () => number;
  #reload = 0;
  #nextSeeker = SEEKER_PERIOD;

  /** The world should be empty: a game deals its own agents. */
  constructor(world: World, boulders: number, onWreck: (agent: Agent) => void) {
    this.world = world;
    this.#random = randomLcg(world.scene.seed);
    this.#boulders = boulders;
    this.#onWreck = onWreck;
    this.#body = { ...this.#centre, rotation: LAUNCH_ROTATION };
    this.ship = world.add('ship', { ...this.#centre, heading: LAUNCH_ROTATION });
    this.world.drive(this.ship, this.#body);
    for (const enemy of ENEMIES) {
      this.world.on('touch', 'missile', enemy, (missile, target) => {
        this.world.remove(missile);
        this.score += POINTS[enemy];
        this.#destroy(target);
      });
      this.world.on('touch', 'ship', enemy, (ship, other) => ship === this.ship && this.#crash(other));
    }
    this.#nextWave();
  }

  /** Call it after each step of the world. */
  update(helm: Helm): void {
    const { world } = this;
    const { dt } = world.scene;
    for (const [missile, end] of this.#fuses) {
      if (world.steps < end) continue;
      world.remove(missile);
      this.#fuses.delete(missile);
    }
    if (!this.ship.alive) return;
    this.shield -= dt;
    this.#reload -= dt;
    this.#fly(helm, dt);
    if (helm.fire && this.#reload <= 0) this.#fire();
    if (world.columns('seeker').count < this.wave) this.#nextSeeker -= dt;
    if (this.#nextSeeker <= 0) {
      this.#nextSeeker = SEEKER_PERIOD / this.wave;
      this.#deal('seeker');
    }
    if (ROCKS.every((rock) => world.columns(rock).count === 0)) this.#nextWave();
  }

  get #centre(): Point {
    return { x: this.world.scene.width / 2, y: this.world.scene.height / 2 };
  }

  #fly({ turn, thrust }: Helm, dt: number): void {
    this.#body.rotation += turn * TURN_RATE * dt;
    const push = along({ x: 0, y: 0 }, this.#body.rotation, thrust ? THRUST : 0);
    for (const axis of ['x', 'y'] as const) {
      this.#velocity[axis] += (push[axis] - DRAG * this.#velocity[axis]) * dt;
      this.#body[axis] = this.ship[axis] + this.#velocity[axis] * dt;
    }
  }

  #fire(): void {
    const { world } = this;
    const heading = this.#body.rotation;
    const nose = along(this.#body, heading, world.scene.species.ship.radius);
    this.#fuses.set(world.add('missile', { ...nose, heading }), world.steps + MISSILE_LIFE / world.scene.dt);
    this.#reload = RELOAD_TIME;
  }

  #destroy(enemy: Agent): void {
    this.#onWreck(enemy);
    this.world.remove(enemy);
    const fragment = BREAKS_INTO[enemy.species];
    if (!fragment) return;
    for (const side of [-1, 1]) {
      const heading = enemy.heading + side * SCATTER * (0.3 + 0.7 * this.#random());
      this.world.add(fragment, { x: enemy.x, y: enemy.y, heading });
    }
  }

  #crash(enemy: Agent): void {
    if (this.shield > 0) return;
    this.#destroy(enemy);
    this.#onWreck(this.ship);
    this.shield = SHIELD_TIME;
    if (--this.lives === 0) {
      this.world.remove(this.ship);
      return;
    }
    Object.assign(this.#body, this.#centre, { rotation: LAUNCH_ROTATION });
    Object.assign(this.#velocity, { x: 0, y: 0 });
    // Moved by hand as well, so that it jumps to the centre and does not sweep there.
    Object.assign(this.ship, this.#centre);
  }

  #nextWave(): void {
    this.wave++;
    for (let made = 1; made < this.#boulders + this.wave; made++) this.#deal('boulder');
    this.#deal('seeker');
  }

  #deal(species: string): void {
    const spot: Point = along(this.ship, this.#random() * FULL_TURN, SAFE_DISTANCE);
    this.world.add(species, { ...spot, heading: this.#random() * FULL_TURN });
  }
}
