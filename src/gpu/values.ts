// Checks what a user gives for an agent, and turns it into the values of fields.

import { cosine, sine } from '../math/trig.ts';
import type { SpeciesPlan } from '../plan/index.ts';
import { refuse } from '../scene/errors.ts';
import { readDirection } from '../world/api/spatial/direction.ts';
import { checkTraits } from '../world/api/traits.ts';
import { checkAngle, checkFields, checkOwnTurnRate, checkSigned, checkSize } from '../world/checks.ts';
import { confine, inset, type Space } from '../world/geometry/space.ts';
import { Field } from '../world/kernel/generated.ts';
import { startSpeedOf } from '../world/store/population.ts';
import { partsOf } from './records.ts';
import { NO_LIMIT } from './shaders/struct.ts';

/** By field. */
export type Values = Map<number, number>;
type Given = Readonly<Record<string, unknown>>;

const OWN_VALUES = ['intensity', 'speed', 'turnRate', 'traits'];
const WRITABLE = { 2: ['x', 'y', 'heading', ...OWN_VALUES], 3: ['x', 'y', 'z', 'direction', ...OWN_VALUES] };

function directionOf(space: Space, { heading, direction }: Given): number[] {
  if (direction !== undefined) return partsOf(space, readDirection('direction', direction));
  if (heading === undefined) return [];
  const angle = checkAngle('heading', heading);
  return [cosine(angle), sine(angle)];
}

function readValues(space: Space, plan: SpeciesPlan, given: Given, needsPosition: boolean): Values {
  const { settings } = plan;
  const values: Values = new Map();
  for (const [axis, name] of space.axes.entries()) {
    if (given[name] === undefined && !needsPosition) continue;
    values.set(Field.X + axis, confine(inset(space[name], settings.radius), checkSigned(name, given[name])));
  }
  for (const [axis, part] of directionOf(space, given).entries()) values.set(Field.Hx + axis, part);
  const { intensity, speed, turnRate, traits } = given;
  if (intensity !== undefined) values.set(Field.Intensity, checkSigned('intensity', intensity));
  if (speed !== undefined) values.set(Field.Speed, checkSize('speed', speed));
  if (turnRate !== undefined) values.set(Field.TurnRate, Math.min(checkOwnTurnRate(plan, turnRate), NO_LIMIT));
  if (traits !== undefined) for (const write of checkTraits({ name: plan.name, plan }, traits)) values.set(...write);
  return values;
}

/** All the values that a new agent does not take from its species. */
export function readNewAgent(space: Space, plan: SpeciesPlan, agent: unknown): Values {
  checkFields('the new agent', agent, [...WRITABLE[plan.dimensions], 'startSpeed']);
  const { speed = plan.settings.speed, startSpeed } = agent as Given;
  const values = readValues(space, plan, agent as Given, true);
  const pace = startSpeed === undefined ? startSpeedOf({ plan }, speed as number) : checkSize('startSpeed', startSpeed);
  if (!values.has(Field.Hx)) values.set(Field.Hx, 1);
  for (const axis of space.axes.keys()) {
    const part = Math.fround(values.get(Field.Hx + axis) ?? 0) * Math.fround(pace);
    values.set(Field.Vx + axis, part).set(Field.DriftX + axis, part);
  }
  return values.set(Field.Pace, pace);
}

export function readChange(space: Space, plan: SpeciesPlan, change: unknown): Values {
  checkFields('the change', change, ['id', ...WRITABLE[plan.dimensions]]);
  return readValues(space, plan, change as Given, false);
}

/** Reads each entry of a list, and says in an error which one was at fault. */
export function readEach<Value>(
  name: string,
  list: unknown,
  allowed: string,
  read: (entry: unknown) => Value,
): Value[] {
  if (!Array.isArray(list) && !ArrayBuffer.isView(list)) refuse(name, list, allowed);
  return Array.from(list as ArrayLike<unknown>, (entry, index) => {
    try {
      return read(entry);
    } catch (cause) {
      throw new Error(`${name}[${index}]: ${(cause as Error).message}`, { cause });
    }
  });
}
