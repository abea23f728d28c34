import { expect, inject, it, onTestFinished } from 'vitest';
import { writeLink } from '../../playground/share/link.ts';
import { FIREFOX } from '../../scripts/find-program.ts';
import { CATALOGUE } from '../share/scenes.ts';
import { describeWith, launchFirefox, PATIENCE } from './engines.ts';

describeWith(FIREFOX, 'Firefox', (path) => {
  it('plays on the fallback renderer, opens a link, and refuses a damaged one', async () => {
    const browser = await launchFirefox(path);
    onTestFinished(() => browser.close());
    const [page] = await browser.pages();
    page.setDefaultTimeout(PATIENCE);
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));

    await page.goto(`${inject('pagesAddress')}?scene=reef`);
    await page.waitForFunction(() => window.playground?.world.steps > 5);
    const shown = await page.evaluate(() => {
      const { canvas, view } = playground;
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return { renderer: view.renderer, colours: new Set(new Uint32Array(data.buffer)).size };
    });
    expect(shown.renderer).toBe('canvas2d');
    expect(shown.colours).toBeGreaterThan(10);

    const link = await writeLink({ ...CATALOGUE.reef, seed: 77 });
    await page.goto(inject('pagesAddress') + link);
    await page.waitForFunction(() => window.playground?.world.scene.seed === 77);
    // Each browser checks the gzip checksum, which lies just before the last four bytes, with code of its own.
    const damaged = link.slice(0, -8) + (link.at(-8) === 'x' ? 'y' : 'x') + link.slice(-7);
    await page.evaluate((hash) => location.assign(hash), damaged);
    await page.waitForFunction(() => document.getElementById('message').textContent.includes('damaged'));
    expect(errors).toEqual([]);
  });
});
