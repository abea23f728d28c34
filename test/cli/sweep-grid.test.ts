import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { csvCell, readCsv } from '../../src/cli/csv.ts';
import { plotSvg } from '../../src/cli/plot.ts';
import { chart } from '../../src/cli/sweep/chart.ts';
import { allottedCores } from '../../src/cli/sweep/cores.ts';
import { parseAxis, parseValues, settings } from '../../src/cli/sweep/grid.ts';
import { parseSeeds } from '../../src/cli/sweep/plan.ts';

describe('a parameter', () => {
  it.each([
    ['1,2.5,-3', [1, 2.5, -3]],
    ['3..1', [3, 2, 1]],
    ['0..1:0.4,7', [0, 0.4, 0.8, 7]],
    ['1e-7..3e-7:1e-7', [1e-7, 2e-7, 3e-7]],
    ['0..180°:90 deg', [0, 90, 180]],
    ['wrap, wall,true', ['wrap', 'wall', true]],
  ])('reads %s', (text, values) => expect(parseAxis(`a=${text}`).values).toEqual(values));

  it('gives a decimal range exactly the values that whole-number arithmetic does', () => {
    const whole = (min, max) => fc.integer({ min, max });
    const property = fc.property(whole(-5000, 5000), whole(1, 300), whole(0, 40), (from, step, count) => {
      const { values } = parseValues('a', `${from / 1000}..${(from + step * count) / 1000}:${step / 1000}`);
      expect(values).toEqual(Array.from({ length: count + 1 }, (_, index) => (from + index * step) / 1000));
    });
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });

  it('ties paths to one value, each with its offset', () => {
    const axis = parseAxis('zone:a.range+1,b-c.minRange, b[2].range-0.2=0.3');
    expect(axis.name).toBe('zone');
    expect(Object.fromEntries(settings(axis, 0.3))).toEqual({ 'a.range': 1.3, 'b-c.minRange': 0.3, 'b[2].range': 0.1 });
    expect(settings(parseAxis('view:a.fov+10deg=90deg'), 90)).toEqual([['a.fov', '100deg']]);
  });

  it("leaves a species' name whole", () => {
    const { targets } = parseAxis('species["a,b"].speed,species.=1+1.speed=1');
    expect(targets.map(({ path }) => path)).toEqual(['species["a,b"].speed', 'species.=1+1.speed']);
  });

  it.each([
    ['a', /path=values/],
    ['a=1,,2', /no empty value/],
    ['a=1,1.0', /each value once/],
    ['a=0..1:0', /step above 0/],
    ['a=0...5', /from\.\.to:step/],
    ['a=0:1:0.1', /from\.\.to:step/],
    ['a=0..1:1e-9', /at most/],
    ['a=90,180deg', /degrees throughout/],
    ['a+1=2', /named/],
    ['n:a+1=90deg', /their unit/],
  ])('refuses %s', (text, message) => expect(() => parseAxis(text)).toThrow(message));
});

it('reads seeds as a count or as themselves', () => {
  expect(['3', '3..3', '9,2'].map((text) => parseSeeds(text, 5))).toEqual([[5, 6, 7], [3], [9, 2]]);
  for (const text of ['0', '1.5', 'many']) expect(() => parseSeeds(text, 1)).toThrow(/--seeds must be/);
});

it("keeps within Slurm's allocation", () => {
  expect(allottedCores({}, 64)).toBe(64);
  expect(allottedCores({ SLURM_CPUS_ON_NODE: '8' }, 64)).toBe(8);
  expect(allottedCores({ SLURM_CPUS_ON_NODE: '8', SLURM_CPUS_PER_TASK: '4' }, 64)).toBe(4);
  expect(allottedCores({ SLURM_CPUS_PER_TASK: '4' }, 2)).toBe(2);
});

it('reads back the cells that it writes', () => {
  const cells = ['a,b', '', 'say "x"', '"', 'plain', ' padded ', ''];
  expect(readCsv(cells.map(csvCell).join(','))).toEqual([cells]);
});

it('plots the mean and the sample deviation over seeds, and skips empty cells', async () => {
  const rows = ['1,wrap,10,1,1', '2,wrap,10,2,3', '3,wrap,10,3,5', '4,wrap,20,1,7', '5,wrap,20,2,', '6,wall,10,1,2'];
  const expected = plotSvg({
    title: 'milling: mean ± standard deviation over 3 seeds',
    xLabel: 'a.fov (degrees)',
    yLabel: 'milling',
    series: [
      {
        label: 'edges = wrap',
        points: [
          { x: 10, mean: 3, spread: 2 },
          { x: 20, mean: 7 },
        ],
      },
      { label: 'edges = wall', points: [{ x: 10, mean: 2 }] },
    ],
  });
  expect(await chart({ header: 'run,edges,species.a.fov_deg,seed,milling', rows }, 'milling')).toContain(expected);
});

it('refuses to plot a cell that is no number', async () => {
  const table = { header: 'run,width,seed,milling', rows: ['1,10,1,0.5', '2,10,2,oops'] };
  await expect(chart(table, 'milling')).rejects.toThrow(/mean must be .* got NaN/);
});
