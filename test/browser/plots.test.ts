import { expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';
import { load, openScene } from './inspector-stage.ts';
import { frames, steps, until } from './playground.ts';

const ring = (count, headingAt) => ({
  species: {
    fish: {
      speed: 1e-3,
      agents: Array.from({ length: count }, (_, index) => {
        const angle = (index / count) * 2 * Math.PI;
        return { x: 400 + 100 * Math.cos(angle), y: 300 + 100 * Math.sin(angle), heading: headingAt(angle) };
      }),
    },
  },
});

describeInBrowser('the plots', (site) => {
  it('show the measures of a mill and of a parallel group, and measure only while in sight', async () => {
    const page = await openScene(
      site,
      ring(6, (angle) => angle + Math.PI / 2),
    );
    const values = () => page.locator('.plot output').allTextContents();
    await page.keyboard.press('p');
    await steps(page, 20);
    expect(await values()).toEqual(['–', '–', '–', '–', '–']);

    await page.getByRole('tab', { name: 'Measures' }).click();
    await until(values).toEqual(['0.00', '1.00', '100', '1', '0']);
    expect(await page.locator('.plot canvas').count()).toBe(5);
    await load(
      page,
      ring(4, () => 1),
    );
    await until(values).toEqual(['1.00', '0.00', '141', '1', '0']);

    await page.getByRole('tab', { name: 'Play' }).click();
    await frames(page, 3);
    await load(page, {});
    await steps(page, 20);
    expect((await values())[0]).toBe('1.00');
    await page.getByRole('tab', { name: 'Measures' }).click();
    await until(values).toEqual(['–', '–', '–', '0', '–']);
  });

  it('show the other measures on request', async () => {
    const page = await openScene(
      site,
      ring(4, () => 1),
    );
    const value = (label) => () => page.locator(`output[aria-label="${label}"]`).textContent();
    await page.keyboard.press('p');
    await page.getByRole('tab', { name: 'Measures' }).click();
    await page.getByText('More measures').click();
    await until(value('Speed')).toBe('0.001');
    await until(value('Nematic order')).toBe('1.00');
    await until(value('Binder cumulant')).toBe('0.67');
  });

  it('leave a gap for the time that they were out of sight', async () => {
    const page = await openScene(
      site,
      ring(4, () => 1),
    );
    /** How many separate stretches of the line there are, from left to right. Only the line has a hue. */
    const stretches = () =>
      page
        .locator('.plot canvas')
        .nth(2)
        .evaluate((canvas) => {
          const { data, width } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
          const columns = Array(width).fill(' ');
          for (let at = 0; at < data.length; at += 4)
            if (data[at + 2] - data[at] > 120 && data[at + 3] > 200) columns[(at / 4) % width] = '-';
          return columns.join('').match(/-{3,}/g)?.length ?? 0;
        });
    await page.keyboard.press('p');
    await page.getByRole('tab', { name: 'Measures' }).click();
    await steps(page, 60);
    await until(stretches).toBe(1);
    await page.getByRole('tab', { name: 'Play' }).click();
    await steps(page, 60);
    await page.getByRole('tab', { name: 'Measures' }).click();
    await steps(page, 60);
    expect(await stretches()).toBe(2);
  });
});
