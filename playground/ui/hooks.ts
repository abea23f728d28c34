// How a component follows the stage, which changes outside Preact. Each renders only on what it asks for.
import { createContext } from 'preact';
import { useContext, useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import type { Stage, StageEvent } from '../stage.ts';

export const StageContext = createContext<Stage | undefined>(undefined);

export const useStage = (): Stage => useContext(StageContext) as Stage;

/** Gives a function that renders the component again. */
export function useRefresh(): () => void {
  const [, count] = useReducer<number, void>((renders) => renders + 1, 0);
  return count;
}

/** Calls the latest `listener` on an event of the stage, for as long as the component is on the page. */
export function useOn(event: StageEvent, listener: () => void): void {
  const stage = useStage();
  const latest = useRef(listener);
  latest.current = listener;
  useLayoutEffect(() => stage.on(event, () => latest.current()), [stage, event]);
}

/** Reads a value after every frame, and renders the component again only if it has changed. */
export function useReading<Value extends string | number | boolean | undefined>(read: () => Value): Value {
  const value = read();
  const refresh = useRefresh();
  useOn('frame', () => read() !== value && refresh());
  return value;
}
