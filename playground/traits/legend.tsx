import type { JSX } from 'preact';
import type { Stage } from '../stage.ts';
import { useOn, useRefresh, useStage } from '../ui/hooks.ts';
import { shortNumber } from '../ui/round.ts';
import { fitScale, forgetScales, type Scale } from './scales.ts';
import './traits.css';

/** More would hide the picture. */
const MOST_SHOWN = 4;

function scalesOn({ look }: Stage): [string, Scale][] {
  return Object.entries(look.species ?? {}).flatMap(([species, style]) =>
    style?.colorBy ? [[species, style.colorBy as Scale]] : [],
  );
}

/** Says what the colours of traits mean, and keeps their scales fitted to the values. */
export function Legend(): JSX.Element {
  const stage = useStage();
  useOn('world', useRefresh());
  useOn('close', forgetScales);
  useOn('readout', () => {
    const changes = scalesOn(stage).map(([species, scale]) => fitScale(stage.world, species, scale));
    if (changes.includes(true)) stage.emit('look');
  });
  const scales = scalesOn(stage).slice(0, MOST_SHOWN);
  return (
    <ul id="legend" aria-label="Colours" hidden={scales.length === 0}>
      {scales.map(([species, { trait, values, colors }]) => (
        <li class="row">
          <span class="trait-name">{`${species}: ${trait}`}</span>
          {shortNumber(values[0])}
          <span class="trait-ramp" style={{ background: `linear-gradient(to right, ${colors.join()})` }} />
          {shortNumber(values[1])}
        </li>
      ))}
    </ul>
  );
}
