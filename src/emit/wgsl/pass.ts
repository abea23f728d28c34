// The pair loop of one pass. It leaves what its rules add up in variables, which they then read.

import { type Aggregate, type Term, termsOf } from '../../formula/tree.ts';
import type { Pass, Sums } from '../../plan/index.ts';
import type { Context } from './context.ts';
import { eachCrowd, eachFound, eachNearest, eachSeen } from './loops.ts';

/** About this many terms cost as much as finding and measuring a pair. */
const TERMS_IN_PAIR = 30;
/** These take some dozens of instructions. */
const LONG_OPERATORS = ['exp', 'log', 'pow', 'sin', 'cos', 'atan2', 'rotate'];
const LONG_TERM = 20;
/** A search that widens may look at its most candidates this many times, the last at its whole range. */
const WIDENING_ROUNDS = 3;

/** The variable that holds some sums. It has a `count`, and a member for each aggregate. */
export function nameOf({ rules }: Sums): string {
  return `sums${rules[0].index}`;
}

export function totalOf(sums: Sums, aggregate: Aggregate): string {
  return `${nameOf(sums)}.total${sums.aggregates.indexOf(aggregate)}`;
}

/** The work of finding a sight's nearest few, each of which may move all the others along the list. */
export function workOfNearest(wanted: number): number {
  return WIDENING_ROUNDS * (1 + wanted / 8);
}

function workOf({ sums }: Pass): number {
  const isLong = (term: Term): boolean =>
    term.kind === 'draw' || (term.kind === 'operation' && LONG_OPERATORS.includes(term.operator));
  const terms = termsOf(sums.flatMap(({ aggregates }) => aggregates));
  return Math.max(1, terms.reduce((total, term) => total + (isLong(term) ? LONG_TERM : 1), 0) / TERMS_IN_PAIR);
}

function declare(sums: Sums): string {
  const totals = sums.aggregates.map(({ type }, index) => `total${index}: ${type === 'vector' ? 'Vector' : 'f32'}`);
  return `struct Totals${nameOf(sums)} { count: f32, hasAny: bool, sharesSpot: bool, ${totals.join(', ')} }
    var<private> ${nameOf(sums)}: Totals${nameOf(sums)};`;
}

/** Adds `other`, which `sight` sees, to some sums. A count that they read is the `counted` of a loop before. */
function accumulate(context: Context, sums: Sums, sight: string): string {
  const name = nameOf(sums);
  const scope = context.scope({ rule: sums.rules[0], params: sums.params }, () => 'counted');
  const updates = sums.aggregates.map((aggregate) => {
    const [total, value] = [totalOf(sums, aggregate), scope.lower(aggregate.operand)];
    if (aggregate.reduction === 'sum' || aggregate.reduction === 'mean') return `${total} += ${value} * weight;`;
    const extreme = aggregate.reduction === 'lowest' ? 'lesser' : 'greater';
    return `${total} = select(${value}, ${extreme}(${total}, ${value}), ${name}.hasAny);`;
  });
  const lines = [`let weight = clarityOf(${sight}, other) * other.share;`, ...scope.lines, ...updates];
  const body = [...lines, `${name}.count += weight;`, `${name}.hasAny = true;`].join('\n');
  return sums.seesOwnSpot ? body : `if (isApart(other)) { ${body} } else { ${name}.sharesSpot = true; }`;
}

/**
 * One search serves every sight of the pass. A sample of it would hold too few for the shorter ones, so then the search
 * is made again for those.
 */
function fusedLoop(context: Context, { sums }: Pass): string {
  const each = (line: (sight: string, index: number) => string): string =>
    sums.map((_, index) => line(`sight${index}`, index)).join('\n');
  const serve = (sight: string, index: number): string =>
    `if (serves${index} && isSeen(${sight}, other)) { ${accumulate(context, sums[index], sight)} }`;
  return `${each((sight, index) => `let ${sight} = ${context.sight(sums[index].sight)};`)}
    ${eachCrowd(
      'sight0',
      `var reach = sight0.range;
      while (reach > 0) {
        var search = startSearch(crowd, reach, sight0.sample);
        var shorter = 0.0;
        if (search.stride > 1u) {
          ${each((sight) => `if (${sight}.range < reach) { shorter = max(shorter, ${sight}.range); }`)}
        }
        ${each((sight, index) => `let serves${index} = ${sight}.range <= reach && ${sight}.range > shorter;`)}
        ${eachFound(each(serve))}
        reach = shorter;
      }`,
    )}`;
}

function privateLoop(context: Context, { sums: [sums], isListed, countsFirst }: Pass): string {
  const each = isListed ? eachNearest : eachSeen;
  return `let sight = ${context.sight(sums.sight)};
    ${isListed ? 'findNearest(sight, sight.nearest, ANYONE, false);' : ''}
    ${countsFirst ? `var counted = 0.0; ${each('counted += clarityOf(sight, other) * other.share;')}` : ''}
    ${each(accumulate(context, sums, 'sight'))}`;
}

/** A function of this name, and the variables that it fills. */
export function emitPass(context: Context, pass: Pass, name: string): string {
  const [{ sight }] = pass.sums;
  // Built-in rules each search their own spot, if someone shares it.
  const spotSearches = pass.sums.flatMap(({ rules, seesOwnSpot }) => (seesOwnSpot ? [] : rules)).length;
  const rounds = new Set(pass.sums.map((sums) => sums.sight.range)).size + Number(pass.countsFirst);
  const work = pass.isListed ? workOfNearest(sight.nearest) : workOf(pass) * rounds + spotSearches;
  context.searches.push({ sight, widens: pass.isListed, work });
  return `${pass.sums.map(declare).join('\n')}
    fn ${name}() { ${pass.isPrivate ? privateLoop(context, pass) : fusedLoop(context, pass)} }`;
}
