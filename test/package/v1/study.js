// A study: it measures a flock through the library, and then runs, records, draws and sweeps it through the command.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { nearestDistance, polarization, watch } from 'turnwise/lab';
import { createWorld, parseScene } from 'turnwise/world';

const text = `// Birds.
{ "species": { "bird": { "count": 60, "speed": 100, "fov": "300deg", "steer": [{ "rule": "flock", "range": 300 }] } } }`;
writeFileSync('birds.json', text);
const world = createWorld({ ...parseScene(text), seed: 4 });
const watcher = watch(world);
assert(polarization(world.columns('bird')) < 0.3);
for (let step = 0; step < 200; step++) {
  world.step();
  watcher.update();
}
const measures = watcher.read();
assert(measures.polarization > 0.9);
// A table of sprites, whose z is their order of drawing.
assert.equal(nearestDistance({ x: [0, 3], y: [0, 4], heading: [0, 0], z: [1, 50] }), 5);

const home = new URL(import.meta.resolve('turnwise/package.json'));
const command = new URL(JSON.parse(readFileSync(home, 'utf8')).bin.turnwise, home);
function turnwise(line, expected = 0) {
  const args = [fileURLToPath(command), ...line.split(' ')];
  const { status, stdout, stderr } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  assert.equal(status, expected, `${line}\n${stderr}`);
  return stdout;
}
function rowsOf(csv) {
  const [names, ...rows] = csv.trim().split('\n');
  return rows.map((row) => Object.fromEntries(row.split(',').map((cell, index) => [names.split(',')[index], cell])));
}

const printed = JSON.parse(turnwise('run birds.json --steps 200 --seed 4 --every 100 --out birds.csv --json'));
for (const [name, value] of Object.entries(measures)) assert(Math.abs(printed[name] - value) <= 1e-3 * value, name);
const { frame, species, id, x } = rowsOf(readFileSync('birds.csv', 'utf8')).at(-1);
assert.deepEqual([frame, species, Math.fround(x)], ['2', 'bird', world.get(Number(id)).x]);

turnwise('render birds.json --set species.bird.count=9 --steps 4 --size 64 --trail 2 --out birds.png');
assert.equal(readFileSync('birds.png', 'latin1').slice(1, 4), 'PNG');

const sweep = 'sweep birds.json --vary view:species.bird.fov=90deg..270deg:180deg --seeds 3,7 --steps 20 --jobs 1';
for (const shard of [1, 2]) turnwise(`${sweep} --average 10 --every 5 --shard ${shard}/2 --out shard-${shard}.csv`);
const rows = rowsOf(turnwise('merge shard-2.csv shard-1.csv --plot groups.svg --measure groupCount'));
assert.deepEqual(
  rows.map(({ run, view_deg, seed, count }) => [run, view_deg, seed, count].join()),
  ['1,90,3,60', '2,90,7,60', '3,270,3,60', '4,270,7,60'],
);
assert.match(readFileSync('groups.svg', 'utf8'), /<svg/);

turnwise('run birds.json --set species.bird.speed=-1', 1);
turnwise('run birds.json --steps many', 2);
console.log('done');
