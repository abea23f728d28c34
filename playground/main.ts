import { mountCamera } from './camera/index.ts';
import { byId, create, showMessage } from './dom.ts';
import { mountTheme } from './draw/theme.ts';
import { mountEditor } from './editor/index.ts';
import { mountGallery } from './gallery/index.ts';
import { mountAim } from './input/aim.ts';
import { mountInspector } from './inspector/index.ts';
import { INSPECT_TOOL } from './inspector/pick.ts';
import { genericPage } from './pages/generic.ts';
import { OWN_PAGES } from './pages/index.ts';
import { mountPlots } from './plots/index.ts';
import { followAddress } from './run/address.ts';
import { directionOf, Host } from './run/host.ts';
import { Loop } from './run/loop.ts';
import { mountShare } from './share/index.ts';
import { mountTabs } from './shell/tabs.ts';
import { mountTransport } from './shell/transport.ts';
import { Stage } from './stage.ts';

function mountHeader(stage: Stage): void {
  for (const [name, { label }] of OWN_PAGES) byId('scenes').append(create('a', { href: `?scene=${name}` }, label));
  // A button and not a link, since the address's fragment may hold a scene.
  byId('to-gallery').addEventListener('click', () => {
    byId('gallery-section').scrollIntoView();
    byId('gallery-section').focus({ preventScroll: true });
  });
  mountTheme(byId('theme'), () => stage.emit('theme'));
}

function mountPanels(stage: Stage): void {
  const show = mountTabs(byId('tabs'), (panel) => (stage.tool = panel === 'why-panel' ? INSPECT_TOOL : 'play'));
  stage.on('tool', () => stage.tool === INSPECT_TOOL && show('why-panel'));
  stage.on('frame', () => byId('why-tab').classList.toggle('has-news', stage.selected !== undefined));
  mountCamera(byId('camera'), stage);
  mountInspector(byId('why-panel'), stage);
  mountEditor(byId('edit-panel'), stage);
  mountPlots(byId('measures-panel'), stage);
  mountShare(byId('share-panel'), stage);
  mountGallery(byId('gallery'), stage);
}

async function start(): Promise<void> {
  const stage = new Stage(byId('frame'), byId<HTMLCanvasElement>('world'), directionOf(genericPage));
  const host = new Host(stage);
  mountHeader(stage);
  await followAddress(stage, host);
  mountTransport(stage, new Loop(stage, host));
  mountPanels(stage);
  mountAim(stage, () => !host.page?.usesArrows);
  byId('main').inert = false;
  // For the browser's console and the tests: `playground.world`, `playground.view` and `playground.scene`.
  Object.assign(window, { playground: stage });
}

byId('dismiss').addEventListener('click', () => showMessage());
addEventListener('error', (event) => showMessage(`Something went wrong. ${event.message}`));
start().catch((error) => {
  // Most often the browser cannot run a world, and the error says why.
  showMessage(`The playground cannot start. ${error.message}`);
  console.error(error);
});
