import { describe, expect, test } from 'vitest';
import { seeded } from '../../bench/random.ts';
import { run, worldOf } from '../world/support.ts';
import { eventsOf, rect, walker } from './grounds.ts';
import { distance } from './oracle.ts';

const ROOM = { width: 600, height: 400, edges: 'wall', obstacles: [rect(290, 0, 20, 300)] };
const PREY = { radius: 6, speed: 0 };

describe('a target that is set in every step', () => {
  test.each([
    [0, false],
    [0.01, false],
    [1, false],
    [3, true],
  ])('within %s of one point is arrived at once, until it really leaves (solid: %s)', (jitter, solid) => {
    const world = worldOf({ ...ROOM, species: { a: walker({ solid }) } });
    const { arrived, stuck } = eventsOf(world);
    const unit = world.add('a', { x: 100, y: 100 });
    const random = seeded(1);
    const hover = (x, y) => {
      for (let step = 0; step < 900; step++) {
        unit.target = { x: x + random(-0.5, 0.5) * jitter, y: y + random(-0.5, 0.5) * jitter };
        world.step();
      }
    };
    hover(500, 100);
    expect(arrived.length).toBe(1);
    hover(100, 100);
    expect([arrived.length, stuck.length]).toEqual([2, 0]);
    expect(distance(unit, { x: 100, y: 100 })).toBeLessThan(jitter + 0.1);
  });

  test('as it walks behind a wall is followed there, by about the shortest way', () => {
    const world = worldOf({ ...ROOM, species: { a: walker({ speed: 30 }) } });
    const unit = world.add('a', { x: 100, y: 50 });
    const { points } = world.route('a', { x: 250, y: 50 }, { x: 400, y: 50 });
    for (const [index, to] of points.slice(1).entries()) {
      const [from, steps] = [points[index], Math.ceil(distance(points[index], to))];
      for (let step = 1; step <= steps; step++) {
        unit.target = { x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps };
        world.step();
        const { length } = world.route('a', unit, unit.target);
        expect(unit.distanceLeft / length).toBeGreaterThan(0.9);
        expect(unit.distanceLeft / length).toBeLessThan(1.5);
      }
    }
    const due = (world.route('a', unit, unit.target).length / 30) * 60;
    run(world, due * 1.03 + 30);
    expect(unit.journey).toBe('arrived');
  });
});

describe('goTo with of', () => {
  const hunt = (fields = {}, prey = PREY) =>
    worldOf({ ...ROOM, species: { a: walker(fields, { of: ['b', 'c'] }), b: prey, c: prey } });

  test('takes the nearest of its species one after another, round walls, and then rests', () => {
    const world = hunt();
    const prey = [
      world.add('c', { x: 150, y: 100 }),
      world.add('b', { x: 250, y: 50 }),
      world.add('b', { x: 350, y: 50 }),
      world.add('c', { x: 580, y: 20 }),
    ].map(({ id }) => id);
    const hunter = world.add('a', { x: 50, y: 100 });
    const caught = [];
    world.on('arrived', 'a', ({ targetAgent }) => {
      expect(distance(hunter, targetAgent)).toBeLessThan(0.1);
      caught.push(targetAgent.id);
      world.remove(targetAgent);
    });
    run(world, 1500);
    expect(caught).toEqual(prey);
    expect([hunter.journey, hunter.targetAgent, hunter.distanceLeft]).toEqual(['none', undefined, undefined]);
  });

  test('does not swing between two whose routes each pass the other', () => {
    const world = hunt();
    world.add('b', { x: 330, y: 20 });
    world.add('b', { x: 30, y: 380 });
    const { arrived } = eventsOf(world);
    world.add('a', { x: 270, y: 20 });
    run(world, 700);
    expect(arrived.length).toBe(1);
  });

  test('stops a solid body where it touches a solid one, and does not push it', () => {
    const world = hunt({ solid: true }, { ...PREY, radius: 10, solid: true });
    const prey = world.add('b', { x: 500, y: 100 });
    const hunter = world.add('a', { x: 100, y: 100 });
    run(world, 700);
    expect(hunter.journey).toBe('arrived');
    expect(distance(hunter, prey)).toBeCloseTo(16, 0);
    expect(distance(prey, { x: 500, y: 100 })).toBeLessThan(0.5);
  });

  test('never takes itself, when it goes to its own species', () => {
    const world = worldOf({ ...ROOM, species: { a: walker({}, { of: 'a' }) } });
    const first = world.add('a', { x: 100, y: 100 });
    run(world, 5);
    expect(first.journey).toBe('none');
    const second = world.add('a', { x: 500, y: 100 });
    run(world, 400);
    expect([first.targetAgent, second.targetAgent]).toEqual([second, first]);
    expect(distance(first, second)).toBeLessThan(2);
  });
});

describe('targetAgent', () => {
  function cast() {
    const world = worldOf({ ...ROOM, species: { a: walker({}, { of: 'b' }), b: PREY, c: walker({ speed: 30 }) } });
    const near = world.add('b', { x: 150, y: 100 });
    const far = world.add('c', { x: 500, y: 100, target: { x: 400, y: 30 } });
    return { world, near, far, hunter: world.add('a', { x: 100, y: 100, targetAgent: far }) };
  }

  test('overrides the rule, until that agent is removed', () => {
    const { world, near, far, hunter } = cast();
    run(world, 600);
    expect(distance(hunter, { x: 400, y: 30 })).toBeLessThan(0.1);
    world.remove(far);
    expect(hunter.targetAgent).toBeUndefined();
    world.add('c', { x: 500, y: 300 });
    run(world, 600);
    expect([hunter.targetAgent, hunter.journey]).toEqual([near, 'arrived']);
  });

  test('and target each clear the other', () => {
    const { far, hunter } = cast();
    hunter.target = { x: 10, y: 20 };
    expect([hunter.target, hunter.targetAgent]).toEqual([{ x: 10, y: 20 }, undefined]);
    hunter.targetAgent = far;
    expect([hunter.target, hunter.targetAgent]).toEqual([undefined, far]);
  });

  test('refuses what is no other agent of this world, and keeps the one it had', () => {
    const { world, far, hunter } = cast();
    for (const wrong of [cast().far, hunter, { x: 1, y: 2 }, 3]) {
      expect(() => Object.assign(hunter, { targetAgent: wrong })).toThrow(/targetAgent/);
      expect(() => world.add('a', { x: 9, y: 9, targetAgent: wrong === hunter ? 'hunter' : wrong })).toThrow(
        /targetAgent/,
      );
    }
    expect([hunter.targetAgent, world.agents('a').length]).toEqual([far, 1]);
  });
});
