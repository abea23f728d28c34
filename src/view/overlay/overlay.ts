import type { Point } from '../../steer/index.ts';
import type { Agent, World } from '../../world/index.ts';
import { checkAgent, refuse } from '../options.ts';
import { isOnGpu } from '../worlds.ts';
import { Arrows } from './arrows.ts';
import { diagramOf, type Reasons } from './diagram.ts';
import { drawCones, drawMarks, drawTrail, drawTurningCircles } from './ground.ts';
import { type Context, Screen } from './screen.ts';
import { Trail } from './trail.ts';

/** A drawing of why one agent turns. */
export type Overlay = {
  /**
   * Draws over what is on the context, and returns what it drew; or nothing, once the agent has been removed.
   * `toScreen` takes a world point to the context's present units. By default they are the same.
   */
  draw(context: Context, toScreen?: (point: Point) => Point): Reasons | undefined;
};

function turningRadius(world: World, agent: Agent): number {
  const speedVaries = Number.isFinite(world.scene.species[agent.species].acceleration);
  return (speedVaries ? Math.hypot(agent.vx, agent.vy) : agent.speed) / agent.turnRate;
}

/** Shows why one agent turns, on any 2D context. It never changes the world. */
export function createOverlay(world: World, agent: Agent): Overlay {
  if (typeof world?.advance !== 'function') refuse('world', world, 'a world from createWorld');
  if (isOnGpu(world))
    throw new Error('createOverlay cannot explain an agent of a GPU world. Run the scene with createWorld.');
  if ('depth' in world.scene) throw new Error('createOverlay draws only 2D worlds. In 3D, read world.explain(agent).');
  checkAgent('agent', agent, world);
  const trail = new Trail();

  return {
    draw(context, toScreen = (point): Point => point): Reasons | undefined {
      if (typeof context?.fillText !== 'function') refuse('context', context, 'the 2D context of a canvas');
      if (typeof toScreen !== 'function') refuse('toScreen', toScreen, 'a function');
      if (!agent.alive) return undefined;
      const pose = world.pose(agent);
      const screen = new Screen(context, world.scene, pose, toScreen);
      const diagram = diagramOf(world, agent);
      const prints = trail.extend(world, agent, pose);
      if (!(screen.scale > 0)) return diagram.reasons;

      const arrows = new Arrows(screen, diagram.reasons, world.scene.species[agent.species].radius);
      context.save();
      Object.assign(context, { lineJoin: 'round', lineCap: 'butt' });
      context.save();
      if (screen.window) screen.clip(context, screen.window);
      drawCones(context, screen, diagram, pose.heading);
      drawTrail(context, screen, prints);
      drawTurningCircles(context, screen, pose.heading, turningRadius(world, agent));
      drawMarks(context, screen, diagram.marks);
      arrows.draw(context);
      context.restore();
      arrows.label(context);
      context.restore();
      return diagram.reasons;
    },
  };
}
