// A small game: a squad crosses a map past a guard and a turret, and is saved and loaded on its way.
import assert from 'node:assert/strict';
import { angleDelta, bearing, deg, intercept, turnToward } from 'turnwise';
import { avoid, chase, createWorld, custom, escort, first, follow, goTo, restoreWorld } from 'turnwise/world';

const rules = {
  'my:orbit': ({ seen: [near], params }, pull) => {
    if (near) Object.assign(pull, { x: -near.dy * params.side, y: near.dx * params.side });
  },
};
const beat = follow({ path: [{ x: 500, y: 60 }, [740, 60]], closed: true });
const eyes = { range: 150, fov: '120deg', occlusion: true, memory: 3 };
let world = createWorld(
  {
    edges: 'wall',
    obstacles: [{ shape: 'rect', x: 390, y: 100, width: 20, height: 400 }],
    species: {
      unit: { radius: 6, solid: true, speed: 100, turnRate: '360deg', steer: [goTo()] },
      leader: { speed: 60, turnRate: '60deg', steer: [goTo()] },
      wing: { speed: 150, turnRate: '270deg', steer: [escort('leader', { slots: [[-30, 30]] })] },
      guard: { speed: 90, turnRate: '240deg', ...eyes, steer: [first(chase('thief'), beat), avoid()] },
      thief: { radius: 5 },
      moth: { speed: 50, steer: [custom('my:orbit', { of: 'lamp', params: { side: 1 } })] },
      lamp: { agents: [{ x: 100, y: 100 }] },
      shot: { radius: 2, speed: 500 },
      plane: { radius: 8, speed: 40 },
    },
  },
  { rules },
);
const camp = { x: 700, y: 400 };
for (let index = 0; index < 12; index++) world.add('unit', { x: 60, y: 200 + 15 * index, target: camp });
world.add('leader', { x: 60, y: 550, target: { x: 300, y: 550 } });
world.add('wing', { x: 20, y: 500 });
world.add('guard', { x: 500, y: 60 });
world.add('thief', { x: 720, y: 130 });
world.add('moth', { x: 130, y: 100 });
world.add('plane', { x: 150, y: 20, heading: 0 });

const log = [];
const turret = { x: 250, y: 200, heading: 0, isLoaded: true };
function listen() {
  world.on('arrived', 'unit', ({ id }) => log.push(`arrived ${id}`));
  world.on('stuck', 'unit', ({ id }) => log.push(`stuck ${id}`));
  for (const pair of ['guard thief', 'shot plane'])
    world.on('touch', ...pair.split(' '), (_, victim) => {
      log.push(`lost ${victim.species}`);
      world.remove(victim);
    });
}
function play(seconds) {
  for (let frame = 0; frame < seconds * 50; frame++) {
    world.advance(1 / 50);
    const [plane] = world.agents('plane');
    if (!plane || !turret.isLoaded) continue;
    const goal = bearing(turret, intercept(turret, 500, plane, { x: plane.vx, y: plane.vy }));
    turret.heading = turnToward(turret.heading, goal, deg(90) / 50);
    turret.isLoaded = Math.abs(angleDelta(turret.heading, goal)) > deg(0.5);
    if (!turret.isLoaded) world.add('shot', { x: turret.x, y: turret.y, heading: turret.heading });
  }
}

listen();
play(3);
world.addObstacle({ shape: 'circle', x: 560, y: 450, radius: 40 });
world = restoreWorld(world.snapshot(), { rules });
listen();
const [unit] = world.agents('unit');
const sprite = { x: 0, y: 0, rotation: 0 };
world.attach(unit, sprite);
play(17);

const expected = [...world.agents('unit').map(({ id }) => `arrived ${id}`), 'lost thief', 'lost plane'];
assert.deepEqual(log.sort(), expected.sort());
assert.equal(world.within('unit', camp, { range: 50 }).length, 12);
assert.deepEqual([sprite.x, sprite.y], [unit.x, unit.y]);
const [wing] = world.agents('wing');
assert.deepEqual([wing.x, wing.y].map(Math.round), [270, 580]);
assert.equal(world.explain(world.agents('moth')[0]).seen[0].species, 'lamp');
console.log('won');
