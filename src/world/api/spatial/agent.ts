import { ONLY_2D } from '../../../scene/lacks.ts';
import type { Point } from '../../../steer/spatial/types.ts';
import { ZERO } from '../../../steer/spatial/vector.ts';
import { Field } from '../../kernel/generated.ts';
import { describe, fieldOf, Handle, moveAlong, OWN_VALUES, placeOf, slotOf, turnVelocity } from '../agent.ts';
import { homeToChange } from '../place.ts';
import { OF_SPECIES, READ_ONLY, refuseWrites } from '../refused-writes.ts';
import { readDirection, setVector } from './direction.ts';

/** The three values that start with the field `first`. */
export function vectorOf(agent: Handle, first: number): Point {
  return { x: fieldOf(agent, first), y: fieldOf(agent, first + 1), z: fieldOf(agent, first + 2) };
}

export class SpatialHandle extends Handle {
  /** What an error calls one, in a minified bundle too. A field would throw once compiled to an assignment. */
  static override get name(): string {
    return 'Agent';
  }

  static override readonly writable = ['x', 'y', 'z', 'direction', ...OWN_VALUES];

  get z(): number {
    return fieldOf(this, Field.Z);
  }

  set z(value: number) {
    moveAlong(this, 'z', value);
  }

  get direction(): Readonly<Point> {
    return Object.freeze(vectorOf(this, Field.Hx));
  }

  set direction(value: Readonly<Point>) {
    const { population } = homeToChange(placeOf(this), this.id, 'direction');
    const direction = readDirection('direction', value);
    const { table } = population;
    const row = table.rowOf(slotOf(this));
    setVector(table, Field.Hx, row, direction);
    setVector(table, Field.TurnX, row, ZERO);
    turnVelocity(population, row);
  }

  get vz(): number {
    return fieldOf(this, Field.Vz);
  }

  toJSON(): object {
    const { x, y, z, direction, vx, vy, vz } = this;
    return describe(this, { x, y, z, direction, vx, vy, vz });
  }
}

refuseWrites(SpatialHandle.prototype, ['vz'], READ_ONLY);
refuseWrites(SpatialHandle.prototype, ['heading', 'rotation'], `it is ${ONLY_2D} A 3D agent has a direction`);
refuseWrites(SpatialHandle.prototype, ['maxPitch', 'bank'], OF_SPECIES);
refuseWrites(SpatialHandle.prototype, ['position'], 'an agent has x, y and z instead');
refuseWrites(SpatialHandle.prototype, ['quaternion'], 'an agent has a direction instead');
