// How the editor shows a change that was refused.
import type { JSX } from 'preact';
import { TextBox, type TextBoxProps } from '../../ui/text-box.tsx';
import { type Path, samePath, startsWith } from '../data.ts';
import { type Edits, idOf, type Problem } from '../edits.ts';
import { labelOf } from '../schema.ts';

/** A field, a rule or a list of the scene that is being edited. */
export type Place = { edits: Edits; path: Path };

/** Where a message goes: to the field that it blames if that is in the same form, else to the control that was used. */
export function placeOf({ path, origin }: Problem): Path {
  const isField = typeof origin.at(-1) === 'string' && typeof path.at(-1) === 'string';
  const isNeighbour = isField && path.length === origin.length && startsWith(path, origin.slice(0, -1));
  return isNeighbour && path.length > 1 ? path : origin;
}

function hasProblem({ problem }: Edits, path: Path): boolean {
  return !!problem && (samePath(placeOf(problem), path) || samePath(problem.origin, path));
}

export function ProblemAt({ edits, path }: Place): JSX.Element | null {
  const { problem } = edits;
  if (!problem || !hasProblem(edits, path)) return null;
  const place = placeOf(problem);
  const key = String(place.at(-1));
  // Beside its own field, a message has no need of the whole path.
  const start = samePath(place, problem.path) ? problem.message.indexOf(`.${key} must be `) : -1;
  const message = start < 0 ? problem.message : labelOf(key) + problem.message.slice(start + 1 + key.length);
  return (
    <p class="edit-problem" role="alert" id={idOf(path, 'problem')}>
      {samePath(place, path) ? message : `Not applied: see “${labelOf(key)}”.`}
    </p>
  );
}

/** A text box that keeps a refused text, to be mended. */
export function FieldBox({ edits, path, text, ...rest }: Place & TextBoxProps): JSX.Element {
  const invalid = hasProblem(edits, path);
  const state = { 'aria-invalid': invalid, 'aria-describedby': idOf(path, invalid ? 'problem' : 'help') };
  const refused = edits.typedAt(path);
  const content = { text: refused ?? text, isRefused: refused !== undefined };
  return <TextBox id={idOf(path, 'field')} {...content} onCancel={() => edits.forgive()} {...state} {...rest} />;
}
