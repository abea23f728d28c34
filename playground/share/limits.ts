// Refuses a valid scene that would freeze the tab.
import type { Scene } from 'turnwise/world';
import { type Cost, costsOf } from './cost.ts';
import type { Path } from './survey.ts';

const MOST_SECONDS = 1;
const MOST_BYTES = 2 ** 29;
/** The page shows a row of controls for each. */
const MOST_SPECIES = 100;
const MOST_RULES = 2000;
const FRAME_SECONDS = 1 / 60;
/** What a step costs with no agents at all. */
const EMPTY_STEP_SECONDS = 1e-4;

function fieldName(path: Path): string {
  const step = (key: string | number): string =>
    typeof key === 'string' && /^[A-Za-z_$][\w$]*$/.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
  return path.map(step).join('').slice(1);
}

/** As with the library's errors, `path` leads to the field. */
function refuse(path: Path, problem: string): never {
  throw Object.assign(new Error(`This scene is too heavy to play here. ${fieldName(path)}: ${problem}`), { path });
}

const total = (costs: Cost[], kind: Cost['kind']): number =>
  costs.reduce((sum, cost) => sum + (cost.kind === kind ? cost.amount : 0), 0);

const about = (amount: number): string => Number(amount.toPrecision(2)).toLocaleString('en');

function blame(costs: Cost[], kind: Cost['kind'], outcome: string): never {
  const worst = costs.filter((cost) => cost.kind === kind).reduce((a, b) => (b.amount > a.amount ? b : a));
  refuse(worst.path, `with ${worst.cause}, ${outcome}. ${worst.remedy}`);
}

/**
 * Throws, naming the costliest field, if building the scene or playing one frame would take more than about a second.
 * It builds nothing, and leaves a scene that is not valid for `createWorld` to refuse.
 */
export function checkPlayable(scene: Scene): void {
  const species = Object.keys(scene?.species ?? {}).length;
  if (species > MOST_SPECIES) refuse(['species'], `there are ${species}, and the most is ${MOST_SPECIES}.`);
  const { costs, rules } = costsOf(scene);
  if (rules > MOST_RULES) refuse(['species'], `there are ${rules} rules in all, and the most is ${MOST_RULES}.`);
  const limit = `and the most is ${MOST_SECONDS} s`;
  const [build, step, bytes] = [total(costs, 'build'), total(costs, 'step'), total(costs, 'bytes')];
  if (build > MOST_SECONDS) blame(costs, 'build', `starting would take about ${about(build)} s, ${limit}`);
  if (step > MOST_SECONDS) blame(costs, 'step', `a step would take about ${about(step)} s, ${limit}`);
  const draw = total(costs, 'draw');
  if (draw > MOST_SECONDS) blame(costs, 'draw', `drawing could take about ${about(draw)} s, ${limit}`);
  if (bytes > MOST_BYTES) {
    blame(
      costs,
      'bytes',
      `it would need about ${about(bytes / 2 ** 20)} MB, and the most is ${MOST_BYTES / 2 ** 20} MB`,
    );
  }
  const dt = typeof scene?.dt === 'number' && scene.dt > 0 ? scene.dt : FRAME_SECONDS;
  const frame = ((step + EMPTY_STEP_SECONDS) * FRAME_SECONDS) / dt;
  if (frame > MOST_SECONDS) {
    refuse(['dt'], `at ${dt}, the steps of one frame would take about ${about(frame)} s, ${limit}. Raise it.`);
  }
}
