import { expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';
import { agents, click, frames, moveTo, readout, set, skip, until } from './playground.ts';

const count = (page) => page.evaluate(() => playground.world.columns('bird').count);

describeInBrowser('the flock page', (site) => {
  it('is what the front page shows, already moving, with links to the other scenes', async () => {
    const page = await site.open('');
    const hash = () => page.evaluate(() => playground.world.hash());
    await until(hash).not.toBe(await hash());
    await until(() => readout(page, 'Step time')).toMatch(/^(?!0\.0 )\d+\.\d ms$/);
    await page.locator('#scenes').getByRole('link', { name: 'Decide' }).click();
    await page.waitForURL('**/?scene=decide');
    expect(await agents(page, 'agent')).toHaveLength(1);
  });

  it('has no GPU switch where WebGPU has no adapter', async () => {
    const page = await site.open('', { reducedMotion: 'reduce' });
    await until(() => readout(page, 'Agents')).toBe('3,000');
    expect(await page.evaluate('navigator.gpu?.requestAdapter()')).toBeFalsy();
    await frames(page, 2);
    expect(await page.getByLabel('Run on the GPU').count()).toBe(0);
  });

  it('names an unknown scene, as text, and lists the real ones', async () => {
    const page = await site.open(`?scene=${encodeURIComponent('<b>flok</b>')}`);
    expect(await page.locator('#message').textContent()).toMatch(
      /<b>flok<\/b>.*flock, seeker, decide, reef, crowd, squads, dungeon, asteroids/,
    );
    expect(await page.locator('#scenes a').count()).toBe(8);
  });

  it('runs from 100 to 100,000 agents, and keeps the items', async () => {
    const page = await site.open('?scene=flock');
    await click(page, { x: 300, y: 300 }, { key: 'Control' });
    const items = await agents(page, 'item');
    expect(items).toHaveLength(1);
    for (const [label, expected] of [
      ['100,000', 100_000],
      ['100', 100],
    ]) {
      await set(page, 'Agents', label);
      expect(await count(page)).toBe(expected);
      await until(() => readout(page, 'Agents')).toBe(label);
      expect(await agents(page, 'item')).toEqual(items);
    }
    await set(page, 'Pick', 'Nearest');
    expect(await count(page)).toBe(100);
    await page.keyboard.press('Space');
    expect(await agents(page, 'item')).toEqual([]);
  });

  it('gathers at a green and leaves a red', async () => {
    const spot = { x: 600, y: 400 };
    const page = await site.open('?scene=flock');
    await set(page, 'Agents', '1,000');
    await set(page, 'Sight range', 1500);
    const within = async (radius) =>
      (await agents(page, 'bird')).filter(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) < radius).length;
    const soonWithin = (radius) => () => skip(page, 1).then(() => within(radius));
    async function hold(button) {
      await moveTo(page, spot);
      await page.mouse.down({ button });
      await until(async () => Math.abs((await agents(page, 'item'))[0].intensity)).toBeGreaterThan(3);
      await page.mouse.up({ button });
    }
    await hold('left');
    // Left alone, at a spacing of 17, about 125 would fill this circle.
    await until(soonWithin(100)).toBeGreaterThan(500);
    await page.keyboard.press('Space');
    await hold('right');
    await until(soonWithin(450)).toBe(0);
  });
});
