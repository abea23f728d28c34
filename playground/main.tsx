import { type JSX, render } from 'preact';
import { CameraButtons } from './camera/buttons.tsx';
import { listenForGestures } from './camera/gestures.ts';
import { Edits } from './editor/edits.ts';
import { Board } from './editor/tools/board.ts';
import { Surface } from './editor/tools/surface.tsx';
import { Gallery } from './gallery/gallery.tsx';
import { attachAim } from './input/aim.ts';
import { genericPage } from './pages/generic.tsx';
import { followAddress } from './run/address.ts';
import { directionOf, Host } from './run/host.ts';
import { Loop } from './run/loop.ts';
import { DropVeil } from './share/files.tsx';
import { pauseIfStalling } from './share/watchdog.ts';
import { Masthead } from './shell/masthead.tsx';
import { Banner, Status, Toast } from './shell/notices.tsx';
import { Side } from './shell/side.tsx';
import { Transport } from './shell/transport.tsx';
import { Stage } from './stage.ts';
import { StageContext } from './ui/hooks.ts';

const byId = <Type extends HTMLElement>(id: string): Type => document.getElementById(id) as Type;
const stage = new Stage(byId('frame'), byId('world'), byId('overlay'), directionOf(genericPage));

function mount(region: string, ...parts: JSX.Element[]): void {
  render(<StageContext value={stage}>{parts}</StageContext>, byId(region));
}

async function start(): Promise<void> {
  const host = new Host(stage);
  mount('masthead', <Masthead />);
  await followAddress(stage);
  const loop = new Loop(stage);
  const board = new Board(new Edits(stage, () => stage.emit('edit')));
  pauseIfStalling(stage);
  listenForGestures(stage);
  mount('over-picture', <Banner host={host} />, <Status />, <Surface board={board} />);
  mount('bar', <Transport loop={loop} />, <CameraButtons />);
  mount('side', <Side host={host} board={board} />);
  mount('gallery', <Gallery />);
  attachAim(stage);
  byId('main').inert = false;
  // For the browser's console and the tests: `playground.world`, `playground.view` and `playground.scene`.
  Object.assign(window, { playground: stage });
}

mount('notices', <Toast />, <DropVeil />);
addEventListener('error', (event) => stage.say(`Something went wrong. ${event.message}`));
// A component that throws while it renders again rejects a promise.
addEventListener('unhandledrejection', ({ reason }) => stage.say(`Something went wrong. ${reason}`));
start().catch((error) => {
  // Most often the browser cannot run a world, and the error says why.
  stage.say(`The playground cannot start. ${error.message}`);
  console.error(error);
});
