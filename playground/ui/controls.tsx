// The controls that every panel is made of. Each shows the value that it is given, and reports what the person did.
import type { ComponentProps, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Icon, type IconName } from './icon.tsx';

/** A control's own props, over the attributes that it passes on to its element. */
export type Props<Tag extends keyof JSX.IntrinsicElements, Own> = Own & Omit<ComponentProps<Tag>, keyof Own>;

export type ButtonProps = Props<
  'button',
  {
    /** Its name and its tip, where it has an icon or a sign in place of words. */
    label?: string;
    icon?: IconName;
    /** It cannot act, but stays focusable, so that the focus is not lost when a press turns it off. */
    off?: boolean;
  }
>;

export function Button({ label, icon, off, onClick, children, ...rest }: ButtonProps): JSX.Element {
  const names = { title: label, 'aria-label': label, 'data-icon': children ? undefined : icon };
  return (
    <button type="button" {...names} aria-disabled={off} onClick={off ? undefined : onClick} {...rest}>
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

type ChipsProps<Name> = Props<'fieldset', { label: string; names: Name[]; chosen: unknown; onPick(name: Name): void }>;

/** A row of buttons, with those of `chosen`, a name or a list of names, pressed. */
export function Chips<Name extends string>(props: ChipsProps<Name>): JSX.Element {
  const { label, names, chosen, onPick, children, ...rest } = props;
  return (
    <fieldset class="chips" aria-label={label} {...rest}>
      {names.map((name) => (
        <Button aria-pressed={[chosen].flat().includes(name)} onClick={() => onPick(name)}>
          {name}
        </Button>
      ))}
      {children}
    </fieldset>
  );
}

/** Values slid with the same `gesture` are one drag, or one run of keys. */
type SliderProps = Props<'input', { onSlide(value: number, gesture: object): void }>;

export function Slider({ onSlide, ...rest }: SliderProps): JSX.Element {
  const gesture = useRef({});
  const newGesture = (): object => (gesture.current = {});
  const onInput = ({ currentTarget }: JSX.TargetedEvent<HTMLInputElement>): void =>
    onSlide(currentTarget.valueAsNumber, gesture.current);
  return <input type="range" onPointerDown={newGesture} onBlur={newGesture} onInput={onInput} {...rest} />;
}

export type Option<Value> = [text: string, value: Value];
type ChoiceProps<Value> = Props<'select', { options: Option<Value>[]; value?: Value; onChange(value: Value): void }>;

/** A value that is none of the options shows as itself. */
export function Choice<Value extends string | number>(props: ChoiceProps<Value>): JSX.Element {
  const { options, value, onChange, ...rest } = props;
  const isOther = value !== undefined && !options.some((option) => option[1] === value);
  return (
    <select value={value} onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][1])} {...rest}>
      {options.map(([text, each]) => (
        <option value={each}>{text}</option>
      ))}
      {isOther && (
        <option value={value} disabled>
          {value.toLocaleString('en')}
        </option>
      )}
    </select>
  );
}

type ToggleProps = Props<'input', { value: boolean; onChange(value: boolean): void }>;

export function Toggle({ value, onChange, ...rest }: ToggleProps): JSX.Element {
  return <input type="checkbox" checked={value} onChange={() => onChange(!value)} {...rest} />;
}

type TermsProps = Props<'dl', { entries: Record<string, string>; classOf?(term: string): string | undefined }>;

/** Terms and what goes with each: keys and their uses, or figures. */
export function Terms({ entries, classOf, ...rest }: TermsProps): JSX.Element {
  const rows = Object.entries(entries).map(([term, text]) => [
    <dt class={classOf?.(term)}>{term}</dt>,
    <dd>{text}</dd>,
  ]);
  return <dl {...rest}>{rows}</dl>;
}
