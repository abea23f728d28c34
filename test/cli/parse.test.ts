import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createWorld, parseScene } from '../../src/world/index.ts';
import { scratch, turnwise } from './support.ts';

const scene = { width: 300, species: { mört: { count: 2, fov: '270°' } } };
const text = JSON.stringify(scene, null, 2);

describe('a scene file is read as it was meant', () => {
  test.each([
    ['a byte order mark', Buffer.from(`\uFEFF${text}`)],
    ['a byte order mark in text', `\uFEFF${text}`],
    ['CRLF', text.replaceAll('\n', '\r\n')],
    ['UTF-16LE', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['UTF-16BE', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['UTF-16LE with no mark', Buffer.from(text, 'utf16le')],
    ['UTF-16BE with no mark', Buffer.from(text, 'utf16le').swap16()],
    ['an ArrayBuffer', new TextEncoder().encode(text).buffer],
    ['comments', `// Fish.\n${text.replace('300', '/* metres */ 300')}`],
    ['trailing commas', text.replace(/\n\s*}/g, ',$&')],
  ])('with %s', (_, source) => {
    expect(parseScene(source)).toEqual(scene);
  });

  test.each(['270°', '270 deg', '270deg', '270 degrees'])('with the angle %s', (fov) => {
    const world = createWorld(parseScene(JSON.stringify({ species: { fish: { fov } } })));
    expect(world.scene.species.fish.fov).toBe(1.5 * Math.PI);
  });
});

test.each([
  ['a duplicate key', '{\n"seed": 1,\n"seed": 2}', /^a\.json:3:1: seed is given twice, here and on line 2/],
  ['a missing comma', '{\r\n"seed": 1\r\n"width": 2}', /^a\.json:3:1: Expected a comma/],
  ['a fault after a comment of three lines', '{/* a\r b\r\n c */ "dt": x}', /^a\.json:3:13: Expected a number/],
  ['a decimal comma', '{"dt": 0,5}', /^a\.json:1:10: A number takes a decimal point/],
  ['curly quotes', '{“dt”: 1}', /^a\.json:1:2: .*straight double quotes/],
  ['a name with no quotes', '{dt : 1}', /^a\.json:1:2: The name of a field needs double quotes/],
  ['a misspelt field', '{"species": {"b": {\n  "sped": 1}}}', /^a\.json:2:3: .*species\.b\.sped.*speed/],
  [
    'an angle with no unit',
    '{"species": {"b": {\n"fov": "270"}}}',
    /^a\.json:2:8: species\.b\.fov.*degrees or radians/,
  ],
  ['Windows-1252', Buffer.from(text, 'latin1'), /^a\.json:4:5: .*Save the file as UTF-8/],
  ['a Markdown fence', '```json\n{}\n```', /^a\.json:1:1: This is a Markdown fence/],
  ['Infinity', '{"width": Infinity}', /^a\.json:1:11: JSON has no NaN or Infinity.*width/],
  ['an empty file', '', /^a\.json:1:1: The file is empty/],
  ['a cut-off file', '{"seed": 1', /^a\.json:1:11: .*the end of the file/],
])('%s is refused with its place and cause', (_, source, message) => {
  expect(() => parseScene(source, 'a.json')).toThrow(message);
});

test('the command names the line and column of a bad value in a second species', async () => {
  const folder = scratch();
  const lines = [
    '{',
    '  "species": {',
    '    "a": { "speed": 1 },',
    '    "b": {',
    '      "speed": "x"',
    '    }',
    '  }',
    '}',
  ];
  writeFileSync(join(folder, 'a.json'), lines.join('\n'));
  const { status, stderr } = await turnwise(['run', 'a.json'], folder);
  expect(status).toBe(1);
  expect(stderr).toMatch(/^error: a\.json:5:16: species\.b\.speed must be .*got "x"/);
});

test.each([
  ['run', '{"species": {"a": {"steer": [\n{"rule": "my:own"}]}}}', '2:10: Unknown rule'],
  ['render --out a.png', '{"species": {"a": {"steer": [\n{"rule": "my:own"}]}}}', '2:10: Unknown rule'],
  [
    'run',
    '{"edges": "wall", "species": {"a": {"count": 1}},\n"obstacles": [{"shape": "circle", "x": 0, "y": 0, "radius": 2000}]}',
    '2:14: The obstacles leave no room',
  ],
])('%s places a fault that only a world finds (%#)', async (command, text, message) => {
  const folder = scratch();
  writeFileSync(join(folder, 'a.json'), text);
  expect((await turnwise([...command.split(' '), 'a.json'], folder)).stderr).toContain(`error: a.json:${message}`);
});
