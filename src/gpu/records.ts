// The values of the records that the shaders read.

import { sine } from '../math/trig.ts';
import type { AnyScene } from '../scene/index.ts';
import { inset, type Position, type Space } from '../world/geometry/space.ts';
import { Field } from '../world/kernel/generated.ts';
import { startSpeedOf } from '../world/store/population.ts';
import { motionSettings, worldSettings } from '../world/store/settings.ts';
import { type Demand, gridOf } from './grid.ts';
import { placeOf } from './layout.ts';
import type { Population } from './population.ts';
import type { SPECIES, WORLD } from './shaders/records.ts';
import type { ValuesOf } from './shaders/struct.ts';

const EXPONENT_BITS = 0x7f80_0000;

export function partsOf({ axes }: Space, point: Position | undefined): number[] {
  return axes.map((axis) => point?.[axis] ?? 0);
}

export function worldRecord(scene: AnyScene, space: Space): ValuesOf<typeof WORLD> {
  const axes = space.axes.map((axis) => space[axis]);
  return {
    ...worldSettings(scene),
    size: axes.map(({ size }) => size),
    period: axes.map(({ period }) => period),
    inversePeriod: axes.map(({ period }) => period && 1 / period),
    up: partsOf(space, scene.up),
    speciesCount: Object.keys(scene.species).length,
    exponentBits: EXPONENT_BITS,
  };
}

/** `searches` are those of the whole scene. */
export function speciesRecord(
  { region, count, mayRepel }: Population,
  firstSlot: number,
  searches: readonly Demand[],
  space: Space,
  dt: number,
): ValuesOf<typeof SPECIES> {
  const { plan, columns, capacity, firstRow, firstWord, firstCell, mostCells } = region;
  const { settings } = plan;
  const bounds = space.axes.map((axis) => inset(space[axis], settings.radius));
  const seenBy = searches.filter(({ sight }) => sight.of.includes(plan.name));
  return {
    ...{ firstRow, count, firstSlot, firstWord, capacity, firstCell, mayRepel: Number(mayRepel) },
    ...gridOf(space, settings, count, seenBy, mostCells),
    ...motionSettings(settings, dt),
    columnCount: columns.length,
    endOfState: placeOf(region, Field.Id) + 1 + plan.columns.length - Field.FirstState,
    turnColumn: placeOf(region, space.isSpatial ? Field.TurnX : Field.Turn),
    paceColumn: placeOf(region, Field.Pace),
    driftColumn: placeOf(region, Field.DriftX),
    intensityColumn: placeOf(region, Field.Intensity),
    speedColumn: placeOf(region, Field.Speed),
    turnRateColumn: placeOf(region, Field.TurnRate),
    least: bounds.map(({ least }) => least),
    most: bounds.map(({ most }) => most),
    start: partsOf(space, settings.start),
    startRadius: settings.start?.radius ?? -1,
    startSpeed: startSpeedOf(region, settings.speed),
    steepest: sine(settings.maxPitch ?? Math.PI / 2),
  };
}
