import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Board } from '../editor/tools/board.ts';
import { REDO_KEYS, UNDO_KEYS } from '../input/keys.ts';
import { useShortcut } from '../input/shortcuts.ts';
import type { Loop } from '../run/loop.ts';
import { inTurn } from '../share/gate.ts';
import { Command } from '../ui/commands.tsx';
import { Choice, type Option } from '../ui/controls.tsx';
import { useOn, useReading, useRefresh, useStage } from '../ui/hooks.ts';
import { TextBox } from '../ui/text-box.tsx';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, 32];
const SPEED_OPTIONS = SPEEDS.map((speed): Option<number> => [`${speed}×`, speed]);
/** A scene with long steps starts faster than real time, so that it takes about this many a second. */
const LEAST_STEP_RATE = 30;
const MOST_RANDOM_SEED = 9999;
const BAD_SEED = 'The seed must be a whole number of up to 15 digits';
const PLAY = { icon: 'play', label: 'Play' } as const;
const PAUSE = { icon: 'pause', label: 'Pause' } as const;

function Speed(): JSX.Element {
  const stage = useStage();
  const speed = useReading(() => stage.speed);
  const choose = (next = stage.speed): number => (stage.speed = next);
  function fit(): void {
    const wanted = Math.max(1, stage.world.scene.dt * LEAST_STEP_RATE) * Math.SQRT2;
    choose(SPEEDS.findLast((each) => each <= wanted));
  }
  useLayoutEffect(fit, []);
  useOn('open', fit);
  useShortcut(['<'], () => choose(SPEEDS[SPEEDS.indexOf(stage.speed) - 1]));
  useShortcut(['>'], () => choose(SPEEDS[SPEEDS.indexOf(stage.speed) + 1]));
  const names = { 'aria-label': 'Playback speed', title: 'Playback speed (< and >)' };
  return <Choice<number> id="speed" {...names} options={SPEED_OPTIONS} value={speed} onChange={choose} />;
}

function Seed(): JSX.Element {
  const stage = useStage();
  const shown = String(stage.world.scene.seed);
  function reseed(seed = 1 + Math.floor(Math.random() * MOST_RANDOM_SEED)): void {
    stage.apply({ ...stage.scene, seed });
    stage.reset();
  }
  function onCommit(text: string): void {
    if (stage.message.text.startsWith(BAD_SEED)) stage.say('');
    if (text === shown) return;
    if (/^-?\d{1,15}$/.test(text.trim())) inTurn(stage, () => reseed(Number(text)));
    else stage.say(`${BAD_SEED}, not “${text}”.`);
  }
  return (
    <div id="seeding" class="row">
      <label for="seed">Seed</label>
      <TextBox id="seed" inputMode="numeric" text={shown} onCommit={onCommit} />
      <Command icon="die" label="New seed" keys={['N']} act={() => inTurn(stage, reseed)} />
    </div>
  );
}

/** Both work on the corners of a polygon while one is being drawn. */
function UndoAndRedo({ board }: { board: Board }): JSX.Element {
  const stage = useStage();
  const { corners } = board;
  const undoesCorner = (): boolean => board.tool === 'polygon' && corners.canUndo;
  const redoesCorner = (): boolean => board.tool === 'polygon' && (corners.canUndo || corners.canRedo);
  const canUndo = useReading(() => undoesCorner() || stage.canUndo);
  const canRedo = useReading(() => (redoesCorner() ? corners.canRedo : stage.canRedo));
  useOn('scene', useRefresh());
  const undo = (): void => (undoesCorner() ? corners.undo() : inTurn(stage, () => stage.undo()));
  const redo = (): void => (redoesCorner() ? corners.redo() : inTurn(stage, () => stage.redo()));
  return (
    <>
      <Command icon="undo" label="Undo" keys={UNDO_KEYS} off={!canUndo} act={undo} />
      <Command icon="redo" label="Redo" keys={REDO_KEYS} off={!canRedo} act={redo} />
    </>
  );
}

/** Pause, step, reset, speed, undo, redo and the seed: their buttons and their keys. */
export function Transport({ loop, board }: { loop: Loop; board: Board }): JSX.Element {
  const stage = useStage();
  const paused = useReading(() => stage.paused);
  useOn('scene', useRefresh());
  function togglePause(event: Event): void {
    if (!(event as KeyboardEvent).repeat) stage.paused = !stage.paused;
  }
  return (
    <>
      <div id="transport" class="row">
        <Command id="pause" {...(paused ? PLAY : PAUSE)} keys={['P', 'Space']} act={togglePause} />
        <Command id="step" icon="step" label="Step" keys={['.']} act={() => loop.step()} />
        <Command icon="reset" label="Reset" keys={['R']} act={() => inTurn(stage, () => stage.reset())} />
        <Speed />
        <UndoAndRedo board={board} />
      </div>
      <Seed />
    </>
  );
}
