import { attempt, byId, setText } from '../dom.ts';
import { isForControl, isTyping } from '../input/keys.ts';
import type { Loop } from '../run/loop.ts';
import type { Stage } from '../stage.ts';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32];
/** A scene with long steps starts faster than real time, so that it takes about this many a second. */
const LEAST_STEP_RATE = 30;
/** The pace below which the page says that it has slowed, and above which it stops saying so. */
const SLOW = 0.75;
const RECOVERED = 0.9;
/** Milliseconds. A shorter stumble goes unmentioned, and the words change no more often. */
const STATUS_PERIOD = 1000;
const MOST_RANDOM_SEED = 9999;

function slowWords({ pace, world: { threads } }: Stage): string {
  const share = pace < 0.01 ? 'under 1' : Math.round(pace * 100);
  return `Slowed to ${share}% of full speed: this device cannot keep up, on ${threads} thread${threads > 1 ? 's' : ''}.`;
}

/** Says why the picture is still or slow. */
function mountStatus(stage: Stage): void {
  const stillness = matchMedia('(prefers-reduced-motion: reduce)');
  let pausedForMotion = stillness.matches;
  let slowNote = '';
  let wasSlow = false;
  let checked = performance.now();
  stage.paused = stillness.matches;
  stillness.addEventListener('change', () => {
    pausedForMotion = stillness.matches;
    stage.paused ||= stillness.matches;
  });
  stage.on('frame', () => {
    pausedForMotion &&= stage.paused;
    if (performance.now() - checked > STATUS_PERIOD) {
      checked = performance.now();
      const slow = stage.pace < (wasSlow ? RECOVERED : SLOW);
      slowNote = slow && wasSlow ? slowWords(stage) : '';
      wasSlow = slow;
    }
    const pausedNote = pausedForMotion
      ? 'Paused, because your system asks for reduced motion. Press Play to start.'
      : 'Paused';
    setText(byId('status'), stage.paused ? pausedNote : slowNote);
    // A screen reader is told of a pause, but not of every change in a percentage.
    byId('status').ariaLive = stage.paused ? 'polite' : 'off';
  });
}

/** Pause, step, speed, reset, seed, undo and redo: their buttons and their keys. */
export function mountTransport(stage: Stage, loop: Loop): void {
  const speed = byId<HTMLSelectElement>('speed');
  const seed = byId<HTMLInputElement>('seed');
  speed.append(...SPEEDS.map((value) => new Option(`${value}×`, String(value))));

  function reseed(value: number): void {
    stage.apply({ ...stage.scene, seed: value });
    stage.reset();
  }
  function shiftSpeed(by: number): void {
    stage.speed = SPEEDS[SPEEDS.indexOf(stage.speed) + by] ?? stage.speed;
  }
  function fitSpeed(): void {
    const wanted = Math.max(1, stage.world.scene.dt * LEAST_STEP_RATE) * Math.SQRT2;
    stage.speed = SPEEDS.findLast((value) => value <= wanted) ?? 1;
  }
  const showSeed = (): void => void Object.assign(seed, { value: String(stage.world.scene.seed) });

  const actions = {
    pause: () => (stage.paused = !stage.paused),
    step: () => loop.step(),
    reset: () => stage.reset(),
    reseed: () => reseed(1 + Math.floor(Math.random() * MOST_RANDOM_SEED)),
    undo: () => stage.undo(),
    redo: () => stage.redo(),
  };
  const shortcuts = new Map<string, () => void>([
    ['p', actions.pause],
    [' ', actions.pause],
    ['.', actions.step],
    ['r', actions.reset],
    ['n', actions.reseed],
    ['<', () => shiftSpeed(-1)],
    ['>', () => shiftSpeed(1)],
  ]);

  let shown = '';
  function show(): void {
    const state = String([stage.paused, stage.canUndo, stage.canRedo, stage.speed]);
    if (state === shown) return;
    shown = state;
    const label = stage.paused ? 'Play' : 'Pause';
    Object.assign(byId('pause'), { ariaLabel: label, title: `${label} (P)` }).classList.toggle('paused', stage.paused);
    // Not `disabled`, which would drop the keyboard's focus at the last undo.
    byId('undo').ariaDisabled = String(!stage.canUndo);
    byId('redo').ariaDisabled = String(!stage.canRedo);
    speed.value = String(stage.speed);
  }
  function perform(action: () => void): void {
    attempt(action);
    show();
  }

  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener('click', () => perform(action));
  speed.addEventListener('change', () => (stage.speed = Number(speed.value)));
  seed.addEventListener('change', () => {
    if (/^-?\d{1,15}$/.test(seed.value.trim())) perform(() => reseed(Number(seed.value)));
    else stage.say(`The seed must be a whole number of up to 15 digits, not “${seed.value}”.`);
    showSeed();
  });
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.altKey || isTyping(event)) return;
    const key = event.key.toLowerCase();
    const withCommand = { z: event.shiftKey ? actions.redo : actions.undo, y: actions.redo }[key];
    const action = event.ctrlKey || event.metaKey ? withCommand : !isForControl(event) && shortcuts.get(key);
    if (!action) return;
    event.preventDefault();
    if (!event.repeat || action !== actions.pause) perform(action);
  });

  stage.on('open', fitSpeed);
  stage.on('scene', showSeed);
  for (const event of ['scene', 'frame'] as const) stage.on(event, show);
  mountStatus(stage);
  fitSpeed();
  showSeed();
  show();
}
