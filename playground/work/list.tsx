// The ways back to saved work.
import type { JSX } from 'preact';
import { labelOf } from '../editor/schema.ts';
import { CATALOGUE } from '../pages/index.ts';
import { Button } from '../ui/controls.tsx';
import { useOn, useRefresh, useStage } from '../ui/hooks.ts';
import type { Navigation } from './navigation.ts';
import type { Work } from './saved.ts';
import './work.css';

const titleOf = ({ name }: Work): string => (CATALOGUE.has(name) ? labelOf(name) : name);
const timeOf = ({ time }: Work): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** From a scene as it opened to the latest edits, or from an edited scene to its original. */
export function WorkSwitch({ navigation }: { navigation: Navigation }): JSX.Element | undefined {
  useOn('work', useRefresh());
  const { original, earlier } = navigation;
  if (original) {
    return (
      <a id="work-switch" class="muted" href={`?scene=${original}`} title="Back returns to the edits">
        Open the original
      </a>
    );
  }
  return (
    earlier && (
      <Button
        id="work-switch"
        title={`${titleOf(earlier)}, ${timeOf(earlier)}`}
        onClick={() => navigation.restore(earlier)}
      >
        Restore my edits<span class="muted"> to {titleOf(earlier)}</span>
      </Button>
    )
  );
}

export function WorkList({ navigation }: { navigation: Navigation }): JSX.Element | undefined {
  const stage = useStage();
  const { saved } = navigation;
  useOn('work', useRefresh());
  function open(work: Work): void {
    stage.frame.focus({ preventScroll: true });
    scrollTo({ top: 0 });
    void navigation.restore(work);
  }
  function forget(work: Work): void {
    saved.remove(work.id);
    stage.say(`Your edits to ${titleOf(work)} from ${timeOf(work)} are deleted.`, {
      label: 'Undo',
      isUndo: true,
      act: () => saved.put(work),
    });
  }
  const works = saved.all;
  if (works.length === 0) return undefined;
  return (
    <>
      <h3 class="caption">Your edits, kept in this browser</h3>
      <ul id="work-list" aria-label="Your edits">
        {works.map((work) => (
          <li key={work.id} class="boxed row" aria-current={work.id === navigation.currentId}>
            <Button class="bare" onClick={() => open(work)}>
              <strong>{titleOf(work)}</strong>
              <span class="caption">{timeOf(work)}</span>
            </Button>
            {work.id !== navigation.currentId && (
              <Button icon="close" label={`Delete the edits to ${titleOf(work)}`} onClick={() => forget(work)} />
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
