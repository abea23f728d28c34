import { describe, expect, test } from 'vitest';
import { seeded } from '../../bench/random.ts';
import { run, worldOf } from '../world/support.ts';
import { randomObstacles } from '../world/terrain.ts';
import { EDGES, ROUNDS, randomGround, walker } from './grounds.ts';
import { Oracle } from './oracle.ts';

const SLOW = { tiles: '#m', legend: { m: { speed: 0.4 } } };

/** Makes one edit of any kind to a world, and the same to its ground. */
function edit(world, ground, random, tiles = '#') {
  const pick = (length) => Math.floor(random(0, length));
  const kind = random(ground.tiles ? 0 : 3, 6);
  if (kind < 3) {
    const { rows } = ground.tiles;
    const [column, row] = [pick(rows[0].length), pick(rows.length)];
    const tile = rows[row][column] === '.' ? tiles[pick(tiles.length)] : '.';
    rows[row] = rows[row].slice(0, column) + tile + rows[row].slice(column + 1);
    if (kind < 2.7) world.setTile(column, row, tile);
    else world.setScene({ ...world.scene, tiles: ground.tiles });
  } else if (kind < 4.5 || ground.obstacles.length === 0) {
    ground.obstacles.push(...randomObstacles(random, 1, 30));
    world.addObstacle(ground.obstacles.at(-1));
  } else {
    const index = pick(ground.obstacles.length);
    ground.obstacles.splice(index, 1);
    world.removeObstacle(world.obstacles[index]);
  }
}

describe.each(EDGES)('after any edits, with edges that are %s,', (edges) => {
  test.each([
    ['obstacles', { obstacles: 14 }],
    ['small tiles', { obstacles: 2, size: 10, density: 0.04 }],
    ['slow ground', { obstacles: 2, size: 20, density: 0.15, ...SLOW }],
  ])('routes among %s are those of a world built fresh', (_, kind) => {
    let found = 0;
    for (let round = 0; round < 2 * ROUNDS; round++) {
      const random = seeded(round);
      const ground = randomGround(random, edges, kind);
      const species = { a: walker({ radius: [2, 5, 0][round % 3] }) };
      const world = worldOf({ ...ground, species });
      const point = () => ({ x: random(0, 400), y: random(0, 300) });
      for (let turn = 0; turn < 8; turn++) {
        for (let edits = random(0, 2) ** 4; edits > 0; edits--) {
          edit(world, ground, random, kind.tiles);
          if (random(0, 1) < 0.5) world.route('a', point(), point(), { with: randomObstacles(random, 1, 30) });
        }
        const fresh = worldOf({ ...ground, species });
        for (let query = 0; query < 8; query++) {
          const ends = [point(), point()];
          const route = world.route('a', ...ends);
          expect(route, `round ${round}, turn ${turn}`).toEqual(fresh.route('a', ...ends));
          if (route) found++;
        }
        fresh.dispose();
      }
    }
    expect(found).toBeGreaterThan(60);
  });

  test('agents are on the routes that brute force finds', () => {
    let checked = 0;
    for (let round = 0; round < 2 * ROUNDS; round++) {
      const random = seeded(round);
      const ground = randomGround(random, edges, { obstacles: 2, size: 50, density: 0.12 });
      // They stand still, so that each keeps its route unless an edit changes it.
      const world = worldOf({ ...ground, species: { a: walker({ radius: 5, speed: 0 }) } });
      const first = new Oracle(ground, 5);
      const target = first.freePoint(random);
      const agents = Array.from({ length: 30 }, () => world.add('a', { ...first.freePoint(random), target }));
      for (let turn = 0; turn < 12; turn++) {
        edit(world, ground, random);
        run(world, 10);
        for (const agent of agents) {
          const length = world.route('a', agent, target)?.length ?? -1;
          // An agent passes a corner from a twentieth of its radius away.
          const miss = Math.abs((agent.distanceLeft ?? -1) - length);
          expect(miss, `round ${round}, turn ${turn}, agent ${agent.id}`).toBeLessThan(0.25);
        }
      }
      const oracle = new Oracle(ground, 5);
      if (!oracle.isFree(target)) continue;
      oracle.costsFrom(target, agents).forEach((best, index) => {
        if (best === Infinity) return;
        expect(Math.abs(agents[index].distanceLeft - best)).toBeLessThan(best * 0.02 + 2);
        checked++;
      });
    }
    expect(checked).toBeGreaterThan(20);
  });
});
