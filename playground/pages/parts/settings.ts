import { attempt, create, setText } from '../../dom.ts';

type Range = { min: number; max: number; step: number; unit?: string };

/** A setting. It reads `undefined` when the scene no longer has it, and its control is then disabled. */
export type Setting<Value> = { read(): Value | undefined; write(value: Value, gesture?: symbol): void };

/** Milliseconds. After a change this slow, a dragged slider takes effect only when it is let go. */
const SLOW_CHANGE = 60;

/** A page's own controls. They hold no values: each shows what its setting reads. */
export class Controls {
  readonly #container: HTMLElement;
  readonly #refreshers: (() => void)[] = [];
  readonly #due = new Map<object, () => void>();
  #slow = false;

  constructor(container: HTMLElement) {
    this.#container = container;
    container.replaceChildren();
  }

  slider(label: string, { min, max, step, unit = '' }: Range, setting: Setting<number>): void {
    const input = create('input', { type: 'range', min: String(min), max: String(max), step: String(step) });
    const shown = create('span', { className: 'value', ariaHidden: 'true' });
    const show = (value: number): void => {
      setText(shown, Number.isFinite(value) ? `${Math.round(value)}${unit}` : '∞');
      input.ariaValueText = shown.textContent;
    };
    let gesture = Symbol(label);
    const queue = (): void => {
      const [value, current] = [input.valueAsNumber, gesture];
      this.#due.set(setting, () => setting.write(value, current));
    };
    input.addEventListener('input', () => {
      show(input.valueAsNumber);
      if (!this.#slow) queue();
    });
    input.addEventListener('change', () => {
      queue();
      gesture = Symbol(label);
    });
    this.#row(label, input, setting, (value) => {
      input.value = String(Math.min(value, max));
      show(value);
    }).append(shown);
  }

  /** `options` maps each label to its value. Any other value shows as itself. */
  choice<Value extends string | number>(label: string, options: Record<string, Value>, setting: Setting<Value>): void {
    const listed = Object.entries(options).map(([text, value]) => new Option(text, String(value)));
    const other = create('option', { disabled: true });
    const select = create('select', {}, ...listed);
    const values = Object.values(options);
    select.addEventListener('change', () => {
      const value = values[select.selectedIndex];
      this.#due.set(setting, () => setting.write(value));
    });
    this.#row(label, select, setting, (value) => {
      if (values.includes(value)) other.remove();
      else select.append(Object.assign(other, { value: String(value), text: value.toLocaleString('en') }));
      select.value = String(value);
    });
  }

  toggle(label: string, setting: Setting<boolean>): void {
    const input = create('input', { type: 'checkbox' });
    input.addEventListener('change', () => this.#due.set(setting, () => setting.write(input.checked)));
    this.#row(label, input, setting, (checked) => Object.assign(input, { checked }));
  }

  button(textContent: string, onClick: () => void): void {
    this.add(create('button', { type: 'button', textContent, onclick: () => attempt(onClick) }));
  }

  add(element: HTMLElement): void {
    this.#container.append(element);
  }

  refresh(): void {
    for (const refresh of this.#refreshers) refresh();
  }

  /** Changes wait for the next frame, so that a dragged slider changes a large world once a frame at most. */
  applyChanges(): void {
    if (this.#due.size === 0) return;
    const start = performance.now();
    const changes = [...this.#due.values()];
    this.#due.clear();
    for (const change of changes) attempt(change);
    this.refresh();
    this.#slow = performance.now() - start > SLOW_CHANGE;
  }

  #row<Value>(
    label: string,
    field: HTMLInputElement | HTMLSelectElement,
    setting: Setting<Value>,
    show: (value: Value) => void,
  ): HTMLElement {
    field.id = `control-${this.#refreshers.length}`;
    const row = create('div', { className: 'control' }, create('label', { htmlFor: field.id }, label), field);
    this.#refreshers.push(() => {
      const value = setting.read();
      field.disabled = value === undefined;
      if (value !== undefined && !this.#due.has(setting)) show(value);
    });
    this.add(row);
    return row;
  }
}
