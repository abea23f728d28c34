import { Crowd as DetourCrowd, type Vector3 } from 'recast-navigation';
import type { Point } from 'turnwise';
import { navMeshOf } from '../../maps/recast.ts';
import type { Crowd } from '../judge.ts';
import { CROWD } from '../maps.ts';
import { headingOf, type Meeting } from './scenes.ts';

const { radius, speed, dt } = CROWD;
/** The library's defaults are for a radius of 0.5. Its other settings stay as they are. */
const SCALE = radius / 0.5;
const AGENT = { radius, height: SCALE, maxSpeed: speed, maxAcceleration: 20 * SCALE, collisionQueryRange: 2.5 * SCALE };
/** Pixels a second. A slower agent keeps the heading that it had. */
const LEAST_SPEED = 1;

const onFloor = ({ x, y }: Point): Vector3 => ({ x, y: 0, z: y });

/** Its agents have no heading, so they face the way that they move. Await Recast's `init` first. */
export function recastMeeting({ columns, rows, isWall, errands }: Meeting): Crowd {
  const open = Uint8Array.from({ length: columns * rows }, (_, tile) =>
    Number(!isWall?.(tile % columns, Math.floor(tile / columns))),
  );
  const { navMesh, tileCache } = navMeshOf({ width: columns, height: rows, open }, radius)();
  const crowd = new DetourCrowd(navMesh, { maxAgents: errands.length, maxAgentRadius: radius });
  crowd.navMeshQuery.defaultQueryHalfExtents = { x: radius, y: radius, z: radius };
  const units = errands.map((errand) => {
    const agent = crowd.addAgent(onFloor(errand.from), AGENT);
    // With no target, one that stands would neither make way nor go back.
    agent.requestMoveTarget(onFloor(errand.to ?? errand.from));
    let heading = headingOf(errand);
    return {
      get x(): number {
        return agent.position().x;
      },
      get y(): number {
        return agent.position().z;
      },
      get heading(): number {
        const { x, z } = agent.velocity();
        if (Math.hypot(x, z) >= LEAST_SPEED) heading = Math.atan2(z, x);
        return heading;
      },
    };
  });
  return {
    step: () => crowd.update(dt),
    units,
    dispose(): void {
      for (const part of [crowd, tileCache, navMesh]) part.destroy();
    },
  };
}
