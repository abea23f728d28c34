// Scene files and share links, damaged as people and programs damage them.

import assert from 'node:assert';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { createWorld, parseScene, type Scene, type World } from 'turnwise/world';
import { checkPlayable } from '../../playground/share/limits.ts';
import { unpackLink } from '../../playground/share/link.ts';
import { Dice } from './dice.ts';
import { refusalOf } from './refusal.ts';
import { holdersIn, RULES, randomScene } from './scenes.ts';
import { expectValid, isClearError } from './valid.ts';

type Note = (outcome: string) => void;

const STEPS = 3;
/** A slip can make a valid scene of millions, which would only be slow. */
const MOST_AGENTS = 300;
const JSON_JUNK = [
  ...[null, true, '', 'a', '5', '90deg', '1e99deg', 'unlimited', '__proto__', 'goTo', 'my:none', 'x'.repeat(300)],
  ...[0, -1, 0.5, 1, 2, 1e-6, 1e-7, 1e6, 1e9, -1e9, 2e9, 1e39, Number.MAX_VALUE, Number.MIN_VALUE],
  ...[[], [[]], [null], [1, 2], ['a', 'a'], {}, { x: 1 }, { x: 0, y: 0 }, { rule: 'goTo' }, { length: 1e9 }],
];
const TOKENS = [
  ...'{}[],:"\'\\/*-+.e09 \t\r\n\0\u00a0\u200b\ufeff\ufffd\ud800“°',
  ...['//', '/*', '*/', '\\u', '\\u0000', 'e999', 'e-999', 'null', 'NaN', '"__proto__":{},', '[', '['.repeat(200)],
];
const LINK_TOKENS = [...'Aa0-_.=+/%# \n)…', '%20', '%2E', '&amp;', '1.', '999999999999'];

const folder = new URL('../../scenes/', import.meta.url);
const CATALOGUE = readdirSync(folder)
  .sort()
  .map((file) => JSON.parse(readFileSync(new URL(file, folder), 'utf8')));
for (const { species } of CATALOGUE) {
  for (const each of Object.values<{ count?: number }>(species)) each.count &&= Math.min(each.count, 12);
}

function anyScene(dice: Dice) {
  return dice.chance(0.3) ? dice.from(CATALOGUE) : randomScene(dice);
}

function mutateStructure(dice: Dice, scene) {
  const copy = JSON.parse(JSON.stringify(scene));
  const holders = holdersIn(copy);
  const [holder, donor] = [dice.from(holders), dice.from(holders)];
  const [key = 'extra', donorKey = 'extra'] = [holder, donor].map((each) => dice.from(Object.keys(each)));
  const set = (name, value) =>
    Reflect.defineProperty(holder, name, { value: structuredClone(value), enumerable: true });
  const scaled = typeof holder[key] === 'number' ? holder[key] * dice.pick(-1, 0, 1e-3, 1e3, 1e6) : [holder[key]];
  dice.pick(
    () => set(key, dice.from(JSON_JUNK)),
    () => set(key, scaled),
    () => set(key, donor[donorKey]),
    () => set(donorKey, donor[donorKey]),
    () => (Array.isArray(holder) ? holder.push(holder[key]) : delete holder[key]),
  )();
  return copy;
}

function mutateText(dice: Dice, text: string, tokens: string[]): string {
  const at = dice.below(text.length + 1);
  const end = at + dice.pick(1, 1, 1, 4, 40);
  const [before, part, after] = [text.slice(0, at), text.slice(at, end), text.slice(end)];
  const token = dice.from(tokens);
  const digit = text.slice(at).replace(/\d/, String(dice.below(10)));
  return before + dice.pick('', after, token + after, token + part + after, part + part + after, digit, digit);
}

/** As editors save it: the same scene in other bytes. */
function saved(dice: Dice, scene): Buffer {
  const text = JSON.stringify(scene, null, dice.pick(0, 2, '\t'))
    .replace(/(?<=[^{[\s])\n\s*[}\]]/g, dice.pick('$&', ',$&'))
    .replaceAll('\n', dice.pick('\n', '\r\n', '\r', ' // a "note"\n', ' /* } */\n'));
  const marked = dice.pick('', '\ufeff') + text;
  const wide = () => Buffer.from(marked, 'utf16le');
  return dice.pick(
    () => Buffer.from(marked),
    wide,
    () => wide().swap16(),
  )();
}

function mutatedFile(dice: Dice, scene): string | Uint8Array {
  const text = JSON.stringify(scene, null, dice.pick(0, 1));
  const flipped = (bytes: Buffer) =>
    bytes.fill(dice.below(256), ...[dice.below(bytes.length)].flatMap((at) => [at, at + 1]));
  return dice.pick(
    () => saved(dice, mutateStructure(dice, scene)),
    () => JSON.stringify(mutateStructure(dice, scene)),
    () => JSON.stringify(mutateStructure(dice, mutateStructure(dice, scene))),
    () => mutateText(dice, text, TOKENS),
    () => mutateText(dice, mutateText(dice, text, TOKENS), TOKENS),
    () => flipped(saved(dice, scene)),
  )();
}

function plainJson(source: string | Uint8Array | ArrayBuffer): unknown {
  try {
    return JSON.parse(typeof source === 'string' ? source : new TextDecoder().decode(source));
  } catch {
    return undefined;
  }
}

function open(source: string | Uint8Array | ArrayBuffer): string {
  let scene: Scene;
  let world: World | undefined;
  const fault = refusalOf(() => {
    scene = parseScene(source, 'file');
  });
  if (fault) {
    assert.match(fault.message, /^file:\d+:\d+: \S/);
    return 'refused';
  }
  const plain = plainJson(source);
  if (plain !== undefined) assert.deepStrictEqual(scene, plain);
  const agents = Object.values(scene.species ?? {}).reduce((sum, { count = 0 }) => sum + count, 0);
  if (refusalOf(() => checkPlayable(scene)) || agents > MOST_AGENTS) return 'heavy';
  const refusal = refusalOf(() => {
    world = createWorld(scene, { rules: RULES });
    for (let step = 0; step < STEPS; step++) world.step();
  });
  if (world) expectValid(world);
  world?.dispose();
  return refusal ? 'refused' : 'ran';
}

export function fileCase(seed: number, note: Note): void {
  const dice = new Dice(seed);
  const scene = anyScene(dice);
  // A scene of extreme numbers can be one that is refused.
  if (dice.chance(0.1) && !refusalOf(() => parseScene(JSON.stringify(scene)))) {
    assert.deepStrictEqual(parseScene(saved(dice, scene)), JSON.parse(JSON.stringify(scene)));
  }
  note(open(mutatedFile(dice, scene)));
}

export async function linkCase(seed: number, note: Note): Promise<void> {
  const dice = new Dice(seed);
  const scene = anyScene(dice);
  const isLinkWhole = dice.chance(0.3);
  const content = Buffer.from(isLinkWhole ? mutatedFile(dice, scene) : JSON.stringify(scene));
  const data = gzipSync(content).toString('base64url');
  let link = `1.${data.length}.${data}`;
  if (!isLinkWhole) {
    // The head is short, and would otherwise seldom be hit.
    const end = dice.pick(12, link.length, link.length);
    link = mutateText(dice, link.slice(0, end), LINK_TOKENS) + link.slice(end);
  }
  let bytes: ArrayBuffer;
  try {
    bytes = await unpackLink(`#scene=${link}`);
  } catch (error) {
    if (isLinkWhole || !isClearError(error)) throw error;
    assert.match(error.message, /^This link (is damaged|is cut short|has format)/);
    note('link refused');
    return;
  }
  assert(content.equals(new Uint8Array(bytes)), 'A changed link gave another scene.');
  note(open(bytes));
}
