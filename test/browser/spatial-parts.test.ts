import { Color } from 'three';
import { align, attract, createWorld, first, flock, formula, head, repel, sum, unit, when } from 'turnwise/3d';
import { expect, it, onTestFinished, vi } from 'vitest';
import { lookOf } from '../../playground/run/look.ts';
import { carryOver } from '../../playground/run/threads.ts';
import { reportOn } from '../../playground/spatial/reasons.ts';

const BOX = { width: 30, height: 30, depth: 30 };

it('the arrows of nested rules add up to the goal', () => {
  const steer = [
    first(
      [
        repel({ range: 2 }),
        sum([unit([align({ range: 9 }), head({ x: 0, y: 0, z: 1 })], { weight: -2 }), attract({ range: 12 })]),
      ],
      { weight: 3 },
    ),
    when('', [flock({ spacing: 4, weight: 0.5 })], { weight: 2 }),
  ];
  const world = createWorld({ ...BOX, species: { a: { count: 200, speed: 1, steer } } });
  const firstPulls = new Set();
  for (const agent of world.agents('a')) {
    const { arrows, goal } = reportOn(world, agent);
    const total = arrows.reduce((total, { vector }) => total.add(vector), goal.clone().setScalar(0));
    expect(total.angleTo(goal)).toBeLessThan(1e-3);
    firstPulls.add(arrows.find(({ vector }) => vector.length() > 0).label);
  }
  expect([...firstPulls].sort()).toEqual(['align a', 'repel a']);
});

it('a world that gains threads keeps its agents’ z and direction', () => {
  const [from, to] = [1, 2].map((seed) => createWorld({ ...BOX, seed, species: { a: { count: 3, speed: 1 } } }));
  const posesIn = (world) => world.agents('a').flatMap(({ x, z, direction }) => [x, z, direction.z]);
  expect(posesIn(carryOver(from, to))).toEqual(posesIn(from).map((value) => expect.closeTo(value, 5)));
});

it('a formula is labelled by whom it sees, as in 2D', () => {
  const steer = [formula('sum(toward)'), formula('sum(toward)', { of: 'b' })];
  const world = createWorld({ ...BOX, species: { a: { count: 2, steer }, b: { count: 1 } } });
  expect(reportOn(world, world.agents('a')[0]).arrows.map(({ label }) => label)).toEqual(['formula a', 'formula b']);
});

it('three.js can read the colours of any number of species', () => {
  vi.stubGlobal('document', { documentElement: { dataset: {} } });
  onTestFinished(() => vi.unstubAllGlobals());
  const species = Object.fromEntries([...'abcdefghij'].map((name) => [name, {}]));
  const styles = Object.values(lookOf(createWorld({ ...BOX, species }).scene).species);
  expect(new Set(styles.map(({ color }) => new Color(color).getHex())).size).toBe(10);
});
