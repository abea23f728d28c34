import { createWorld } from 'turnwise/world';
import { expect, test } from 'vitest';
import { toTypeScript } from '../../playground/share/code.ts';
import { prettyJson } from '../../playground/share/print.ts';
import { brushesOf, painted } from '../../playground/tiles/brushes.ts';

test('each brush paints its kind, in rows of text and of numbers, whatever the legend redefines', () => {
  const legend = { 1: { speed: 0.5 }, 17: { speed: 0.25 }, '.': { speed: 0.75 }, '🌊': { layer: 'water' } };
  const scene = { tiles: { size: 10, rows: ['🌊.', [0, 17]], legend } };
  const cells = [0, 1].map((row) => ({ column: 1, row }));
  const results = brushesOf(scene).map((brush) => {
    const { rows } = createWorld(painted(scene, cells, brush)).scene.tiles;
    return [brush.name, rows[0], rows[1][1]];
  });
  expect(results).toEqual([
    ['Wall', '🌊#', 2],
    ['Floor', '🌊 ', 0],
    ['Slow', '🌊1', 1],
    ['Slow 17', '🌊.', 17],
    ['Slow .', '🌊.', 17],
    ['Water', '🌊🌊', 17],
  ]);
});

test('a long row of numbers stays on one line, in JSON and in code', () => {
  const scene = { tiles: { size: 10, rows: [Array(200).fill(0), Array(200).fill(1)] } };
  expect(prettyJson(scene)).toContain(`${JSON.stringify(scene.tiles.rows[0])},\n`);
  expect(toTypeScript(scene)).toContain(`[${scene.tiles.rows[1].join(', ')}],\n`);
});
