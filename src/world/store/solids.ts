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

/** Those that it meets on its path, itself included. There are none unless it is solid and follows one. */
export function onPathOf(own: Population, solids: readonly Population[]): Population[] {
  const paths = pathsOf(own);
  return solids.filter((other) => paths && areSolidTo(own.settings, other.settings) && pathsOf(other) === paths);
}

export function writeSolids(heap: Heap, solids: readonly Population[]): void {
  const paths = solids.map(pathsOf);
  for (const [index, own] of solids.entries()) {
    const met = solids.filter((other) => areSolidTo(own.settings, other.settings));
    heap.write(SpeciesRecord, own.record, {
      solids: heap.list(met.map((other) => other.record)),
      solidCount: met.length,
      escorting: heap.list(met.map((other) => Number(escorts(own, other)) - Number(escorts(other, own)))),
      pathParty: paths[index] ? paths.indexOf(paths[index]) + 1 : 0,
    });
  }
}
