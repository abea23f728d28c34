import { createOverlay, type Overlay, type Reasons } from 'turnwise/view';
import type { Agent } from 'turnwise/world';
import { button, onKeys, toolButton } from '../camera/input.ts';
import { create, setText } from '../dom.ts';
import type { Pen } from '../draw/pen.ts';
import type { Stage } from '../stage.ts';
import { Details } from './details.ts';
import './inspector.css';
import { clicksChoose, INSPECT_TOOL, listenForPicks, neighbourOf } from './pick.ts';

/** Milliseconds between changes to the words, which are unreadable at the frame rate. */
const WORDS_PERIOD = 200;

function paint(overlay: Overlay, context: CanvasRenderingContext2D, { view }: Stage): Reasons | undefined {
  const box = context.canvas.getBoundingClientRect();
  context.save();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  context.globalAlpha = 1;
  const reasons = overlay.draw(context, (point) => {
    const { x, y } = view.toClient(point);
    return { x: x - box.x, y: y - box.y };
  });
  context.restore();
  return reasons;
}

function invitation(stage: Stage): string {
  if (stage.tool === INSPECT_TOOL) return 'Click or tap any agent to see why it turns.';
  if (clicksChoose(stage)) return 'Click any moving agent to see why it turns.';
  return 'Press Inspect, then any agent, to see why it turns.';
}

/** Lets a person choose an agent, and shows why it turns: on the picture, and in words. */
export function mountInspector(container: HTMLElement, stage: Stage): void {
  let shown: { agent: Agent; overlay: Overlay } | undefined;
  let reasons: Reasons | undefined;
  let pen: Pen | undefined;
  let lastWords = -Infinity;

  function choose(agent: Agent | undefined): void {
    stage.selected = agent;
    const { camera } = stage.view;
    if (camera.follow) camera.follow = agent;
    if (agent && container.hidden && stage.tool === 'play') {
      // Its tab also takes up the Inspect tool, which would end the page's own gestures.
      document.querySelector<HTMLElement>(`[aria-controls="${container.id}"]`)?.click();
      stage.tool = 'play';
    }
  }

  function toggleFollow(): void {
    const { camera } = stage.view;
    camera.follow = camera.follow ? undefined : stage.selected;
  }

  const previous = (): void => choose(neighbourOf(stage, stage.selected, -1));
  const next = (): void => choose(neighbourOf(stage, stage.selected, 1));
  const letGo = (): void => choose(undefined);
  const inspect = toolButton(stage, INSPECT_TOOL, 'Inspect', 'i');
  const follow = button('Follow', 'Follow', 'F', toggleFollow);
  const release = button('✕', 'Let go', 'Esc', letGo);
  const title = create('p', { className: 'why-title', ariaLive: 'polite' });
  const details = new Details();
  const steppers = [button('‹', 'Previous agent', '[', previous), button('›', 'Next agent', ']', next)];
  const bar = create('div', { className: 'why-bar' }, inspect, ...steppers, follow, release);
  const panel = create('section', { className: 'why', ariaLabel: 'Why it turns' }, bar, title, details.element);
  container.append(panel);

  function showWords(): void {
    const agent = shown?.agent;
    panel.classList.toggle('why-chosen', agent !== undefined);
    if (!agent && [follow, release].some((each) => each === document.activeElement)) inspect.focus();
    follow.hidden = release.hidden = details.element.hidden = !agent;
    setText(title, agent ? `${agent.species} ${agent.id}` : invitation(stage));
    if (agent && reasons) details.show(agent, reasons, stage.world.scene.dt);
  }

  listenForPicks(stage, choose);
  onKeys({ '[': previous, ']': next, f: toggleFollow, Escape: letGo });
  // The overlay finds its own way across wrapped edges, so it is drawn once, after all that the pen draws.
  stage.onDraw((given) => (pen = given));
  stage.on('frame', () => {
    const agent = stage.selected;
    if (agent !== shown?.agent) {
      shown = agent && { agent, overlay: createOverlay(stage.world, agent) };
      lastWords = -Infinity;
    }
    reasons = shown && pen && paint(shown.overlay, pen.context, stage);
    const pressed = String(stage.view.camera.follow !== undefined);
    if (follow.ariaPressed !== pressed) follow.ariaPressed = pressed;
    if (performance.now() - lastWords < WORDS_PERIOD) return;
    lastWords = performance.now();
    showWords();
  });
  showWords();
}
