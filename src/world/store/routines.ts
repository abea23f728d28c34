// Emits the pair loops and the formulas of a scene, and writes the records through which the kernel calls them.

import type { Routine } from '../../emit/assemble.ts';
import { emitFormula } from '../../emit/formula.ts';
import { fieldOfTrait } from '../../emit/other.ts';
import { emitPairLoop, type Form } from '../../emit/pair-loop.ts';
import { Program } from '../../emit/program.ts';
import { offsetOfAggregate, offsetOfSums } from '../../emit/results.ts';
import type { Formula } from '../../formula/tree.ts';
import { type Pass, type PlannedRule, type SpeciesPlan, type Sums, vectorSumOf } from '../../plan/index.ts';
import type { AnyResolvedRule, AnyScene, ResolvedRuleOf } from '../../scene/index.ts';
import {
  FormulaRecord,
  PassRecord,
  RoutineRecord,
  RuleRecord,
  SightRecord,
  SpeciesRecord,
} from '../kernel/generated.ts';
import type { Heap } from '../kernel/heap.ts';
import { WORD_BYTES } from '../kernel/memory.ts';
import type { Population } from './population.ts';

/** Adds a function to the program, and returns the address of its Routine record. */
type Link = (routine: Routine) => number;

function writeRoutinesOf(
  heap: Heap,
  { plan, record, records, results: { offsets } }: Population,
  plans: readonly SpeciesPlan[],
  link: Link,
): void {
  const sumsOfRule = new Map<PlannedRule, Sums>();

  function writePass(pass: Pass, next: number): number {
    const { sums: all, isListed, isPrivate, countsFirst } = pass;
    const loop = (form: Form): number => link(emitPairLoop(plans, plan, pass, form));
    const result = offsets.get(pass) as number;
    const address = heap.record(PassRecord, {
      ...{
        result,
        resultBytes: offsetOfSums(pass, all.length, plan.dimensions),
        isListed,
        isPrivate,
        countsFirst,
        next,
      },
      sights: heap.list(all.map(({ sight }) => records[sight.index])),
      sightCount: all.length,
      meetsWalls: all[0].sight.occlusion,
      plainLoop: isListed ? 0 : loop('plain'),
      generalLoop: loop(isListed ? 'listed' : 'general'),
      modes: all.flatMap(({ rules }) => rules).reduce((set, { modes }) => set | modes, 0),
    });
    all.forEach((sums, index) => {
      const start = result + offsetOfSums(pass, index, plan.dimensions);
      for (const rule of sums.rules) {
        const vector = rule.needs.formula
          ? 0
          : start + offsetOfAggregate(sums, vectorSumOf(sums, rule), plan.dimensions);
        heap.write(RuleRecord, records[rule.index], { pass: address, sums: start, vector });
        sumsOfRule.set(rule, sums);
      }
    });
    return address;
  }

  function writeFormula(rule: PlannedRule, { pull, set }: Formula): number {
    return heap.record(FormulaRecord, {
      routine: link(emitFormula(plan, rule, sumsOfRule.get(rule))),
      result: offsets.get(rule),
      pulls: pull !== undefined,
      traits: heap.list(Array.from(set.keys(), (name) => plan.traits[name].field)),
      traitCount: set.size,
    });
  }

  let first = 0;
  for (const pass of plan.passes) {
    const address = writePass(pass, first);
    if (!pass.isPrivate) first = address;
  }
  heap.write(SpeciesRecord, record, { passes: first });
  for (const { index, of, traits } of plan.sights) {
    const fields = of.flatMap((species) => traits.map((trait) => fieldOfTrait(plans, species, trait)));
    heap.write(SightRecord, records[index], { traits: heap.list(fields), traitCount: traits.length });
  }
  for (const rule of plan.rules) {
    const { formula } = rule.needs;
    if (formula) heap.write(RuleRecord, records[rule.index], { settings: writeFormula(rule, formula) });
  }
}

/** In the order written, which is their order in a plan too. */
function formulasIn(rules: readonly AnyResolvedRule[]): ResolvedRuleOf<'formula'>[] {
  return rules.flatMap((rule) => ('rules' in rule ? formulasIn(rule.rules) : rule.rule === 'formula' ? rule : []));
}

/** Gives the formulas the params of a scene whose plans differ in nothing else. */
export type SetParams = (scene: AnyScene) => void;

export function writeRoutines(heap: Heap, populations: readonly Population[]): SetParams {
  const program = new Program();
  const plans = populations.map(({ plan }) => plan);
  const firstIndex = heap.functionCount;
  const params: { address: number; species: number; formula: number; name: string }[] = [];
  populations.forEach((population, species) => {
    const formulas = population.plan.rules.filter(({ needs }) => needs.formula);
    writeRoutinesOf(heap, population, plans, (routine) => {
      const constants = heap.list(routine.constants);
      for (const { rule, name, place } of routine.params)
        params.push({ address: constants + place * WORD_BYTES, species, formula: formulas.indexOf(rule), name });
      return heap.record(RoutineRecord, { index: firstIndex + program.add(routine), constants });
    });
  });
  heap.link(program.module(heap.isShared));
  return (scene) => {
    const formulas = Object.values(scene.species).map(({ steer }) => formulasIn(steer));
    for (const { address, species, formula, name } of params) {
      heap.floats[address / WORD_BYTES] = formulas[species][formula].params?.[name] as number;
    }
  };
}
