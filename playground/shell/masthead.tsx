import type { JSX } from 'preact';
import { labelOf } from '../editor/schema.ts';
import logo from '../favicon.svg';
import { OWN_PAGES } from '../pages/index.ts';
import { Button } from '../ui/controls.tsx';
import { useReading, useStage } from '../ui/hooks.ts';
import { WorkSwitch } from '../work/list.tsx';
import type { Navigation } from '../work/navigation.ts';
import { ThemeSwitch } from './theme-switch.tsx';

/** For a button and not a link, since the address's fragment may hold a scene. */
function goToGallery(): void {
  const gallery = document.getElementById('gallery');
  gallery?.scrollIntoView();
  gallery?.focus({ preventScroll: true });
}

export function Masthead({ navigation }: { navigation: Navigation }): JSX.Element {
  const stage = useStage();
  const current = useReading(() => stage.name);
  return (
    <>
      <a class="brand row" href="./" aria-label="Turnwise">
        <img src={logo} alt="" width="28" height="28" />
        <span>Turnwise</span>
      </a>
      <nav id="scenes" class="row" aria-label="Scenes">
        {[...OWN_PAGES.keys()].map((name) => (
          <a href={`?scene=${name}`} aria-current={name === current ? 'page' : undefined}>
            {labelOf(name)}
          </a>
        ))}
      </nav>
      <Button id="to-gallery" class="row" icon="gallery" onClick={goToGallery}>
        Gallery
      </Button>
      <div id="corner" class="row">
        <WorkSwitch navigation={navigation} />
        <ThemeSwitch />
      </div>
    </>
  );
}
