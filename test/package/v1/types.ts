// Ways in which a program names, narrows, extends and wraps the types of release 0.1. It is only compiled.
import { decide, type Item, type Point, type Pose, type SeekOptions, seek } from 'turnwise';
import { type Measures, nearestDistance, type Positions, type Watch, type WatchOptions, watch } from 'turnwise/lab';
import { createOverlay, createView, type Reasons, type SpeciesStyle, type View, type ViewOptions } from 'turnwise/view';
import {
  type Agent,
  type AgentOptions,
  attract,
  type CustomRule,
  chase,
  createWorld,
  custom,
  first,
  follow,
  goTo,
  type Obstacle,
  type ResolvedObstacle,
  type ResolvedRule,
  type Rule,
  type RuleOf,
  restoreWorld,
  type Scene,
  type Species,
  type Sprite,
  sum,
  type World,
} from 'turnwise/world';

declare const canvas: HTMLCanvasElement;
declare const pen: CanvasRenderingContext2D;

// Scenes, with and without the names of their species.
type Name = 'unit' | 'flag';
const orbit: CustomRule<{ most: number }> = ({ seen: [near], params }, pull) => {
  if (near) Object.assign(pull, { x: -near.dy, y: near.dx, maxSpeed: params.most });
};
const rules: Rule<Name>[] = [first(chase('flag'), follow([[0, 0]])), goTo({ x: 1, y: 2, within: 3 })];
const unit: Species<Name> = { speed: 1, steer: [...rules, custom('my:orbit', { of: 'flag', params: { most: 2 } })] };
const scene = { edges: 'wall', species: { unit, flag: {} } } satisfies Scene<Name>;
const world: World<Name> = createWorld(scene, { rules: { 'my:orbit': orbit } });
export const anyWorld: World = world;
export const again: World<Name> = restoreWorld<Name>(world.snapshot());
export const copy: World = createWorld(world.scene);

// A rule that names no species fits any scene, and a point may have other fields.
const going: RuleOf<'goTo'> = goTo();
const tower = { x: 1, y: 2, z: 3, name: 'tower' };
export const lone = createWorld({ species: { bee: { steer: [sum(going, attract()), goTo(tower)] } } });
export const goals = [tower].map((point) => goTo(point, { within: 5 }));
export const literal: Rule = { rule: 'goTo', x: 1, y: 2 };

// Types that a program takes from the functions.
type Handler = Parameters<World<Name>['on']>[2];
type EventName = Parameters<World<Name>['on']>[0];
export function listen(event: EventName, handler: Handler): () => void {
  return world.on(event, 'unit', handler);
}
export const onArrival = listen('arrived', (agent) => agent.target);
export const follows = (...args: Parameters<typeof goTo>): ReturnType<typeof goTo> => goTo(...args);
export const watched = (...args: Parameters<typeof watch>): ReturnType<typeof watch> => watch(...args);
export const addTo = (some: Parameters<typeof watch>[0]): Agent => some.add('unit', { x: 0, y: 0, heading: 1 });
export const viewed = (...args: Parameters<typeof createView>): View => createView(...args);
export const made: ReturnType<typeof createView> = createView(canvas, world).play();

// A program's own types, built on the library's.
interface Recruit extends AgentOptions {
  health: number;
}
interface Loot extends Item {
  name: string;
}
interface Drawn extends Positions {
  colors: string[];
}
class Token implements Sprite {
  x = 0;
  y = 0;
  rotation = 0;
}
export function recruit({ health, ...options }: Recruit): [Agent<'unit' | 'flag'>, number] {
  const agent = world.add('unit', options);
  world.attach(agent, new Token());
  return [agent, health];
}
export const choose = (self: Pose, loot: Loot[]): number => decide(self, loot);
export const home = (self: Agent, to: Point, options: SeekOptions): number => seek(self, to, options);
export const spacing = (drawn: Drawn): number => nearestDistance(drawn) ?? nearestDistance(world.columns('unit')) ?? 0;

// Narrowing.
export function areaOf(obstacle: Obstacle | ResolvedObstacle): number {
  switch (obstacle.shape) {
    case 'circle':
      return Math.PI * obstacle.radius ** 2;
    case 'rect':
      return obstacle.width * obstacle.height;
    case 'polygon':
      return obstacle.points.length;
  }
}
export function partsOf(rule: ResolvedRule): readonly unknown[] {
  switch (rule.rule) {
    case 'sum':
    case 'first':
      return rule.rules;
    case 'follow':
      return rule.path;
    case 'goTo':
      return [rule.x, rule.y, rule.within];
    default:
      return [rule.weight];
  }
}
export const walls: Extract<Obstacle, { shape: 'rect' }>[] = [{ shape: 'rect', x: 0, y: 0, width: 1, height: 1 }];
export const labels: Record<Agent['journey'], string> = { none: '', moving: '→', stuck: '!', arrived: '✓' };
export const costs: Record<View['renderer'], number> = { webgl2: 1, canvas2d: 9 };

// The view, with styles that the program reads too.
const styles: Record<Name, SpeciesStyle> = { unit: { color: 'red', shape: 'dart' }, flag: { size: 3 } };
const options: ViewOptions<Name> = { species: styles, obstacles: { color: 'grey' } };
export const view: View = createView(canvas, world, options).play((seconds) => seconds.toFixed());
pen.fillStyle = styles.unit.color ?? 'white';
export const reasons: Reasons | undefined = createOverlay(world, world.agents('unit')[0]).draw(pen);

// The lab.
const watching: WatchOptions<Name> = { species: 'unit', groupDistance: 9 };
export const watchers: Watch[] = [watch(world), watch(world, watching), watch(world, { species: ['unit'] })];
export const zero: Measures = { count: 0, polarization: 0, milling: 0, nearestDistance: 0, groupCount: 0, flips: 0 };
export const row = (Object.keys(zero) as (keyof Measures)[]).map((name): number | null => watchers[0].read()[name]);
export const standIn: Watch = { update() {}, reset() {}, read: () => zero };
