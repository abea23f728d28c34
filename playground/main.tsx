import { type JSX, render } from 'preact';
import { CameraButtons } from './camera/buttons.tsx';
import { listenForGestures } from './camera/gestures.ts';
import { Edits } from './editor/edits.ts';
import { FormulaDraftsContext } from './editor/formula/context.ts';
import { FormulaDrafts } from './editor/formula/drafts.ts';
import { Draft } from './editor/json/draft.ts';
import { Board } from './editor/tools/board.ts';
import { connectTools } from './editor/tools/connect.ts';
import { Gallery } from './gallery/gallery.tsx';
import { attachAim } from './input/aim.ts';
import { watchClicks } from './input/clicks.ts';
import { routeKeys } from './input/keys.ts';
import { genericPage } from './pages/generic.tsx';
import { directionOf, Host } from './run/host.ts';
import { Loop } from './run/loop.ts';
import { DropVeil } from './share/files.tsx';
import { pauseIfStalling } from './share/watchdog.ts';
import { Masthead } from './shell/masthead.tsx';
import { Banner, Status, Toast } from './shell/notices.tsx';
import { Side } from './shell/side.tsx';
import { Transport } from './shell/transport.tsx';
import { Stage } from './stage.ts';
import { Legend } from './traits/legend.tsx';
import { StageContext } from './ui/hooks.ts';
import { WorkList } from './work/list.tsx';
import { Navigation } from './work/navigation.ts';

const byId = <Type extends HTMLElement>(id: string): Type => document.getElementById(id) as Type;
const stage = new Stage(
  byId('frame'),
  byId('world'),
  byId('overlay'),
  directionOf(genericPage),
  () => import('./spatial/index.ts'),
);

function mount(region: string, ...parts: JSX.Element[]): void {
  render(<StageContext value={stage}>{parts}</StageContext>, byId(region));
}

async function start(): Promise<void> {
  const host = new Host(stage);
  const edits = new Edits(stage, () => stage.emit('edit'));
  const draft = new Draft(edits);
  const navigation = new Navigation(stage, draft);
  mount('masthead', <Masthead navigation={navigation} />);
  await navigation.followAddress();
  const loop = new Loop(stage);
  const board = new Board(edits);
  pauseIfStalling(stage);
  watchClicks();
  routeKeys(stage);
  listenForGestures(stage);
  connectTools(board);
  attachAim(stage, () => !board.tool && !stage.isArcade && !(stage.gpu && stage.isSpatial));
  mount('over-picture', <Banner host={host} />, <Legend />, <Status />);
  mount('bar', <Transport loop={loop} board={board} />, <CameraButtons />);
  mount(
    'side',
    <FormulaDraftsContext value={new FormulaDrafts(edits)}>
      <Side host={host} board={board} draft={draft} />
    </FormulaDraftsContext>,
  );
  mount(
    'gallery',
    <Gallery>
      <WorkList navigation={navigation} />
    </Gallery>,
  );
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
