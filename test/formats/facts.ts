import { viewOf } from '../snapshot/support.ts';

/** What the public API shows of a world, as JSON holds it. */
export const townFacts = (world) =>
  JSON.parse(JSON.stringify(viewOf(world), (_, value) => (value === Infinity ? 'unlimited' : value)));
