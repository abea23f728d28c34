// Words that come and go: over the picture, and over the page.
import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { nameOf, revisitOf } from '../input/keys.ts';
import type { Host } from '../run/host.ts';
import type { Stage } from '../stage.ts';
import { Button } from '../ui/controls.tsx';
import { useOn, useReading, useRefresh, useStage } from '../ui/hooks.ts';

/** A message of up to this many characters goes by itself. A longer one waits to be dismissed. */
const BRIEF_MESSAGE = 48;
/** Milliseconds. */
const BRIEF_STAY = 6000;
/** The pace below which the page says that it has slowed, and above which it stops saying so. */
const SLOW = 0.75;
const RECOVERED = 0.9;
/** Milliseconds. A shorter stumble goes unmentioned, and the words change no more often. */
const PACE_PERIOD = 1000;
const REDUCED_MOTION = matchMedia('(prefers-reduced-motion: reduce)');
const PAUSED_FOR_MOTION = 'Paused, because your system asks for reduced motion. Press Play to start.';

/** Shows what `stage.say` is given. */
export function Toast(): JSX.Element {
  const stage = useStage();
  const { text, offer } = stage.message;
  useOn('message', useRefresh());
  useLayoutEffect(() => {
    const timer = text && text.length <= BRIEF_MESSAGE ? setTimeout(() => stage.say(''), BRIEF_STAY) : undefined;
    return () => clearTimeout(timer);
  });
  function accept(): void {
    stage.say('');
    stage.attempt(() => offer?.act());
  }
  function onKeyDown(event: KeyboardEvent): void {
    if (!offer?.isUndo || revisitOf(nameOf(event)) !== 'undo') return;
    event.preventDefault();
    accept();
  }
  useLayoutEffect(() => {
    if (offer?.isUndo) document.getElementById('offer')?.focus();
  }, [offer]);
  return (
    <div id="toast" class="row" hidden={!text}>
      <p id="message" role="alert">
        {text}
      </p>
      {offer && (
        <Button id="offer" onClick={accept} onKeyDown={onKeyDown}>
          {offer.label}
        </Button>
      )}
      <Button icon="close" label="Dismiss" onClick={() => stage.say('')} />
    </div>
  );
}

export function Banner({ host }: { host: Host }): JSX.Element {
  const title = useReading(() => host.running?.banner?.()?.title);
  const text = useReading(() => host.running?.banner?.()?.text);
  return (
    <div id="banner" role="status">
      <strong>{title}</strong>
      <span>{text}</span>
    </div>
  );
}

function slowWords({ pace, gpu, world: { threads } }: Stage): string {
  const share = pace < 0.01 ? 'under 1' : Math.round(pace * 100);
  const means = gpu ? 'its GPU' : `${threads} thread${threads > 1 ? 's' : ''}`;
  return `Slowed to ${share}% of full speed: this device cannot keep up, on ${means}.`;
}

/** Says why the picture is still or slow. It also pauses it, where the system asks for reduced motion. */
export function Status(): JSX.Element {
  const stage = useStage();
  const paused = useReading(() => stage.paused);
  const [isForMotion, setForMotion] = useState(false);
  const [slowNote, setSlowNote] = useState<string>();
  const wasSlow = useRef(false);

  useOn('frame', () => stage.paused || setForMotion(false));
  useLayoutEffect(() => {
    function heedMotion(): void {
      stage.paused ||= REDUCED_MOTION.matches;
      setForMotion(REDUCED_MOTION.matches);
    }
    heedMotion();
    REDUCED_MOTION.onchange = heedMotion;
    const timer = setInterval(() => {
      const isSlow = stage.pace < (wasSlow.current ? RECOVERED : SLOW);
      setSlowNote(isSlow && wasSlow.current ? slowWords(stage) : undefined);
      wasSlow.current = isSlow;
    }, PACE_PERIOD);
    return () => clearInterval(timer);
  }, []);

  const pausedNote = isForMotion ? PAUSED_FOR_MOTION : 'Paused';
  // A screen reader is told of a pause, but not of every change in a percentage.
  return (
    <p id="status" aria-live={paused ? 'polite' : 'off'}>
      {paused ? pausedNote : slowNote}
    </p>
  );
}
