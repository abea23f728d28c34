import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Button, Slider } from '../../ui/controls.tsx';
import { sizeOf } from '../changes.ts';
import { labelOf, type Quantity, quantityOf } from '../schema.ts';
import { changeTo, commitValue, type Field, givenValue, usualValue } from './field.ts';
import {
  fromShown,
  fromText,
  NOT_DEGREES,
  positionOf,
  SLIDER_STEPS,
  type Span,
  spanOf,
  toShown,
  toText,
  valueAt,
} from './numbers.ts';
import { FieldBox } from './problem.tsx';

/** A slider in use keeps its span and its position, which the rounded value would not give back. */
type Grip = { span: Span; position: number; shown: number };

/** An exact box, a slider and, where the field allows it, a switch for an infinite value. */
export function NumberField(field: Field): JSX.Element {
  const { edits, path, name, schema } = field;
  const grip = useRef<Grip>();
  const lastFinite = useRef<unknown>();
  /** A run of up and down keys is one undo step. */
  const keyRun = useRef({});
  const quantity = quantityOf(schema) as Quantity;
  const label = labelOf(name);
  const given = givenValue(field);
  const shown = toShown(given ?? usualValue(field), quantity);
  const shownText = toText(shown, quantity);
  const held = toText(grip.current?.shown, quantity) === shownText ? grip.current : undefined;
  const span = held?.span ?? spanOf(name, schema, quantity, sizeOf(edits.scene), shown);
  const unit = Number.isFinite(shown) ? quantity.unit : undefined;
  if (shown !== Infinity) lastFinite.current = given;

  const slideTo = (value: number, gesture: object): void =>
    edits.drag(path, changeTo(field, fromShown(value, quantity)), gesture);
  const onStep = (direction: number): void => {
    const now = toShown(givenValue(field) ?? usualValue(field), quantity) ?? 0;
    const grain = quantity.whole || !span ? 1 : Math.min(1, 10 ** Math.floor(Math.log10((span.high - span.low) / 50)));
    if (Number.isFinite(now)) slideTo(Number(toText(now + direction * grain, quantity)), keyRun.current);
  };
  const onCommit = (text: string): void => {
    const value = fromText(text, quantity);
    if (value === NOT_DEGREES) edits.refuse(path, `${label} must be a number of degrees; got “${text}”.`, text);
    else commitValue(field, value, text);
  };
  const exact = (
    <span class="edit-exact" data-unit={unit}>
      <FieldBox
        edits={edits}
        path={path}
        text={given === undefined ? '' : shownText}
        placeholder={shownText || 'not set'}
        // A phone's number pad has no minus sign.
        inputMode={quantity.minimum < 0 ? 'text' : 'decimal'}
        onCommit={onCommit}
        onStep={onStep}
        onFocus={() => (keyRun.current = {})}
      />
    </span>
  );
  if (!span) return exact;

  const onSlide = (position: number, gesture: object): void => {
    grip.current = { span, position, shown: valueAt(position, span, quantity) };
    slideTo(grip.current.shown, gesture);
  };
  const limit = (): unknown => lastFinite.current ?? fromShown(valueAt(SLIDER_STEPS / 2, span, quantity), quantity);
  const toggle = (): void => commitValue(field, shown === Infinity ? limit() : quantity.infinite);
  return (
    <>
      {exact}
      <span class="edit-slider row">
        <Slider
          max={SLIDER_STEPS}
          value={held?.position ?? positionOf(shown, span)}
          aria-label={`${label} slider`}
          aria-valuetext={shown === undefined ? 'not set' : shownText + (unit ?? '')}
          onSlide={onSlide}
          onPointerUp={() => edits.flush()}
        />
        {quantity.infinite && (
          <Button
            icon="unlimited"
            label={`${label} ${quantity.infinite}`}
            aria-pressed={shown === Infinity}
            onClick={toggle}
          />
        )}
      </span>
    </>
  );
}
