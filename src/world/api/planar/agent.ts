import { angleOf, cosine, sine } from '../../../math/trig.ts';
import { checkAngle } from '../../checks.ts';
import { Field } from '../../kernel/generated.ts';
import type { Agent } from '../../types.ts';
import { describe, fieldOf, Handle, OWN_VALUES, placeOf, slotOf, turnVelocity } from '../agent.ts';
import { homeToChange } from '../place.ts';
import { refuseWrites } from '../refused-writes.ts';

export class PlanarHandle extends Handle implements Agent {
  /** What an error calls one, in a minified bundle too. A field would throw once compiled to an assignment. */
  static override get name(): string {
    return 'Agent';
  }

  static override readonly writable = ['x', 'y', 'heading', ...OWN_VALUES];

  get heading(): number {
    return angleOf(fieldOf(this, Field.Hx), fieldOf(this, Field.Hy));
  }

  set heading(value: number) {
    const { population } = homeToChange(placeOf(this), this.id, 'heading');
    const { table } = population;
    const row = table.rowOf(slotOf(this));
    table.set(Field.Hx, row, cosine(checkAngle('heading', value)));
    table.set(Field.Hy, row, sine(value));
    table.set(Field.Turn, row, 0);
    turnVelocity(population, row);
  }

  toJSON(): object {
    const { x, y, heading, vx, vy } = this;
    return describe(this, { x, y, heading, vx, vy });
  }
}

refuseWrites(PlanarHandle.prototype, ['rotation'], 'an agent has a heading');
