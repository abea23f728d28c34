// Tells the kernel how the solid species stand to each other.

import { areSolidTo } from '../../scene/solids.ts';
import { SpeciesRecord } from '../kernel/generated.ts';
import type { Heap } from '../kernel/heap.ts';
import type { Population } from './population.ts';

function escorts({ plan }: Population, leader: Population): boolean {
  return plan.rules.some(({ source }) => source.rule === 'escort' && source.of.includes(leader.name));
}

/** Empty if it follows none. */
function pathsOf({ plan }: Population): string {
  return plan.rules.flatMap(({ source }) => (source.rule === 'follow' ? [JSON.stringify(source.path)] : [])).join();
}

/** A number for each solid species, the same for those that follow the same paths. It is 0 if they follow none. */
export type PathParties = ReadonlyMap<Population, number>;

export function pathPartiesOf(solids: readonly Population[]): PathParties {
  const paths = solids.map(pathsOf);
  return new Map(solids.map((own, index) => [own, paths[index] ? paths.indexOf(paths[index]) + 1 : 0]));
}

/** Those that it meets on its path, itself included. There are none unless it is solid and follows one. */
export function onPathOf(own: Population, parties: PathParties): Population[] {
  const party = parties.get(own);
  if (!party) return [];
  return [...parties.keys()].filter(
    (other) => parties.get(other) === party && areSolidTo(own.settings, other.settings),
  );
}

export function writeSolids(heap: Heap, solids: readonly Population[], parties: PathParties): void {
  for (const own of solids) {
    const met = solids.filter((other) => areSolidTo(own.settings, other.settings));
    heap.write(SpeciesRecord, own.record, {
      solids: heap.list(met.map((other) => other.record)),
      solidCount: met.length,
      escorting: heap.list(met.map((other) => Number(escorts(own, other)) - Number(escorts(other, own)))),
      pathParty: parties.get(own),
    });
  }
}
