import { refuse } from '../../scene/errors.ts';
import { checkMode, checkOwnTurnRate, checkSigned, checkSize } from '../checks.ts';
import { type Position, positionOf } from '../geometry/space.ts';
import { Field } from '../kernel/generated.ts';
import { setPosition } from '../store/glide.ts';
import { isStepped, setDrift, startSpeedOf } from '../store/population.ts';
import type { Agent, AgentOptions } from '../types.ts';
import { checkQuarry, type Handle, OWN_VALUES, slotOf } from './agent.ts';
import type { Dimension } from './dimension.ts';
import { isVector, readPosition } from './objects.ts';
import type { Home } from './place.ts';
import { checkTraits, writeTraits } from './traits.ts';

type Options = AgentOptions & Position;

const BEYOND_A_POINT = [...OWN_VALUES, 'startSpeed', 'direction'];

function optional<Value>(
  check: (field: string, value: unknown) => Value,
  field: string,
  value: unknown,
): Value | undefined {
  return value === undefined ? undefined : check(field, value);
}

/** Checks everything and finds all the memory before it adds anything. */
export function addAgent(dimension: Dimension, home: Home, asked: Options): Handle {
  // Anything that also has an agent's options is no mere point, and must not lose them unseen.
  const isPoint = isVector(asked) && BEYOND_A_POINT.every((name) => !(name in asked));
  const { engine, population } = home;
  const { space, ownFields } = engine.store;
  const options: Options = isPoint ? positionOf(space, asked.x, asked.y, asked.z as number) : asked;
  const facing = dimension.checkNewAgent(options);
  const [x, y] = [checkSigned('x', options.x), checkSigned('y', options.y)];
  const spot = engine.ground.place(population, x, y, space.isSpatial ? checkSigned('z', options.z) : 0);
  const startSpeed = optional(checkSize, 'startSpeed', options.startSpeed);
  const own = {
    intensity: optional(checkSigned, 'intensity', options.intensity),
    speed: optional(checkSize, 'speed', options.speed),
    turnRate: optional((_, value) => checkOwnTurnRate(population, value), 'turnRate', options.turnRate),
    target: options.target === undefined ? undefined : readPosition(space, 'target', options.target),
    mode: optional(checkMode, 'mode', options.mode),
  };
  const quarry = optional((_, value) => checkQuarry(home, value), 'targetAgent', options.targetAgent);
  if (quarry && own.target) refuse('targetAgent', quarry, 'left out when target is given');
  const traits = options.traits === undefined ? [] : checkTraits(population, options.traits);
  const given = (Object.keys(own) as (keyof typeof own)[]).filter((name) => own[name] !== undefined);

  for (const name of given) engine.store.provide(population, ownFields[name]);
  const agent = dimension.createHandle(home, engine.store.nextId, engine.store.append(population));
  dimension.face(agent, facing);
  for (const name of given) Object.assign(agent, { [name]: own[name] });
  if (quarry) agent.targetAgent = quarry as Handle & Agent;
  writeTraits(population, slotOf(agent), traits);

  const { table } = population;
  const row = table.count - 1;
  // No step would take the velocity away again from one that stands still.
  const pace = isStepped(population) ? Math.fround(startSpeed ?? startSpeedOf(population, agent.speed)) : 0;
  setPosition(table, row, spot);
  table.set(Field.Vx, row, table.get(Field.Hx, row) * pace);
  table.set(Field.Vy, row, table.get(Field.Hy, row) * pace);
  if (space.isSpatial) table.set(Field.Vz, row, table.get(Field.Hz, row) * pace);
  if (table.has(Field.Pace)) table.set(Field.Pace, row, pace);
  setDrift(population, row, table.get(Field.Vx, row), table.get(Field.Vy, row), table.get(Field.Vz, row));
  return agent;
}
