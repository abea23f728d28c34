// Opens the scene that the page's address asks for.
import type { Scene } from 'turnwise/world';
import { CATALOGUE, type Listing } from '../pages/index.ts';
import { openRead } from '../share/gate.ts';
import { readLink } from '../share/link.ts';
import { tryScene } from '../share/read.ts';
import type { Stage } from '../stage.ts';
import { directionOf } from './host.ts';

const FIRST_PAGE = 'flock';
/** `turnwise play FILE` serves the file under this name, and opens `?scene=file`. */
const SERVED_FILE = 'scene.json';
const MOST_QUOTED = 60;

async function fetchFile(): Promise<Scene> {
  const response = await fetch(`./${SERVED_FILE}`).catch(() => undefined);
  if (response?.ok) return tryScene({ bytes: await response.arrayBuffer(), name: SERVED_FILE });
  // `turnwise play` sends what is wrong with the file.
  const reason = response?.status === 500 ? await response.text() : 'To play a file, run: turnwise play FILE';
  throw new Error(`${SERVED_FILE} could not be loaded. ${reason}`);
}

/** Always ends with a scene on the stage, and goes on opening the links that are pasted into the address bar. */
export async function followAddress(stage: Stage): Promise<void> {
  const name = new URLSearchParams(location.search).get('scene') || FIRST_PAGE;
  addEventListener('hashchange', () => openRead(stage, readLink(location.hash)));
  if (location.hash && (await openRead(stage, readLink(location.hash)))) return;
  if (name === 'file' && (await openRead(stage, fetchFile()))) return;
  if (stage.isOpen) return;
  if (name !== 'file' && !CATALOGUE.has(name)) {
    const names = [...CATALOGUE.keys()].join(', ');
    stage.say(`There is no scene called “${name.slice(0, MOST_QUOTED)}”. These exist: ${names}.`);
  }
  const known = CATALOGUE.has(name) ? name : FIRST_PAGE;
  const { scene, page } = CATALOGUE.get(known) as Listing;
  stage.open(scene, known, directionOf(page));
}
