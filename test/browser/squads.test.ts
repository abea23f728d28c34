import { expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';
import { agents, click, drag, readout, skip, until } from './playground.ts';

const farthest = async (page, squad, to) =>
  Math.max(...(await agents(page, squad)).map(({ x, y }) => Math.hypot(x - to.x, y - to.y)));

async function openAtRest(site) {
  const page = await site.open('?scene=squads');
  await skip(page, 25);
  await until(() => readout(page, 'Walking')).toBe('0');
  return page;
}

describeInBrowser('the squads page', (site) => {
  it('sends those in a dragged box through a squad at rest, which goes back to its places', async () => {
    const page = await openAtRest(site);
    const tanks = await agents(page, 'tanks');
    await drag(page, { x: 500, y: 590 }, { x: 700, y: 790 });
    await until(() => readout(page, 'Selected')).toBe('24');
    await click(page, { x: 1040, y: 560 });
    await skip(page, 10);
    const blues = await agents(page, 'blues');
    await click(page, { x: 1040, y: 270 });
    await skip(page, 12);
    expect(await farthest(page, 'scouts', { x: 1040, y: 270 })).toBeLessThan(60);
    const moved = (await agents(page, 'blues')).map(({ x, y }, index) =>
      Math.hypot(x - blues[index].x, y - blues[index].y),
    );
    expect(moved.reduce((sum, each) => sum + each) / moved.length).toBeLessThan(8);
    expect(await agents(page, 'tanks')).toEqual(tanks);
  });

  it('selects a squad by its key or its button, and says so if nobody is selected', async () => {
    const page = await openAtRest(site);
    await page.keyboard.press('4');
    await until(() => readout(page, 'Selected')).toBe('4');
    await page.getByRole('button', { name: 'Reds' }).click();
    await until(() => readout(page, 'Selected')).toBe('40');
    await drag(page, { x: 400, y: 300 }, { x: 450, y: 350 });
    await until(() => readout(page, 'Selected')).toBe('0');
    await click(page, { x: 600, y: 400 });
    await page.getByText('Nobody is selected').waitFor();
  });

  it('takes a click on a unit as an order too', async () => {
    const page = await openAtRest(site);
    await page.keyboard.press('3');
    await click(page, (await agents(page, 'tanks'))[0]);
    await until(() => readout(page, 'Walking')).toBe('24');
    expect(await page.evaluate(() => playground.selected === undefined)).toBe(true);
  });

  it('sends all across, and shows whom a unit avoids on the way', async () => {
    const page = await openAtRest(site);
    await page.getByRole('button', { name: 'Send all across' }).click();
    await page.keyboard.press('p');
    await skip(page, 3.6);
    await page.evaluate(() => {
      const { world } = playground;
      playground.selected = world.agents('blues').find((unit) => world.explain(unit).avoids.length > 0);
    });
    await until(() => page.locator('.why-sight').textContent()).toMatch(/^Avoids \d+ other/);
    await skip(page, 20);
    expect(await farthest(page, 'blues', { x: 160, y: 400 })).toBeLessThan(90);
    expect(await farthest(page, 'reds', { x: 1040, y: 400 })).toBeLessThan(90);
  });
});
