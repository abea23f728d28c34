// Opens the scene that the page's address asks for.
import type { Scene } from 'turnwise/world';
import { PAGES } from '../pages/index.ts';
import type { Page } from '../pages/page.ts';
import { showRefusal } from '../share/gate.ts';
import { readLink } from '../share/link.ts';
import { readScene } from '../share/read.ts';
import type { Stage } from '../stage.ts';
import type { Host } from './host.ts';

const FIRST_PAGE = 'flock';
/** `turnwise play FILE` serves the file under this name, and opens `?scene=file`. */
const SERVED_FILE = 'scene.json';
const MOST_QUOTED = 60;

async function fetchFile(): Promise<Scene> {
  const response = await fetch(`./${SERVED_FILE}`).catch(() => undefined);
  if (response?.ok) return readScene(await response.arrayBuffer(), SERVED_FILE);
  // `turnwise play` sends what is wrong with the file.
  const reason = response?.status === 500 ? await response.text() : 'To play a file, run: turnwise play FILE';
  throw new Error(`${SERVED_FILE} could not be loaded. ${reason}`);
}

/** Whether a scene was opened. If one was refused, the person is told why. */
async function openRead(stage: Stage, reading: Promise<Scene | undefined>): Promise<boolean> {
  const { hash } = location;
  try {
    const scene = await reading;
    if (!scene || (hash !== location.hash && stage.isOpen)) return false;
    stage.open(scene);
    stage.say('');
    return true;
  } catch (error) {
    showRefusal(stage, error as Error, (scene) => stage.open(scene));
    return false;
  }
}

/** Always ends with a scene on the stage, and goes on opening the links that are pasted into the address bar. */
export async function followAddress(stage: Stage, host: Host): Promise<void> {
  const name = new URLSearchParams(location.search).get('scene') || FIRST_PAGE;
  addEventListener('hashchange', () => openRead(stage, readLink(location.hash)));
  if (location.hash && (await openRead(stage, readLink(location.hash)))) return;
  if (name === 'file' && (await openRead(stage, fetchFile()))) return;
  if (stage.isOpen) return;
  if (name !== 'file' && !PAGES.has(name)) {
    stage.say(
      `There is no scene called “${name.slice(0, MOST_QUOTED)}”. These exist: ${[...PAGES.keys()].join(', ')}.`,
    );
  }
  const known = PAGES.has(name) ? name : FIRST_PAGE;
  host.open(known, PAGES.get(known) as Page);
}
