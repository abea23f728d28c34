import { angleDelta, bearing, type Point } from 'turnwise';
import { Bursts } from '../draw/bursts.ts';
import { Asteroids, ENEMIES, type Helm, TURN_RATE } from '../games/asteroids.ts';
import { HeldKeys } from '../input/held-keys.ts';
import { Button } from '../ui/controls.tsx';
import { colorOf, drawGame } from './asteroids-art.ts';
import type { Page, Running } from './page.ts';

const ACTIONS = {
  ArrowLeft: 'left',
  KeyA: 'left',
  ArrowRight: 'right',
  KeyD: 'right',
  ArrowUp: 'thrust',
  KeyW: 'thrust',
  Space: 'fire',
} as const;
const DEALT = [...ENEMIES, 'ship', 'missile'];
const IDLE: Helm = { turn: 0, thrust: false, fire: false };
/** World units. A pointer held nearer than this aims the ship without moving it. */
const THRUST_DISTANCE = 200;
const SPARKS = 14;
/** World units by which a wreck's sparks outrun its body. */
const BLAST = 35;
/** Steps after the last life in which a press is still the tail of the fight, and does not restart. */
const MOURNING_STEPS = 45;

function helmToward({ ship, world }: Asteroids, point: Point): Helm {
  const steps = angleDelta(ship.heading, bearing(ship, point)) / (TURN_RATE * world.scene.dt);
  const thrust = Math.hypot(point.x - ship.x, point.y - ship.y) > THRUST_DISTANCE;
  return { turn: Math.max(-1, Math.min(1, steps)), thrust, fire: true };
}

export const asteroidsPage: Page = {
  title: 'Hunt and be hunted',
  about:
    'Your missiles home on what lies ahead. The winged seekers home on you, and know the short way across the edges.',
  hints: {
    '← →': 'Turn. A and D do too.',
    '↑': 'Thrust. So does W.',
    Space: 'Fire',
    R: 'Restart',
    Hold: 'With a finger or the mouse: fly that way, firing',
    Try: 'Seekers turn wide. Let one come close, then sidestep.',
  },
  cast: DEALT,
  drawnByHand: DEALT,
  isGame: true,
  isArcade: true,
  // The scene's own agents fight by themselves; a game deals its own.
  adapt: (scene) => ({
    ...scene,
    species: {
      ...scene.species,
      ...Object.fromEntries(DEALT.map((name) => [name, { ...scene.species?.[name], count: 0 }])),
    },
  }),
  look: () => ({
    renderer: 'canvas2d',
    species: {
      ...Object.fromEntries([...ENEMIES, 'ship'].map((name) => [name, { shape: 'none' } as const])),
      missile: { color: colorOf('missile'), size: 7 },
    },
  }),
  start(stage, signal): Running {
    const bursts = new Bursts(stage, signal);
    let game: Asteroids;
    let helm = IDLE;
    let started = false;
    let stepsSinceEnd = 0;
    let pointer: PointerEvent | undefined;

    /** The game waits, harmless, for the first press. */
    function begin(): void {
      started = true;
      stage.paused = false;
    }
    const keys = new HeldKeys(ACTIONS, begin, signal);

    function readHelm(): Helm {
      const held = keys.take();
      if (pointer) return helmToward(game, stage.view.toWorld(pointer));
      const turn = Number(held.has('right')) - Number(held.has('left'));
      return { turn, thrust: held.has('thrust'), fire: held.has('fire') };
    }

    return {
      Controls: () => <Button onClick={() => stage.attempt(() => stage.reset())}>Restart</Button>,
      enter(world): void {
        stepsSinceEnd = 0;
        helm = IDLE;
        game = new Asteroids(world, stage.scene.species?.boulder.count ?? 0, (wreck) => {
          bursts.add(wreck, world.scene.species[wreck.species].radius + BLAST, colorOf(wreck.species), SPARKS);
        });
      },
      press({ down }) {
        if (down.button !== 0) return undefined;
        if (stepsSinceEnd > MOURNING_STEPS) stage.reset();
        begin();
        pointer = down;
        const letGo = (): undefined => (pointer = undefined);
        return { move: (_to, event) => (pointer = event), end: letGo, cancel: letGo };
      },
      afterStep(): void {
        helm = readHelm();
        if (started) game.update(helm);
        if (game.lives === 0) stepsSinceEnd++;
      },
      annotate: (pen) => drawGame(pen, game, helm.thrust),
      banner() {
        if (!started) return { title: 'Asteroids', text: 'Press Space, or tap, to start' };
        if (game.lives > 0) return undefined;
        return { title: 'Game over', text: `${game.score} points. Press R, or tap, to play again.` };
      },
      readouts: () => ({ Score: String(game.score), Lives: String(game.lives), Wave: String(game.wave) }),
    };
  },
};
