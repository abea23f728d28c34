// Mistakes that are easy to make, and that would do nothing, or the wrong thing, if they were let through.

import { createWorld as createSpatialWorld } from 'turnwise/3d';
import { watch } from 'turnwise/lab';
import { attract, createWorld, flock, goTo, parseScene, repel, restoreWorld } from 'turnwise/world';
import { expect, test } from 'vitest';
import planarSchema from '../../scene.schema.json';
import spatialSchema from '../../scene-3d.schema.json';
import { run, worldOf } from './support.ts';

const scene = {
  obstacles: [{ shape: 'circle', x: 9, y: 9, radius: 3 }],
  species: { a: { count: 20, speed: 50, radius: 1, noise: { uniform: 1 } }, b: {} },
};
const steering = (rule) => createWorld({ species: { a: { steer: [rule] }, b: {} } });

class Sprite {
  x = 1;
  y = 2;
  get rotation() {
    return 3;
  }
}

test.each([
  [() => steering(goTo({ x: 1, y: 2, whithin: 30 })), 'Did you mean "within"?'],
  [(_, agent) => steering(attract(agent)), 'of must be a species name or a list of at least one; got an instance of'],
  [() => attract('b', { of: 'a' }), 'The option "of" of attract() must be left out'],
  [() => attract(repel('b')), 'must be settings, and not another rule'],
  [(world) => createWorld(world), 'The scene must be an object of plain data; got an instance of'],
  [() => createWorld(scene, new Map([['threads', 2]])), 'options must be an object'],
  [() => createWorld(scene, { threads: null }), 'options.threads must be a whole number'],
  [(world) => world.step(1 / 30), 'advance(seconds)'],
  [(world) => world.agents('a', 'b'), 'it lists one species'],
  [(world) => world.on('touch', 'a', 'b', () => {}, { once: true }), 'to stop listening'],
  [(world) => world.add('a', new Sprite()), 'rotation must be given as heading; got 3.'],
  [(_, agent) => Object.assign(agent, { rotation: 1 }), 'an agent has a heading'],
  [(_, agent) => Object.assign(agent, { radius: 30 }), 'it is a setting of its species'],
  [(world) => world.removeObstacle(restoreWorld(world.snapshot()).obstacles[0]), "a handle from this world's"],
  [(world) => watch(world, { species: [] }), 'a name or a list of at least one'],
  [() => parseScene('{}', { strict: true }), 'name must be text'],
])('is refused, and changes nothing: %s', (mistake, message) => {
  const world = worldOf(scene);
  const before = world.snapshot();
  expect(() => mistake(world, world.get(0))).toThrow(message);
  expect(world.snapshot()).toEqual(before);
});

test.each([
  ['2D', createWorld, planarSchema],
  ['3D', createSpatialWorld, spatialSchema],
])("no write of a species' setting to an agent is lost unseen, in %s", (_, create, schema) => {
  const agent = create({ species: { a: { count: 1 } } }).get(0);
  const notForAll = ['count', 'start', 'agents', 'speed', 'turnRate', 'traits'];
  const settings = Object.keys(schema.definitions.species.properties).filter((name) => !notForAll.includes(name));
  expect(settings).toContain('onWall');
  for (const name of settings)
    expect(() => Object.assign(agent, { [name]: 1 }), name).toThrow('it is a setting of its species');
});

test("a world's scene can be saved as JSON, though it holds Infinity", () => {
  const world = worldOf({ species: { a: { steer: [flock({ range: Infinity })] } } });
  expect(worldOf(parseScene(JSON.stringify(world.scene))).scene).toEqual(world.scene);
});

test('a watch follows the scene to other species and another dt', () => {
  const world = worldOf(scene);
  const early = watch(world);
  world.setScene({ dt: 1, species: { c: scene.species.a } });
  const late = watch(world);
  early.update();
  for (let step = 0; step < 20; step++) {
    run(world, 1);
    for (const each of [early, late]) each.update();
  }
  expect(late.read().flips).toBeGreaterThan(0);
  expect(early.read()).toEqual(late.read());
});

test('add takes the place and heading of another agent, or of a class with getters, and drops no option', () => {
  const world = createWorld({ species: { fish: { agents: [{ x: 5, y: 6, heading: 1 }] }, food: {} } });
  class Ship {
    #heading = 1;
    x = 5;
    y = 6;
    get heading() {
      return this.#heading;
    }
  }
  for (const from of [world.agents('fish')[0], new Ship()]) {
    const { x, y, heading } = world.add('food', from);
    expect([x, y, heading]).toEqual([5, 6, expect.closeTo(1, 5)]);
  }
  class Mover {
    x = 5;
    y = 6;
    speed = 7;
    heading() {}
  }
  expect(() => world.add('food', new Mover())).toThrow('heading must be');
});
