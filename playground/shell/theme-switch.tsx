import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { Button } from '../ui/controls.tsx';
import { useRefresh, useStage } from '../ui/hooks.ts';
import { withStorage } from '../work/storage.ts';

const STORAGE_KEY = 'turnwise-theme';
const SYSTEM_IS_DARK = matchMedia('(prefers-color-scheme: dark)');

/** Follows the system, unless the person has switched away from it. */
export function ThemeSwitch(): JSX.Element {
  const stage = useStage();
  const [chosen, setChosen] = useState(() => withStorage((storage) => storage.getItem(STORAGE_KEY)));
  const system = SYSTEM_IS_DARK.matches ? 'dark' : 'light';
  const theme = chosen ?? system;
  const other = theme === 'light' ? 'dark' : 'light';
  SYSTEM_IS_DARK.onchange = useRefresh();
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    stage.emit('theme');
  }, [theme]);

  function onClick(): void {
    const next = other === system ? undefined : other;
    withStorage((storage) => (next ? storage.setItem(STORAGE_KEY, next) : storage.removeItem(STORAGE_KEY)));
    setChosen(next);
  }
  return <Button id="theme" icon="theme" label={`Switch to ${other} theme`} onClick={onClick} />;
}
