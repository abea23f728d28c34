import { DOMParser, onErrorStopParsing } from '@xmldom/xmldom';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { plotSvg } from '../../src/cli/plot.ts';

const draw = (points, style?, label = 'a') =>
  plotSvg({ title: label, xLabel: label, yLabel: label, series: [{ label, points, style }] });

const elements = (svg, tag) => [
  ...new DOMParser({ onError: onErrorStopParsing }).parseFromString(svg, 'image/svg+xml').getElementsByTagName(tag),
];
const numbers = (element, ...names) => names.map((name) => Number(element.getAttribute(name)));

/** Where the tick with this label lies, as x and y. */
function tickOf(svg, label) {
  const tick = elements(svg, 'text').find(({ textContent }) => textContent === label);
  return tick
    .getAttribute('transform')
    .match(/[\d.]+/g)
    .map(Number);
}

it('puts a point and its spread where the axes say', () => {
  const svg = draw(
    [
      { x: 100, mean: 0 },
      { x: 120, mean: 6, spread: 2 },
      { x: 150, mean: 10 },
    ],
    'points',
  );
  const [x] = tickOf(svg, '120');
  const [low, mean, high] = ['4', '6', '8'].map((label) => tickOf(svg, label)[1]);
  expect(elements(svg, 'circle').map((ring) => numbers(ring, 'cx', 'cy'))).toContainEqual([x, mean]);
  expect(elements(svg, 'line').map((bar) => numbers(bar, 'x1', 'x2', 'y1', 'y2'))).toContainEqual([x, x, low, high]);
  expect(high).toBeLessThan(low);
});

it('spaces powers of ten evenly on a logarithmic scale', () => {
  const points = [1, 10, 100].map((x) => ({ x, mean: x }));
  const svg = plotSvg({ title: '', xLabel: '', yLabel: '', scale: 'log', series: [{ label: '', points }] });
  const [first, middle, last] = elements(svg, 'circle').map((dot) => numbers(dot, 'cx', 'cy'));
  for (const axis of [0, 1]) expect(middle[axis]).toBeCloseTo((first[axis] + last[axis]) / 2);
});

it('joins points in the order of x', () => {
  const points = [1, 2, 3].map((x) => ({ x, mean: x * x, spread: 1 }));
  expect(draw([points[2], points[0], points[1]])).toBe(draw(points));
});

it('keeps text as text', () => {
  const svg = draw([], 'line', '</text><script>"&\u0000\ud800');
  expect(svg).not.toMatch(/<script|&(?!\w+;)|\p{Cs}/u);
  expect(svg).not.toContain('\u0000');
  const shown = elements(svg, 'text').map(({ textContent }) => textContent);
  expect(shown.filter((text) => text === '</text><script>"&\ufffd\ufffd')).toHaveLength(4);
});

it('keeps any data inside the picture', () => {
  const number = fc.double({ min: -1e200, max: 1e200, noNaN: true });
  const point = fc.record({ x: number, mean: number, spread: number.map(Math.abs) });
  const property = fc.property(fc.array(point, { maxLength: 4 }), (points) => {
    const svg = draw(points);
    const [width, height] = /viewBox="0 0 (\d+) (\d+)"/.exec(svg).slice(1).map(Number);
    expect(svg).not.toMatch(/NaN|Infinity/);
    for (const [, x, y] of svg.matchAll(/cx="(.+?)" cy="(.+?)"/g)) {
      expect(+x > 0 && +x < width && +y > 0 && +y < height).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it('names a bad value', () => {
  expect(() => draw([{ x: 0, mean: Number.NaN }])).toThrow(/series\[0\]\.points\[0\]\.mean must be .* got NaN/);
  expect(() => draw([{ x: 0, mean: 0, spread: -1 }])).toThrow(/spread must be a number from 0/);
});
