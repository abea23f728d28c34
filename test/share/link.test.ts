import { gunzipSync, gzipSync } from 'node:zlib';
import { parseScene } from 'turnwise/world';
import { expect, test, vi } from 'vitest';
import { isLink, unpackLink, writeLink } from '../../playground/share/link.ts';
import { prettyJson } from '../../playground/share/print.ts';
import { AWKWARD, CATALOGUE, ownHashes } from './scenes.ts';

function linkOf(text) {
  const data = gzipSync(text).toString('base64url');
  return `#scene=1.${data.length}.${data}`;
}
const open = async (link) => parseScene(await unpackLink(link));

test.each(Object.entries({ ...CATALOGUE, ...AWKWARD }))('a link and a file give the hashes of %s', async (_, scene) => {
  const own = ownHashes(scene);
  const link = await writeLink(scene);
  expect(new URL(link, 'https://example.com').hash).toBe(link);
  expect(ownHashes(await open(link))).toEqual(own);
  expect(ownHashes(parseScene(new TextEncoder().encode(prettyJson(scene))))).toEqual(own);
});

test('a link of version 1 opens for ever', async () => {
  const link =
    '#scene=1.120.H4sIAAAAAAAAA6tWKk5NTVGyMtdRKi5ITc5MLVayqlZKyixKAdHJ-aV5JUpWpgZgWZA6CxCzJDW1SMkqulqpqDQnVclKKS0nPzlbqTa2trYWAHfsnvdQAAAA';
  expect(await open(link)).toEqual({
    seed: 7,
    species: { bird: { count: 50, speed: 80, steer: [{ rule: 'flock' }] } },
  });
});

test('a link is what the docs say it is', async () => {
  const [version, length, data] = (await writeLink(CATALOGUE.reef)).split('.');
  expect([version, Number(length)]).toEqual(['#scene=1', data.length]);
  expect(JSON.parse(gunzipSync(Buffer.from(data, 'base64url')).toString())).toEqual(CATALOGUE.reef);
});

test('other fragments are not links, and what follows a link is ignored', async () => {
  for (const hash of ['', '#', '#about']) expect(isLink(hash)).toBe(false);
  expect(await open(`${await writeLink(CATALOGUE.seeker)}).`)).toEqual(CATALOGUE.seeker);
});

test('a link that is cut anywhere says so', async () => {
  const link = await writeLink(CATALOGUE.seeker);
  for (let end = '#scene='.length; end < link.length; end++)
    await expect(open(link.slice(0, end))).rejects.toThrow('cut short');
});

test('no changed character gives another scene', async () => {
  const link = await writeLink(CATALOGUE.seeker);
  const start = link.lastIndexOf('.') + 1;
  let opened = 0;
  for (let at = start; at < link.length; at++) {
    const outcome = await open(link.slice(0, at) + (link[at] === 'x' ? 'Q' : 'x') + link.slice(at + 1)).catch(
      (error) => error,
    );
    if (outcome instanceof Error) expect(outcome.message).toContain('damaged');
    else {
      expect(outcome).toEqual(CATALOGUE.seeker);
      opened++;
    }
  }
  // The time and the system in gzip's header mean nothing.
  expect(opened).toBeLessThan(12);
});

test('newer, foreign and overlong links are refused by name', async () => {
  await expect(open('#scene=2.anything')).rejects.toThrow('format 2, which needs a newer Turnwise');
  await expect(open(linkOf('{"version":2}'))).rejects.toThrow('needs a newer Turnwise');
  await expect(open('#scene=<script>')).rejects.toThrow('damaged');
  await expect(open(`#scene=1.1000000.${'A'.repeat(1e6)}`)).rejects.toThrow('too long');
  await expect(writeLink({ $schema: ' '.repeat(5e6) })).rejects.toThrow('Save it as a file');
});

test('a decompression bomb is dropped at the cap', async () => {
  const reads = vi.spyOn(ReadableStreamDefaultReader.prototype, 'read');
  await expect(open(linkOf(Buffer.alloc(64e6, ' ')))).rejects.toThrow('more than 4 MB');
  const unpacked = reads.mock.settledResults.reduce((sum, { value }) => sum + (value?.value?.length ?? 0), 0);
  reads.mockRestore();
  expect(unpacked).toBeGreaterThan(4e6);
  expect(unpacked).toBeLessThan(6e6);
});
