// Choosing an agent: by a click, with the Inspect tool, or in turn.

import type { Point } from 'turnwise';
import type { Agent, World } from 'turnwise/world';
import { dragCamera } from '../camera/gestures.ts';
import { isOrbiting } from '../camera/views.ts';
import { distanceIn } from '../draw/wrap.ts';
import type { Drag, Press } from '../input/pointers.ts';
import { itemAt } from '../pages/parts/item-scene.ts';
import type { Stage } from '../stage.ts';

export const INSPECT_TOOL = 'inspect';
/** CSS pixels from an agent's centre within which a press is on it, however small it is. */
const CLICK_REACH = 8;
const TAP_REACH = 12;
const TOOL_REACH = 40;
/** Milliseconds that a press may last and still be a click. */
const CLICK_TIME = 250;
/** Where agents cover more of the picture than this, too many clicks that were meant for the page would hit one. */
const DENSE_SHARE = 0.15;

function moversOf({ scene }: World): string[] {
  return Object.keys(scene.species).filter(
    (name) => scene.species[name].speed > 0 || scene.species[name].steer.length > 0,
  );
}

/** In world units. */
function reachOf({ world, pixel }: Stage, species: string, pixels: number): number {
  return Math.max(world.scene.species[species].radius, pixels * pixel);
}

/** Whether a plain click chooses an agent here, at this zoom. */
export function clicksChoose(stage: Stage): boolean {
  const { world, view, canvas } = stage;
  if (isOrbiting(view)) return true;
  if (stage.isArcade || stage.takesClicks) return false;
  const covered = moversOf(world).reduce(
    (sum, name) => sum + world.columns(name).count * Math.PI * reachOf(stage, name, CLICK_REACH) ** 2,
    0,
  );
  const { edges, width, height } = world.scene;
  const fitScale = view.camera.scale / view.camera.zoom;
  const ground = edges === 'open' ? (canvas.clientWidth * canvas.clientHeight) / fitScale ** 2 : width * height;
  return covered <= DENSE_SHARE * ground;
}

/** The agent that is drawn nearest to a point, among those that the point is on. */
function agentAt(stage: Stage, species: string[], at: Point, pixels: number): Agent | undefined {
  const { world } = stage;
  const { dt, width, height } = world.scene;
  let best: { agent: Agent; distance: number } | undefined;
  for (const name of species) {
    const reach = reachOf(stage, name, pixels);
    // It is drawn up to a step behind where it is. Under force, `speed` can be the largest number that a range can.
    const lag = Math.min(world.scene.species[name].speed * dt, width + height);
    for (const agent of world.within(name, at, { range: reach + lag })) {
      const distance = distanceIn(world.scene, at, world.pose(agent));
      if (distance <= reach && distance < (best?.distance ?? Infinity)) best = { agent, distance };
    }
  }
  return best?.agent;
}

export function listenForPicks(stage: Stage, choose: (agent: Agent | undefined) => void): void {
  /** Keeps a press until it proves to be a click. A hold or a drag goes to the page, as if from the start. */
  function awaitClick(agent: Agent, passOn: () => Drag | undefined): Drag {
    const timer = setTimeout(passOn, CLICK_TIME);
    const cancel = (): void => clearTimeout(timer);
    return {
      cancel,
      move(to, event): void {
        cancel();
        passOn()?.move?.(to, event);
      },
      end(): void {
        cancel();
        choose(agent);
      },
    };
  }

  function press({ at, down, isFinger }: Press, passOn: () => Drag | undefined): Drag | undefined {
    if (down.button !== 0 || stage.gpu) return undefined;
    if (isOrbiting(stage.view)) {
      // A 3D page has no other use for a press: a drag orbits, and a click chooses.
      const agent = stage.view.agentAt(at, stage.tool === INSPECT_TOOL ? TOOL_REACH : TAP_REACH);
      return { ...dragCamera(stage, down), end: (to) => to ?? choose(agent?.alive ? agent : undefined) };
    }
    if (stage.tool === INSPECT_TOOL) {
      const agent = agentAt(stage, Object.keys(stage.world.scene.species), at, TOOL_REACH);
      return { end: () => choose(agent?.alive ? agent : undefined) };
    }
    const isPlain = !(down.ctrlKey || down.metaKey || down.shiftKey || down.altKey);
    if (stage.tool !== 'play' || !isPlain || !clicksChoose(stage) || itemAt(stage, at, isFinger)) return undefined;
    const agent = agentAt(stage, moversOf(stage.world), at, isFinger ? TAP_REACH : CLICK_REACH);
    return agent && awaitClick(agent, passOn);
  }

  stage.pointers.set('inspector', { press });
}

/** The mover before or after the selected one, by id and round again. With none, the nearest to the picture's middle. */
export function neighbourOf({ world, view, selected: agent }: Stage, direction: 1 | -1): Agent | undefined {
  const movers = moversOf(world);
  const species = movers.length > 0 ? movers : Object.keys(world.scene.species);
  if (!agent && isOrbiting(view)) return view.agentAt(view.camera, Infinity);
  if (!agent) return world.nearest(species, { x: view.camera.x, y: view.camera.y });
  let best: number | undefined;
  let least = Infinity;
  for (const name of species) {
    for (const id of world.columns(name).id) {
      // Unsigned, so that those behind it come after all those ahead.
      const gap = ((id - agent.id) * direction - 1) >>> 0;
      if (gap < least) [best, least] = [id, gap];
    }
  }
  return best === undefined ? undefined : world.get(best);
}
