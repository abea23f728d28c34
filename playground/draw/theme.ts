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

export function themed<Value>(dark: Value, light: Value): Value {
  return document.documentElement.dataset.theme === 'light' ? light : dark;
}

/** The colours to draw with, in the present theme. */
export const palette = (): typeof DARK => themed(DARK, LIGHT);

/** The page's own colours, by the name of their custom property. */
export const cssColor = (name: string): string => getComputedStyle(document.body).getPropertyValue(name);
