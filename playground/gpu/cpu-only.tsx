import type { JSX } from 'preact';
import { useOn, useRefresh, useStage } from '../ui/hooks.ts';

/** A panel that reads agents. It is hidden, and keeps its state, while they are on the GPU. */
export function CpuOnly({ children }: { children: JSX.Element }): JSX.Element {
  const { gpu } = useStage();
  useOn('world', useRefresh());
  return (
    <>
      {gpu && (
        <p class="muted">This panel cannot read agents on the GPU. Turn off “Run on the GPU” in Play to use it.</p>
      )}
      <div hidden={gpu !== undefined}>{children}</div>
    </>
  );
}
