import { expect, test } from 'vitest';
import { enlarge, factorFor } from '../../playground/gpu/enlarge.ts';

test('an enlarged scene keeps its density, the shares of its species, and its items', () => {
  const steer = [
    { rule: 'repel', range: 5 },
    { rule: 'attract', of: ['item'], range: 50 },
  ];
  const scene = {
    width: 300,
    species: {
      fish: { count: 90, radius: 2, start: { x: 10, y: 20, radius: 30 }, steer },
      shark: { count: 10, agents: [{ x: 1, y: 2, speed: 3 }] },
      item: { count: 2 },
    },
  };
  const before = structuredClone(scene);
  expect(enlarge(scene, factorFor(scene, 10_000))).toEqual({
    width: 3000,
    height: 6000,
    species: {
      fish: {
        count: 9000,
        radius: 2,
        start: { x: 100, y: 200, radius: 300 },
        steer: [steer[0], { ...steer[1], range: 500 }],
      },
      shark: { count: 1000, agents: [{ x: 10, y: 20, speed: 3 }] },
      item: { count: 2 },
    },
  });
  expect(scene).toEqual(before);
});

test('a 3D world grows by the cube root, and a scene with no counts stays as it is', () => {
  const scene = { width: 10, height: 20, depth: 30, species: { bird: { count: 1, start: { z: 4, radius: 1 } } } };
  expect(enlarge(scene, 8)).toEqual({
    ...{ width: 20, height: 40, depth: 60 },
    species: { bird: { count: 8, start: { z: 8, radius: 2 } } },
  });
  expect(factorFor({ species: { bird: { agents: [{ x: 1, y: 1 }] } } }, 1e6)).toBe(1);
});
