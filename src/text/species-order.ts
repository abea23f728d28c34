import { keyErrorAt } from '../scene/errors.ts';
import type { Scene } from '../scene/index.ts';
import { pathTo } from '../scene/read.ts';
import { placesOfKeys } from './places.ts';

/**
 * Refuses a file whose species an object cannot hold in the order written. A scene is plain data, so any other record
 * of the order would be lost in its first copy, link or snapshot.
 */
export function checkSpeciesOrder(text: string, { species = {} }: Scene): void {
  const held = Object.keys(species);
  // Only whole numbers move, and they move to the front. So most files need no second reading.
  if (!/^\d+$/.test(held[0] ?? '')) return;
  const written = [...placesOfKeys(text, ['species']).keys()];
  const index = held.findIndex((name, index) => name !== written[index]);
  if (index < 0) return;
  const [name, other] = [held[index], written[index]].map((each) => JSON.stringify(each));
  throw keyErrorAt(
    pathTo('species', held[index]),
    `The species ${name} cannot come after ${other}: JavaScript puts names that are whole numbers first, from the ` +
      `lowest, and the order of species sets the agents' ids. Move it before ${other}, or put a letter in its name.`,
  );
}
