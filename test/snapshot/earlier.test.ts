import { chase, createWorld, restoreWorld } from 'turnwise/world';
import { expect, test } from 'vitest';
import { run } from '../world/support.ts';
import { pack, unpack } from './support.ts';

/** A world's snapshot with no routes, and with only those of a rule's columns that release 0.1 had. */
function asOfFirstRelease(world) {
  const { version, header, columns } = unpack(world.snapshot());
  const isOld = (name) => !/\.(prey[XY]|aim[XY]|aimedAt)$/.test(name);
  const species = header.species.map((each) => ({ ...each, columns: each.columns.filter(isOld) }));
  return pack({
    version,
    header: { ...header, species, routes: undefined },
    columns: columns.map((each) => Object.fromEntries(Object.entries(each).filter(([name]) => isOld(name)))),
  });
}

test('a chaser with a memory, saved by 0.1, goes on straight at prey that is in plain view', () => {
  const world = createWorld({
    edges: 'wall',
    // Between the hawk and the origin.
    obstacles: [{ shape: 'rect', x: 100, y: 100, width: 200, height: 100 }],
    species: {
      hawk: { speed: 100, turnRate: 6, memory: 2, agents: [{ x: 400, y: 300, heading: 0 }], steer: [chase('prey')] },
      prey: { agents: [{ x: 700, y: 300 }] },
    },
  });
  const [hawk] = run(restoreWorld(asOfFirstRelease(run(world, 2))), 10).agents('hawk');
  expect([hawk.x, hawk.y, hawk.heading]).toEqual([expect.closeTo(420, 2), 300, 0]);
});
