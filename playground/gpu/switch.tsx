import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Choice, type Option, Toggle } from '../ui/controls.tsx';
import { useOn, useRefresh, useStage } from '../ui/hooks.ts';
import './gpu.css';
import { GpuRun } from './run.ts';

const SIZES: Option<number>[] = [
  ['10 thousand', 1e4],
  ['100 thousand', 1e5],
  ['1 million', 1e6],
  ['4 million', 4e6],
  ['16 million', 16e6],
];
const FIRST_SIZE = 1e6;
const FIRST_SIZE_IN_SOFTWARE = 1e4;

/** Moves the running scene to the GPU and back. It is there only if WebGPU has an adapter. */
export function GpuSwitch(): JSX.Element | null {
  const stage = useStage();
  const refresh = useRefresh();
  /** The size that was last chosen, once there is an adapter. */
  const [chosen, setChosen] = useState<number>();
  /** The start that is awaited. Any other has been overtaken. */
  const awaited = useRef<{ size: number }>();
  const lastWorld = useRef(stage.world);

  async function start(size: number): Promise<void> {
    const attempt = { size };
    let run: GpuRun | undefined;
    awaited.current = attempt;
    stage.say('');
    refresh();
    try {
      run = await GpuRun.start(stage.scene, size);
      if (awaited.current !== attempt) return;
      stage.runOn(run);
      setChosen(size);
    } catch (error) {
      if (awaited.current === attempt) stage.say(`This scene cannot go to the GPU. ${(error as Error).message}`);
    } finally {
      if (run !== stage.gpu) run?.world.dispose();
      if (awaited.current === attempt) awaited.current = undefined;
      refresh();
    }
  }
  function stop(): void {
    awaited.current = undefined;
    stage.runOn(undefined);
    refresh();
  }

  useLayoutEffect(() => {
    navigator.gpu?.requestAdapter().then(
      (adapter) => adapter && setChosen(adapter.info?.isFallbackAdapter ? FIRST_SIZE_IN_SOFTWARE : FIRST_SIZE),
      () => {},
    );
  }, []);
  useOn('open', stop);
  useOn('world', () => {
    // The scene has started afresh.
    if (stage.gpu && stage.world !== lastWorld.current) void start(awaited.current?.size ?? stage.gpu.size);
    lastWorld.current = stage.world;
    refresh();
  });

  if (chosen === undefined) return null;
  const running = awaited.current?.size ?? stage.gpu?.size;
  const note = awaited.current ? 'Starting…' : stage.gpu && `On ${stage.gpu.adapterName}.`;
  return (
    <div id="gpu">
      <label class="row" for="gpu-switch">
        <Toggle id="gpu-switch" value={running !== undefined} onChange={(isOn) => (isOn ? start(chosen) : stop())} />
        Run on the GPU
      </label>
      <Choice<number>
        aria-label="Agents on the GPU"
        options={SIZES}
        value={running ?? chosen}
        onChange={(size) => (running === undefined ? setChosen(size) : start(size))}
      />
      <p class="note" role="status">
        {note}
      </p>
    </div>
  );
}
