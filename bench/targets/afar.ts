import { attract, chase, createWorld, type Rule, type World } from 'turnwise/world';
import { printRatio } from '../report.ts';
import { format } from '../suite.ts';
import { fresh, ratio, type Side } from '../timing.ts';

const SIZE = 10_000;
const HUNTERS = { x: 2000, y: 2000, radius: 700 };
const FAR_PREY = { x: 6000, y: 5000, radius: 700 };
const STEPS = 10;
const MOST_COST = 3;
const EDGES = ['open', 'wall', 'wrap'] as const;
const RULES: Record<string, Rule<'prey'>> = {
  chase: chase('prey'),
  "pick: 'nearest'": attract('prey', { pick: 'nearest' }),
  'nearest: 7': attract('prey', { nearest: 7 }),
};

function hunt(count: number, edges: (typeof EDGES)[number], rule: Rule<'prey'>, start: typeof HUNTERS): Side {
  const species = { hunter: { count, start: HUNTERS, steer: [rule] }, prey: { count, start } };
  return fresh((): World => createWorld({ width: SIZE, height: SIZE, edges, species }), STEPS);
}

export function afar(count: number, rounds: number): void {
  for (const [name, rule] of Object.entries(RULES)) {
    for (const edges of EDGES) {
      const cost = ratio(hunt(count, edges, rule, FAR_PREY), hunt(count, edges, rule, HUNTERS), rounds);
      const label = `${name}, ${format(count)} after as many from afar over mixed, with ${edges} edges`;
      printRatio(label, cost, 'at most', MOST_COST);
    }
  }
}
