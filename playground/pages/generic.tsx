import type { Agent, World } from 'turnwise/world';
import { Wake } from '../draw/wake.ts';
import type { Stage } from '../stage.ts';
import type { Page, Running } from './page.ts';
import { escort } from './parts/escort.ts';
import { drawItems } from './parts/item-art.ts';
import { ItemPicker } from './parts/item-picker.tsx';
import { ITEM } from './parts/item-scene.ts';
import { ITEM_HINTS, Items } from './parts/items.ts';

/** Where there are no more movers than this, each leaves a trail, with a point for every so many steps. */
const MOST_TRAILS = 30;
const TRAIL_STRIDE = 5;

export const showCount = (count: number): string => count.toLocaleString('en');

function headcount(world: World, names: string[]): number {
  return names.reduce((sum, name) => sum + world.columns(name).count, 0);
}

/** The readouts of how much work a scene is. */
export function workOf({ world, stepTime }: Stage): Record<string, string> {
  const names = Object.keys(world.scene.species).filter((name) => name !== ITEM);
  const time = `${stepTime.toFixed(stepTime < 1 ? 2 : 1)} ms`;
  return { Agents: showCount(headcount(world, names)), 'Step time': time, Threads: String(world.threads) };
}

function trailed(world: World): Agent[] {
  const movers = Object.keys(world.scene.species).filter((name) => world.scene.species[name].speed > 0);
  return headcount(world, movers) > MOST_TRAILS ? [] : movers.flatMap((name) => world.agents(name));
}

/** Plays any scene. */
export const genericPage: Page = {
  title: 'Your scene',
  about: 'Place items to tempt or scare its agents, ask one why it turns, or edit its rules as it runs.',
  hints: ITEM_HINTS,
  cast: [],
  look: () => ({ species: { [ITEM]: { shape: 'none' } } }),
  start(stage, signal): Running {
    const items = new Items(stage, signal);
    escort(stage, () => items.all, signal);
    let wakes = new Map<Agent, Wake>();
    return {
      ...items.gestures,
      Controls: () => <ItemPicker items={items} />,
      afterStep(): void {
        if (stage.world.steps % TRAIL_STRIDE !== 0) return;
        wakes = new Map(trailed(stage.world).map((agent) => [agent, wakes.get(agent) ?? new Wake()]));
        for (const [agent, wake] of wakes) wake.extend(agent);
      },
      annotate(pen): void {
        const { world } = stage;
        for (const [agent, wake] of wakes) if (agent.alive) wake.draw(pen, world.pose(agent), world.scene);
        drawItems(stage);
      },
      readouts: () => workOf(stage),
    };
  },
};
