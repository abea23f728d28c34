import { readFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { parseScene } from 'turnwise/world';
import { expect, it } from 'vitest';
import { toTypeScript } from '../../playground/share/code.ts';
import { unpackLink, writeLink } from '../../playground/share/link.ts';
import { AWKWARD, CATALOGUE, MARKUP, ownHashes } from '../share/scenes.ts';
import { describeInBrowser } from './harness.ts';
import { frames, until } from './playground.ts';
import { hashesOnPage, showShare } from './share-page.ts';

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
const message = (page) => page.locator('#message').textContent();
const sceneOn = (page) => page.evaluate(() => JSON.stringify(window.playground?.scene));

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
}

async function choose(page, name, text) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Open file')]);
  await chooser.setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
}

async function drop(page, name, text) {
  const dataTransfer = await page.evaluateHandle(
    ([name, text]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], name));
      return transfer;
    },
    [name, text],
  );
  await page.dispatchEvent('#frame', 'dragover', { dataTransfer });
  expect(await page.getByText('Drop a scene file').isVisible()).toBe(true);
  await page.dispatchEvent('.share-drop', 'drop', { dataTransfer });
}

function linkOf(text) {
  const data = gzipSync(text).toString('base64url');
  return `#scene=1.${data.length}.${data}`;
}

describeInBrowser('sharing', (site) => {
  it('copies a link and code of the edited scene, and the link gives its hashes', async () => {
    const page = await site.open('?scene=seeker', { permissions: ['clipboard-read', 'clipboard-write'] });
    await showShare(page);
    await page.evaluate(() => playground.apply({ ...playground.scene, seed: 99 }));
    const scene = JSON.parse(await sceneOn(page));
    const copied = async (button, status) => {
      await press(page, button);
      await page.getByText(status).waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    };
    expect(await copied('Copy TypeScript', 'Copied the code')).toBe(toTypeScript(scene));
    await page.goto(await copied('Copy link', 'Copied the link'));
    expect(await hashesOnPage(page)).toEqual(ownHashes(scene));
    expect(scene.seed).toBe(99);
  });

  it('copies a link where the clipboard can be written only during the click, as in Safari', async () => {
    const page = await site.open('?scene=seeker', { permissions: ['clipboard-read', 'clipboard-write'] });
    await showShare(page);
    await page.evaluate(() => {
      for (const name of ['write', 'writeText']) {
        const write = navigator.clipboard[name].bind(navigator.clipboard);
        navigator.clipboard[name] = (data) =>
          window.event?.type === 'click' ? write(data) : Promise.reject(new DOMException('', 'NotAllowedError'));
      }
    });
    await press(page, 'Copy link');
    await until(() => page.locator('.share-status').first().textContent()).not.toBe('');
    const { hash } = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    expect(parseScene(await unpackLink(hash))).toEqual(CATALOGUE.seeker);

    await page.evaluate(() => Object.defineProperty(navigator, 'clipboard', { value: undefined }));
    await press(page, 'Copy link');
    await page.getByText('Copy the link from here').waitFor();
    expect(await page.getByLabel('The link to copy').inputValue()).toContain(hash);
  });

  it('opens the link that the first release wrote', async () => {
    const link = (await readFile('test/formats/v1/town.link.txt', 'utf8')).trim();
    expect(await hashesOnPage(await site.open(link))).toEqual(ownHashes(parseScene(await unpackLink(link))));
  });

  it('opens links with awkward names as text, and refuses bad ones with a message', async () => {
    const link = await writeLink(AWKWARD.names);
    const page = await site.open(link);
    expect(await hashesOnPage(page)).toEqual(ownHashes(AWKWARD.names));
    for (const [hash, said] of [
      [link.slice(0, -9), 'cut short'],
      [linkOf(Buffer.alloc(2e7, ' ')), 'too large'],
      [linkOf(JSON.stringify({ [MARKUP]: 1 })), '<img src=x'],
      [linkOf('{"species":{"a":{"count":9000000}}}'), 'species.a.count'],
    ]) {
      await page.evaluate((hash) => location.assign(hash), hash);
      await until(() => message(page)).toContain(said);
    }
    expect(await page.evaluate(() => [window.hacked, document.querySelector('img[src=x]')])).toEqual([undefined, null]);
  });

  it('saves and opens files, and a bad one leaves the scene running', async () => {
    const page = await site.open('?scene=seeker');
    await showShare(page);
    const file = await saved(page, 'Save file');
    expect([file.name, parseScene(file.bytes)]).toEqual(['seeker.json', JSON.parse(await sceneOn(page))]);

    await choose(page, 'mine.json', `// A comment.\n${JSON.stringify(CATALOGUE.choice)}`);
    await page.getByText('Opened mine.json').waitFor();
    expect(await hashesOnPage(page)).toEqual(ownHashes(CATALOGUE.choice));
    await drop(page, 'dropped.json', JSON.stringify(AWKWARD.rules));
    await until(() => sceneOn(page)).toBe(JSON.stringify(AWKWARD.rules));

    // No cap sees that each agent must search thousands of crossing rims for a free spot.
    const obstacles = Array.from({ length: 3000 }, (_, at) => ({
      shape: 'circle',
      x: 400 + Math.cos(at),
      y: 300 + Math.sin(at),
      radius: 40,
    }));
    const trap = { obstacles, species: { a: { count: 500, start: { x: 400, y: 300, radius: 1 } } } };
    for (const [name, text, said] of [
      [`${MARKUP}.json`, '{"seed": }', 'onerror'],
      ['big.json', ' '.repeat(5e6), 'too large'],
      ['rule.json', '{"species":{"a":{"steer":[\n{"rule":"my:own"}]}}}', 'rule.json:2:9: Unknown rule "my:own"'],
      ['many.json', '{"species":{"a":\r\n{"count": 3000000}}}', 'many.json:2:11: This scene is too heavy'],
      ['trap.json', JSON.stringify(trap), 'placing its agents and taking its first steps took more than'],
    ]) {
      await drop(page, name, text);
      await until(() => message(page)).toContain(said);
    }
    expect(await sceneOn(page)).toBe(JSON.stringify(AWKWARD.rules));
    expect(await page.locator('img[src=x]').count()).toBe(0);
  });

  it('refuses a link that needs too much memory, and opens it if the person insists', async () => {
    const page = await site.open('?scene=seeker', { reducedMotion: 'reduce' });
    const steer = Array.from({ length: 40 }, (_, at) => ({ rule: 'repel', of: 'b', memory: at + 1 }));
    const scene = { species: { b: {}, a: { count: 1e5, speed: 1, steer } } };
    await page.waitForFunction(() => 'playground' in window);
    await page.evaluate((hash) => location.assign(hash), await writeLink(scene));
    await until(() => message(page)).toContain('it needs more than 1 GB of memory. Use fewer');
    // The test machine is spared the memory.
    await page.evaluate(() => {
      playground.open = (scene) => Object.assign(window, { opened: scene });
    });
    await press(page, 'Play it anyway');
    expect(await page.evaluate(() => opened)).toEqual(scene);
    expect(await message(page)).toBe('');
  });

  it('pauses a scene whose steps come to hold up the page', async () => {
    const page = await site.open('?scene=seeker');
    await page.waitForFunction(() => 'playground' in window);
    await page.evaluate(() => {
      playground.stepTime = 5000;
      playground.emit('step');
    });
    expect(await page.evaluate(() => playground.paused)).toBe(true);
    expect(await message(page)).toContain('a step took 5.0 seconds');
  });

  it('saves a PNG and a clip that hold the agents and the overlay', async () => {
    const page = await site.open('?scene=seeker', { colorScheme: 'dark' });
    await showShare(page);
    await page.evaluate(() => {
      playground.open({ species: { a: { radius: 150, agents: [{ x: 400, y: 300 }] } } });
      playground.onDraw(({ context }) => {
        context.save();
        context.resetTransform();
        context.fillStyle = '#f00';
        context.fillRect(0, 0, 40, 40);
        context.restore();
      });
    });
    await frames(page, 2);
    const picture = await saved(page, 'Save PNG');
    await press(page, 'Record a clip');
    await page.waitForTimeout(1000);
    await frames(page, 10);
    const clip = await saved(page, 'Stop and save');
    expect([picture.name, clip.name]).toEqual([expect.stringMatching(/\.png$/), expect.stringMatching(/\.webm$/)]);

    for (const [tag, { bytes }] of [
      ['img', picture],
      ['video', clip],
    ]) {
      const colours = await page.evaluate(
        async ([tag, bytes]) => {
          const media = document.createElement(tag);
          media.src = URL.createObjectURL(new Blob([new Uint8Array(bytes)]));
          await (tag === 'img' ? media.decode() : Object.assign(media, { muted: true }).play());
          const context = new OffscreenCanvas(100, 100).getContext('2d');
          context.drawImage(media, 0, 0, 100, 100);
          return [1, 50].map((at) =>
            [...context.getImageData(at, at, 1, 1).data].map((byte) => Math.round(byte / 255)),
          );
        },
        [tag, [...bytes]],
      );
      expect(colours, tag).toEqual([
        [1, 0, 0, 1],
        [0, 1, 1, 1],
      ]);
    }
  });
});
