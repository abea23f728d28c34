const DARK = {
  ground: '#0d1422',
  ink: '#f4f7fd',
  faint: '#93a1bb',
  sky: '#6cc4ff',
  amber: '#ffb454',
  green: '#4ad684',
  rose: '#ff6b81',
  violet: '#b79bff',
  teal: '#5fe0d8',
};
const LIGHT: typeof DARK = {
  ground: '#fcfdff',
  ink: '#16203a',
  faint: '#66738c',
  sky: '#1673d1',
  amber: '#d97706',
  green: '#12934f',
  rose: '#d92d4f',
  violet: '#7a4fe0',
  teal: '#0b8f92',
};
const STORAGE_KEY = 'turnwise-theme';

export function themed<Value>(dark: Value, light: Value): Value {
  return document.documentElement.dataset.theme === 'light' ? light : dark;
}

/** The colours to draw with, in the present theme. */
export const palette = (): typeof DARK => themed(DARK, LIGHT);

/** A browser may refuse storage, and the choice then lasts only as long as the page. */
function withStorage<Value>(use: (storage: Storage) => Value): Value | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** Follows the system, unless the person has switched away from it. */
export function mountTheme(button: HTMLElement, onChange: () => void): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const systemTheme = (): string => (system.matches ? 'dark' : 'light');
  let chosen = withStorage((storage) => storage.getItem(STORAGE_KEY));

  function show(): void {
    document.documentElement.dataset.theme = chosen ?? systemTheme();
    button.title = `Switch to ${themed('light', 'dark')} theme`;
    button.ariaLabel = button.title;
    onChange();
  }
  button.addEventListener('click', () => {
    const other = themed('light', 'dark');
    chosen = other === systemTheme() ? undefined : other;
    withStorage((storage) => (chosen ? storage.setItem(STORAGE_KEY, chosen) : storage.removeItem(STORAGE_KEY)));
    show();
  });
  system.addEventListener('change', show);
  show();
}
