import { expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';

/** Runs in the page. */
async function hashes(counts) {
  const { createWorld, flock } = window.turnwise;
  const scene = { width: 2000, height: 1500, species: { a: { count: 6000, speed: 90, steer: [flock()] } } };
  const worlds = counts.map((threads) => createWorld(scene, { threads }));
  await new Promise((resolve) => setTimeout(resolve, 1000));
  return worlds.map((world) => {
    for (let step = 0; step < 20; step++) world.step();
    const result = [world.threads, world.hash()];
    world.dispose();
    return result;
  });
}

describeInBrowser('threads in a page', (site) => {
  it('share the steps on an isolated page, with the same bits', async () => {
    const page = await site.openBlank('');
    const [one, three] = await page.evaluate(hashes, [1, 3]);
    expect([one[0], three]).toEqual([1, [3, one[1]]]);
  });

  it('fall back to one, and say so, on a page that is not isolated', async () => {
    const isolated = await site.openBlank('');
    const address = isolated.url();
    const page = await isolated.context().browser().newPage();
    await page.route('**/blank.html', async (route) =>
      route.fulfill({ contentType: 'text/html', body: await (await route.fetch()).text() }),
    );
    const warning = page.waitForEvent(
      'console',
      (message) => message.type() === 'warning' && /Turnwise/.test(message.text()),
    );
    await page.goto(address);
    expect((await page.evaluate(hashes, [2]))[0][0]).toBe(1);
    expect((await warning).text()).toMatch(/one thread, not 2.*cross-origin-isolated/);
    await page.close();
  });

  it('a page that is full of worlds says why, and has room again once they are disposed of', async () => {
    const page = await site.open('blank.html');
    const found = await page.evaluate(() => {
      const kept = [];
      function fill() {
        const worlds = [];
        try {
          while (worlds.length < 2000) {
            worlds.push(turnwise.createWorld({ species: { a: { count: 2, radius: 1 } } }));
            kept.push(worlds.at(-1).on('touch', 'a', 'a', () => {}));
          }
        } catch ({ message }) {
          for (const world of worlds) world.dispose();
          return { count: worlds.length, message };
        }
      }
      return [fill(), fill()];
    });
    for (const { count, message } of found) {
      expect(count).toBeGreaterThan(100);
      expect(message).toMatch(/10 GB of address space.*dispose\(\)/);
    }
  });

  it('a thousand worlds can be made in turn, with none disposed of', async () => {
    const page = await site.openBlank('');
    const steps = await page.evaluate(() => {
      let total = 0;
      for (let seed = 0; seed < 1000; seed++) {
        const world = window.turnwise.createWorld({ seed, species: { a: { count: 20, speed: 90 } } });
        world.step();
        total += world.steps;
      }
      return total;
    });
    expect(steps).toBe(1000);
  });
});
