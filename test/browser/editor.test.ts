import { expect, it } from 'vitest';
import schema from '../../scene.schema.json' with { type: 'json' };
import { box, button, enter, onScreen, openEditor, POND, scene } from './editor-page.ts';
import { describeInBrowser } from './harness.ts';
import { steps, until } from './playground.ts';

const undo = (page) => page.keyboard.press('Control+z');
const near = (value: number) => expect.closeTo(value, -1);

/** No trial starts until the result is called. */
async function holdTrials(page) {
  let release: () => void;
  const released = new Promise((resolve) => (release = resolve));
  await page.context().route(/trial/, (route) => released.then(() => route.continue()));
  return release;
}

describeInBrowser('the editor', (site) => {
  it('sets a mass, fixes it, and sets a level', async () => {
    const page = await openEditor(site);
    const fish = async () => (await scene(page)).species.fish;
    await page.locator('.edit-more').first().click();
    await enter(page, 'Mass', '40');
    await button(page, 'Mass fixed').click();
    expect((await fish()).mass).toBe('fixed');
    expect(await box(page, 'Mass').inputValue()).toBe('fixed');
    await button(page, 'Mass fixed').click();
    expect((await fish()).mass).toBe(40);
    await enter(page, 'Mass', 'Fixed');
    expect(await box(page, 'Level').getAttribute('placeholder')).toBe('ground');
    await enter(page, 'Level', 'air');
    expect(await fish()).toMatchObject({ mass: 'fixed', level: 'air' });
  });

  it('edits fields without a restart, and shows a refusal beside its field', async () => {
    const page = await openEditor(site);
    const fish = async () => (await scene(page)).species.fish;
    const problem = (field: string) => page.locator(`[data-field="${field}"] > [role="alert"]`).textContent();
    await page.evaluate(() => Object.assign(window, { first: playground.world.agents('fish')[0] }));

    expect(await box(page, 'Turn rate').inputValue()).toBe('180');
    await enter(page, 'Turn rate', '90');
    expect(await page.evaluate(() => first.turnRate)).toBeCloseTo(Math.PI / 2);
    await button(page, 'Turn rate unlimited').click();
    expect((await fish()).turnRate).toBe('unlimited');
    await button(page, 'Turn rate: back to default').click();
    expect(await fish()).not.toHaveProperty('turnRate');

    await enter(page, 'Speed', '-5');
    expect(await problem('speed')).toBe('Speed must be a number from 0 to 1e9; got -5.');
    expect(await box(page, 'Speed').inputValue()).toBe('-5');
    await enter(page, 'Count', '10000000');
    expect(await problem('count')).toMatch(/too heavy/);
    await page.locator('.edit-more').first().click();
    await box(page, 'Solid').click();
    expect(await problem('radius')).toMatch(/above 0 when the species is solid/);
    expect(await box(page, 'Solid').isChecked()).toBe(false);
    expect(await fish()).toEqual({ ...POND.species.fish, turnRate: undefined });
    await page.locator('#pause').click();
    await steps(page, 2);

    const slider = box(page, 'Speed slider');
    await slider.scrollIntoViewIfNeeded();
    const track = await slider.boundingBox();
    const seen = new Set();
    await page.mouse.move(track.x + track.width / 2, track.y + track.height / 2);
    await page.mouse.down();
    for (const share of [0.6, 0.7, 0.9]) {
      await page.mouse.move(track.x + track.width * share, track.y + track.height / 2);
      await until(async () => String((await fish()).speed)).toBe(await box(page, 'Speed').inputValue());
      seen.add((await fish()).speed);
    }
    await page.mouse.up();
    expect(seen.size).toBe(3);
    await undo(page);
    expect((await fish()).speed).toBe(50);
    expect(await slider.evaluate((element) => element === document.activeElement)).toBe(true);
    expect(await slider.boundingBox()).toEqual(track);
    expect(await page.evaluate(() => first.alive)).toBe(true);
  });

  it('adds, orders and nests rules, and keeps any species name as text', async () => {
    const page = await openEditor(site);
    const card = (label: string) => page.getByRole('listitem', { name: label, exact: true });
    const steer = async () => (await scene(page)).species.fish.steer;

    await button(page, 'Move flock down').click();
    expect(await page.evaluate(() => document.activeElement.ariaLabel)).toBe('Move flock down');
    await card('Rule 2, flock').locator('.edit-more').click();
    await button(page, 'Move into…').click();
    await button(page, 'Rule 1, sum').click();
    await card('Rule 1.2, flock').getByRole('button', { name: 'food' }).click();
    const inside = (of: string) => [
      {
        rule: 'sum',
        rules: [
          { rule: 'attract', of: [of, 'fish'] },
          { rule: 'flock', of },
        ],
      },
    ];
    expect(await steer()).toEqual(inside('food'));

    await page.getByLabel('Species to edit').getByRole('button', { name: 'food' }).click();
    const places = (name: string) => page.evaluate((of) => playground.world.agents(of).map(({ x, y }) => [x, y]), name);
    const before = await places('food');
    for (const name of ['<img src=x onerror=alert(1)>', 'a.b', '__proto__']) {
      await enter(page, 'Name', name);
      expect(await steer()).toEqual(inside(name));
      expect(await places(name)).toEqual(before);
      await enter(page, 'Count', '-1');
      expect(await page.locator('[data-field="count"] [role="alert"]').textContent()).toMatch(/^Count must be/);
      expect(await page.locator('.edit img').count()).toBe(0);
    }
    await enter(page, 'Name', 'fish');
    expect(await page.locator('.edit [role="alert"]').textContent()).toMatch(/already/);
    await page.keyboard.press('Escape');

    const names = Object.values(schema.definitions).flatMap((each) => each.properties?.rule?.const ?? []);
    for (const name of names) {
      await button(page, 'Add a rule').press('Enter');
      await page.locator(`.edit-offers [aria-label="${name}"]`).press('Enter');
    }
    const added = await page.evaluate(() =>
      Object.values(playground.world.scene.species)[1].steer.map(({ rule }) => rule),
    );
    expect(added).toEqual(names);

    await button(page, 'Remove the species').click();
    expect(await steer()).toEqual([{ rule: 'sum', rules: [{ rule: 'attract', of: ['fish'] }] }]);
    await button(page, 'Add a species').click();
    await page.keyboard.type('eel\n');
    expect(await places('eel')).toHaveLength(20);
  });

  it('takes the modes of a when with commas between them', async () => {
    const page = await openEditor(site);
    await button(page, 'Add a rule').click();
    await button(page, 'when').click();
    for (const [text, mode] of [
      ['flee, hide', ['flee', 'hide']],
      ['flee', 'flee'],
      ['', ''],
    ]) {
      await enter(page, 'Mode', text as string);
      await until(async () => (await scene(page)).species.fish.steer[2]).toEqual({ rule: 'when', mode, rules: [] });
    }
  });

  it('gives each new species a colour of its own, and another species to chase or evade', async () => {
    const page = await site.open('?scene=flock', { reducedMotion: 'reduce' });
    await page.getByRole('tab', { name: 'Edit' }).click();
    for (let added = 0; added < 7; added++) await button(page, 'Add a species').click();
    for (const name of ['chase', 'evade']) {
      await button(page, 'Add a rule').click();
      await button(page, name).click();
    }
    await until(async () => (await scene(page)).species['species 9']?.steer.slice(1)).toEqual([
      { rule: 'chase', of: 'bird' },
      { rule: 'evade', of: 'bird' },
    ]);

    // One large agent of each species, and a flock large enough to be coloured by heading if it were alone.
    const colours = await page.evaluate(() => {
      const names = Object.keys(playground.scene.species).filter((name) => name !== 'item');
      const species = names.map((name, index) => {
        const start = { x: 100 + 140 * index, y: 400, radius: 0 };
        return [name, { count: name === 'bird' ? 60 : 1, speed: 1, radius: 50, start }];
      });
      playground.apply({ width: 1200, height: 800, species: Object.fromEntries(species) });
      playground.reset();
      return [0, 2].map((heading) => {
        for (const name of names) for (const agent of playground.world.agents(name)) agent.heading = heading;
        playground.view.draw();
        const context = new OffscreenCanvas(1200, 800).getContext('2d');
        context.drawImage(playground.canvas, 0, 0, 1200, 800);
        return species.map(([, { start }]) => context.getImageData(start.x, start.y, 1, 1).data.join());
      });
    });
    expect([new Set(colours[0]).size, colours[1]]).toEqual([8, colours[0]]);
  });

  it('speaks of degrees in a box of degrees, and of the line and column in JSON', async () => {
    const page = await openEditor(site);
    const alert = () => page.locator('.edit [role="alert"]').textContent();
    await page.locator('.edit-more').first().click();
    for (const [name, typed] of [
      ['Field of view', '400'],
      ['Field of view', 'wide'],
      ['Field of view', 'inf'],
      ['Field of view', '90°/s'],
      ['Turn rate', '-5'],
      ['Turn rate', '1e400'],
    ]) {
      await enter(page, name, typed);
      expect(await alert()).toMatch(new RegExp(`degrees.*${typed}`));
      expect(await alert()).not.toMatch(/radian|π/);
    }
    await enter(page, 'Turn rate', '45 °/s');
    expect((await scene(page)).species.fish.turnRate).toBe('45deg');
    await enter(page, 'Turn rate', '46˚/sec');
    expect((await scene(page)).species.fish.turnRate).toBe('46deg');
    await enter(page, 'Name', '2');
    await page.getByLabel('Species to edit').getByRole('button', { name: 'food' }).click();
    await enter(page, 'Name', '1');
    expect([await alert(), Object.keys((await scene(page)).species)]).toEqual([
      expect.stringMatching(/order/),
      ['2', 'food'],
    ]);

    await button(page, 'JSON').click();
    for (const field of ['"speed": "x"', '"count": 9000000']) {
      await page.getByLabel('Scene as JSON').fill(`{\n"species": {\n"a": { "speed": 1 },\n"b": {\n  ${field}\n}}}`);
      await until(alert).toMatch(new RegExp(`^Line 5, column 12: .*${field.slice(1, 6)}`));
    }
  });

  it('places, drags, resizes and deletes by mouse and by keyboard', async () => {
    const page = await openEditor(site);
    const obstacles = async () => (await scene(page)).obstacles;
    const drag = async (x: number, y: number, toX = x, toY = y) => {
      const [from, to] = [await onScreen(page, x, y), await onScreen(page, toX, toY)];
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(to.x, to.y, { steps: 2 });
      await page.mouse.up();
    };
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await button(page, 'Place').click();
    await button(page, 'Circle').click();
    await drag(100, 150, 150, 150);
    await drag(100, 150, 120, 200);
    await drag(170, 200, 200, 200);
    expect(await obstacles()).toEqual([{ shape: 'circle', x: near(120), y: near(200), radius: near(80) }]);
    await undo(page);
    expect(await page.evaluate(() => playground.world.obstacles[0].radius)).toEqual(near(50));
    await press('Delete');

    await button(page, 'Polygon').click();
    for (const [x, y] of [
      [300, 100],
      [500, 100],
      [500, 300],
      [300, 100],
    ])
      await drag(x, y);
    await drag(400, 200, 300, 300);
    const square = [
      [300, 100],
      [500, 100],
      [500, 300],
      [300, 300],
    ].map((point) => point.map(near));
    expect(await obstacles()).toEqual([{ shape: 'polygon', points: square }]);
    await press('Delete');
    expect((await obstacles())[0].points).toEqual(square.slice(0, 3));
    await button(page, 'Delete').click();
    expect(await page.evaluate(() => playground.world.obstacles)).toEqual([]);

    await button(page, 'Rect').press('Enter');
    await press('ArrowLeft', 'Enter');
    const [rect] = await obstacles();
    await press('ArrowDown', 'h', 'ArrowLeft');
    await until(async () => (await obstacles())[0].x).toBeLessThan(rect.x);
    const [resized] = await obstacles();
    expect(resized.y).toBeGreaterThan(rect.y);
    expect(resized.x + resized.width).toBeCloseTo(rect.x + rect.width);
    await press('Escape', 'Escape', 'i', 'Delete', 'Escape');
    expect(await obstacles()).toEqual([]);
    expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Rect');

    await button(page, 'Species').click();
    expect(await page.evaluate(() => playground.tool)).toBe('play');
  });

  it('places and drags agents by touch, on a phone', async () => {
    const page = await openEditor(site, { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true });
    const touch = await page.context().newCDPSession(page);
    const food = () =>
      page.evaluate(() =>
        playground.world
          .agents('food')
          .slice(2)
          .map(({ x, y }) => ({ x, y })),
      );
    await button(page, 'Place').tap();
    await button(page, 'Agent').tap();
    await page.locator('#frame').scrollIntoViewIfNeeded();
    const [from, to] = [await onScreen(page, 200, 200), await onScreen(page, 400, 250)];
    await page.touchscreen.tap(from.x, from.y);
    await until(food).toEqual([{ x: near(200), y: near(200) }]);
    await touch.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [from] });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: [to] });
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    await until(food).toEqual([{ x: near(400), y: near(250) }]);
    await button(page, 'Delete').click();
    expect(await food()).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  it('tries a large edit before it applies it, and refuses one that would freeze the page', async () => {
    const page = await openEditor(site);
    const crowd = { species: { fish: { count: 10, speed: 1, steer: [{ rule: 'align', pick: 'goalLine' }] } } };
    await page.evaluate((scene) => playground.open(scene), crowd);
    await enter(page, 'Count', '500000');
    await enter(page, 'Speed', '2');
    expect(await page.locator('[data-field="count"] > [role="alert"]').textContent()).toMatch(/took more than 4 s/);
    expect(await scene(page)).toEqual({ species: { fish: { ...crowd.species.fish, speed: 2 } } });
    expect(await page.getByRole('button', { name: 'Play it anyway' }).isVisible()).toBe(true);

    await button(page, 'JSON').click();
    const text = '// Mine\n{ "species": { "fish": { "count": 7000, "speed": 1 } } }';
    await page.getByLabel('Scene as JSON').fill(text);
    await until(() => scene(page)).toEqual({ species: { fish: { count: 7000, speed: 1 } } });
    expect(await page.getByLabel('Scene as JSON').inputValue()).toBe(text);
    expect(await page.locator('#toast').isVisible()).toBe(false);

    // The second edit comes while the first is on trial.
    await button(page, 'Species').click();
    await enter(page, 'Count', '8000');
    await enter(page, 'Speed', '3');
    await until(() => scene(page)).toEqual({ species: { fish: { count: 8000, speed: 3 } } });
  });

  it('does what is asked during a trial in order, after it', async () => {
    const page = await openEditor(site);
    await page.evaluate((scene) => playground.open(scene), { species: { fish: { count: 7000, speed: 1 } } });
    const release = await holdTrials(page);
    const places = (name) => page.evaluate((name) => playground.world.agents(name).map(({ x }) => x), name);
    await page.evaluate(() => playground.world.step());
    const before = await places('fish');

    await enter(page, 'Speed', '2');
    expect(await scene(page)).toEqual({ species: { fish: { count: 7000, speed: 2 } } });
    await enter(page, 'Name', 'eel');
    await enter(page, 'Speed', '3');
    await enter(page, 'Count', '7001');
    await page.getByRole('button', { name: 'Undo' }).click();
    expect(await scene(page)).toEqual({ species: { fish: { count: 7000, speed: 2 } } });
    release();
    await until(() => page.evaluate(() => playground.canRedo)).toBe(true);
    expect(await scene(page)).toEqual({ species: { eel: { count: 7000, speed: 3 } } });
    expect(await places('eel')).toEqual(before);
  });

  it('keeps the fault in newer JSON when an older trial ends', async () => {
    const page = await openEditor(site);
    const release = await holdTrials(page);
    const area = page.getByLabel('Scene as JSON');
    await button(page, 'JSON').click();
    await area.fill('{ "species": { "fish": { "count": 7000 } } }');
    await page.getByText('Trying the change first').waitFor();
    await area.fill('{ x');
    await until(() => area.getAttribute('aria-invalid')).toBe('true');
    release();
    await until(() => scene(page)).toEqual({ species: { fish: { count: 7000 } } });
    expect([await area.inputValue(), await area.getAttribute('aria-invalid')]).toEqual(['{ x', 'true']);
  });

  it('applies JSON as it is typed, and never loses it', async () => {
    const page = await openEditor(site);
    const area = page.getByLabel('Scene as JSON');
    const fault = page.locator('.edit-fault');
    const text = (count: string) => `{\n  // Mine\n  "species": {\n    "ant": { "count": ${count} }\n  }\n}`;
    await button(page, 'JSON').click();
    expect(JSON.parse(await area.inputValue())).toEqual(POND);
    await area.fill(text('5'));
    await until(() => scene(page)).toEqual({ species: { ant: { count: 5 } } });

    for (const [count, message] of [
      ['9000000', /too heavy/],
      ['-1', /count must be/],
      ['x', /Expected/],
    ] as const) {
      await area.fill(text(count));
      await until(() => page.locator('.edit [role="alert"]').textContent()).toMatch(message);
      const [band, { y }] = [await fault.boundingBox(), await area.boundingBox()];
      expect(Math.ceil((band.y - y) / band.height)).toBe(4);
    }
    await button(page, 'Species').click();
    await enter(page, 'Count', '7');
    await button(page, 'JSON').click();
    expect(await area.inputValue()).toBe(text('x'));
    await button(page, 'Discard my text').click();
    expect(await area.inputValue()).toBe(text('7'));
    await button(page, 'JSON').focus();
    await undo(page);
    expect(await area.inputValue()).toBe(text('5'));
    await undo(page);
    expect(JSON.parse(await area.inputValue())).toEqual(POND);
  });
});
