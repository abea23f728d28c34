// Reads a scene for the GPU, and refuses by name what does not run there.

import { RULES } from '../emit/wgsl/rules.ts';
import { emitSteering, type Steering } from '../emit/wgsl/steer.ts';
import { type PlannedRule, planScene, type SpeciesPlan } from '../plan/index.ts';
import { errorAt, mustBe, refuseAt, show } from '../scene/errors.ts';
import { countUpTo } from '../scene/fields.ts';
import { freeze } from '../scene/freeze.ts';
import { type AnyScene, resolveSceneIn, type SceneFormat } from '../scene/index.ts';
import { pathTo } from '../scene/read.ts';
import { MAX_GPU_AGENTS, MAX_GPU_NEAREST, MAX_GPU_NUMBERS, MAX_GPU_RULES } from './limits.ts';

export interface PlannedScene {
  readonly scene: AnyScene;
  readonly plans: readonly SpeciesPlan[];
  readonly steerings: readonly Steering[];
}

function refuseOnGpu(path: string, what: string): never {
  const place = path === what ? '' : `, as at ${path}`;
  throw errorAt(path, `The GPU does not run ${what}${place}. Leave that out, or run the scene on the CPU.`);
}

function checkAmount(species: string, what: string, amount: number, most: number): void {
  const path = pathTo('species', species);
  if (amount > most)
    throw errorAt(`${path}.steer`, mustBe(`The number of ${what} in ${path}`, amount, `at most ${most} on the GPU`));
}

function checkRule({ source, needs, path: place, sight, parts }: PlannedRule, root: string): void {
  const path = `${root}.${place}`;
  if (!Object.hasOwn(RULES, needs.kind)) refuseOnGpu(path, `the rule ${show(source.rule)}`);
  if (sight?.memory) refuseOnGpu(path, 'a rule with a memory');
  if (sight && sight.nearest > MAX_GPU_NEAREST)
    refuseAt(`${path}.nearest`, sight.nearest, `at most ${MAX_GPU_NEAREST} on the GPU`);
  for (const part of parts) checkRule(part, root);
}

function checkSpecies({ name, settings, steer, rules }: SpeciesPlan): void {
  const path = pathTo('species', name);
  if (settings.solid) refuseOnGpu(`${path}.solid`, 'solid agents');
  for (const rule of steer.parts) checkRule(rule, path);
  const withMode = settings.agents.findIndex(({ mode }) => mode);
  if (withMode >= 0) refuseOnGpu(`${path}.agents[${withMode}].mode`, 'modes');
  // The parts of a shorthand share its path, and the sum of them all has none.
  const written = new Set(rules.map((rule) => rule.path)).size - 1;
  checkAmount(name, 'rules', written, MAX_GPU_RULES);
}

function steeringOf(plans: readonly SpeciesPlan[], plan: SpeciesPlan): Steering {
  const steering = emitSteering(plans, plan);
  checkAmount(plan.name, 'numbers, params and species that the rules read', steering.numbers.length, MAX_GPU_NUMBERS);
  return steering;
}

export function planForGpu(input: unknown, format: SceneFormat): PlannedScene {
  const fields = { ...format.fields, species: { ...format.fields.species, count: countUpTo(MAX_GPU_AGENTS) } };
  const scene = freeze(resolveSceneIn(input, { ...format, fields, mostAgents: MAX_GPU_AGENTS }));
  if (scene.tiles) refuseOnGpu('tiles', 'tiles');
  if (scene.obstacles.length > 0) refuseOnGpu('obstacles', 'obstacles');
  const plans = planScene(scene, format);
  for (const plan of plans) checkSpecies(plan);
  return { scene, plans, steerings: plans.map((plan) => steeringOf(plans, plan)) };
}
