import { expect, test } from 'vitest';
import { readCsv } from '../../src/cli/csv.ts';
import { chart } from '../../src/cli/sweep/chart.ts';
import { countPoints, settings, valuesAt } from '../../src/cli/sweep/grid.ts';
import { readPoints } from '../../src/cli/sweep/points.ts';
import { workspace } from './workspace.ts';

const { run, write, path } = workspace();

function pointsIn(text) {
  write('design.csv', text);
  const axes = readPoints(path('design.csv'));
  const at = (point) => valuesAt(axes, point).flatMap((value, index) => settings(axes[index], value));
  return Array.from({ length: countPoints(axes) }, (_, point) => Object.fromEntries(at(point)));
}

test.each([
  ['plain', 'a.b,c[0],d\n1.5,20,true\n0.25,-3,false\n1.5,20,true\n'],
  ['from pandas', ',a.b,c[0],d\n0,1.5,20.0,True\n1,0.25,-3.0,False\n2,1.5,20.0,True\n'],
  ['from R', '"";"a.b";"c[0]";"d"\r\n"1";1,5;20;TRUE\r\n"2";0,25;-3;FALSE\r\n"3";1,5;20;TRUE\r\n'],
  ['from NumPy', '# a.b c[0] d\n1.500e+00 2.000e+01 true\n2.500e-01 -3.000e+00 false\n1.500e+00 2.000e+01 true\n'],
  ['from a spreadsheet', '\ufeffa.b,c[0],d,\n1.5,20,TRUE,\n,,,\n0.25,-3,FALSE,\n1.5,20,TRUE,'],
])('a design %s gives a point a row', (_, text) => {
  const first = { 'a.b': 1.5, 'c[0]': 20, d: true };
  expect(pointsIn(text)).toEqual([first, { 'a.b': 0.25, 'c[0]': -3, d: false }, first]);
});

test('a heading may tie paths, and degrees are marked in it or in the cells', () => {
  expect(pointsIn('"size:width+200,height",fov_deg,turn,edges\n400,90,45deg,wall\n')).toEqual([
    { width: 600, height: 400, fov: '90deg', turn: '45deg', edges: 'wall' },
  ]);
  expect(pointsIn('width\n1\n2\n')).toEqual([{ width: 1 }, { width: 2 }]);
});

test('a first point with no number is not taken for the header', () => {
  const points = pointsIn('Ranges, by edges\nr:species.a.range,edges\nunlimited,wrap\n5,wall\n9,wall\n');
  expect(points.map((point) => point['species.a.range'])).toEqual(['unlimited', 5, 9]);
  expect(pointsIn('species.a.range\nunlimited\n5\n9\n')).toHaveLength(3);
  expect(() => pointsIn('width,edges\n,wrap\n5,wall\n9,wall\n')).toThrow(/line 2: width must be a number/);
});

test.each([
  ['1,2\n3,4\n', /needs a first line with the path of each column/],
  ['', /needs a first line/],
  ['a,b\n', /no points/],
  ['a,b\n1,2\n3,\n', /line 3: b must be a number/],
  ['a,b\n1,2\n3\n', /line 3: it has 1 cells/],
  ['a,b\n1,90deg\n3,2\n', /line 3: b must be in degrees throughout/],
  ['a,,b\n1,2,3\n', /line 1: A heading must be a path/],
  ['a\tb\n1,234\t2\n', /line 2: .*decimals or thousands\. Save the file with decimal points/],
])('the design %j is refused', (text, message) => {
  expect(() => pointsIn(text)).toThrow(message);
});

test('a sweep runs each point with each value of --vary', async () => {
  write('design.csv', 'species.fish.count,species.fish.speed\n3,10\n5,20\n');
  const grid = ['--points', 'design.csv', '--vary', 'dt=0.01,0.02'];
  const { stdout } = await run('sweep', 'scene.json', ...grid, '--measure', 'speed', '--steps', '1', '--jobs', '1');
  const [header, ...rows] = readCsv(stdout.trimEnd());
  const column = (name) => rows.map((row) => Number(row[header.indexOf(name)]));
  expect(column('dt')).toEqual([0.01, 0.02, 0.01, 0.02]);
  expect(column('count')).toEqual([3, 3, 5, 5]);
  expect(column('speed')).toEqual([10, 10, 20, 20].map((speed) => expect.closeTo(speed, 3)));
});

test('a sampled design is plotted as a scatter, with no label for each point', async () => {
  const rows = Array.from({ length: 30 }, (_, run) => `${run + 1},${Math.sin(run)},${Math.cos(run)},1,${run}`);
  const svg = await chart({ header: 'run,a,other,seed,milling', rows }, 'milling');
  expect(svg.match(/<circle/g)).toHaveLength(30);
  expect(svg).not.toContain('other =');
});
