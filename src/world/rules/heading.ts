import { cosine, sine } from '../../math/trig.ts';
import type { Encoded } from '../store/records.ts';
import type { RuleNamed } from './named.ts';

export function encodeKeep(): Encoded {
  return { kind: 'keep' };
}

export function encodeHead({ heading }: RuleNamed<'head'>): Encoded {
  return { kind: 'head', settings: { hx: cosine(heading), hy: sine(heading) } };
}
