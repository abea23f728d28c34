// Leads the agents of a rule other than goTo round the walls between them and where the rule wants them.

import type { PlannedRule } from '../../plan/index.ts';
import { Field } from '../kernel/generated.ts';
import type { Population } from '../store/population.ts';
import type { Store } from '../store/store.ts';
import type { Guide } from './trips/guide.ts';
import { Traveller } from './trips/traveller.ts';

/** These rules keep no account of crowds, so solid agents always leave a little room at a corner. */
const CROWDING = 0.1;

type Detour = Record<'x' | 'y' | 'left', number>;

/** A host rule knows it as `Ways`, which says what each method does. */
export class Detours {
  readonly #store: Store;
  readonly #guide: Guide;
  readonly #population: Population;
  readonly #traveller = new Traveller();
  readonly #detour: Detour = { x: 0, y: 0, left: 0 };

  constructor(store: Store, guide: Guide, population: Population) {
    this.#store = store;
    this.#guide = guide;
    this.#population = population;
  }

  isClear(x: number, y: number, dx: number, dy: number): boolean {
    const { roadmap } = this.#guide;
    return roadmap.isOpen || roadmap.isClear(x, y, dx, dy);
  }

  toward(row: number, goalX: number, goalY: number, isNew: boolean): Detour | undefined {
    if (this.#guide.roadmap.isOpen) return undefined;
    const { table } = this.#population;
    const [traveller, detour] = [this.#traveller, this.#detour];
    traveller.id = table.getSortedWord(Field.Id, row);
    traveller.slot = table.getSortedWord(Field.Slot, row);
    traveller.x = table.getSorted(Field.X, row);
    traveller.y = table.getSorted(Field.Y, row);
    traveller.goalX = goalX;
    traveller.goalY = goalY;
    traveller.stride = table.getSorted(Field.Speed, row) * this.#store.dt;
    traveller.isAfresh = table.getSorted(Field.Glide, row) === 0;
    traveller.hasNewGoal = isNew;
    traveller.crowding = this.#population.settings.solid ? CROWDING : 0;
    this.#guide.lead(traveller);
    if (traveller.isStraight) return undefined;
    detour.x = traveller.dx + traveller.outX;
    detour.y = traveller.dy + traveller.outY;
    detour.left = traveller.left;
    return detour;
  }

  end(row: number): void {
    this.#guide.setTrip(this.#population.table.getSortedWord(Field.Slot, row), undefined);
  }

  /** Aims the sorted rows of a chase round the walls between them and their prey, as the last step left it. */
  aimChase({ state }: PlannedRule, first: number, end: number): void {
    const { table } = this.#population;
    for (let row = first; row < end; row++) {
      const hasPrey = table.getSortedWord(state.tracked.field, row) !== 0;
      const preyX = table.getSorted(state.preyX.field, row);
      const detour = hasPrey ? this.toward(row, preyX, table.getSorted(state.preyY.field, row), false) : undefined;
      if (!hasPrey) this.end(row);
      table.setSorted(state.aimX.field, row, detour ? detour.x : 0);
      table.setSorted(state.aimY.field, row, detour ? detour.y : 0);
    }
  }
}
