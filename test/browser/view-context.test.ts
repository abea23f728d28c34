// WebGL contexts: their loss, their number and their size. Most pictures are read from the screen, with no call to draw.
import { PNG } from 'pngjs';
import { expect, it } from 'vitest';
import { describeInBrowser } from './harness.ts';
import { until } from './playground.ts';
import { BLACK, BLUE, CANVAS, GREEN, show } from './view-page.ts';

const PICTURE = {
  scene: { obstacles: [{ shape: 'circle', x: 20, y: 20, radius: 10 }] },
  add: [['still', { x: 100, y: 50 }]],
};
const SPOTS = [
  [200, 100],
  [40, 40],
  [300, 40],
];
const COLORS = [BLUE, GREEN, BLACK];

async function onScreen(page) {
  const { data, width } = PNG.sync.read(await page.screenshot({ clip: { x: 0, y: 0, width: 400, height: 200 } }));
  return SPOTS.map(([x, y]) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)]);
}

describeInBrowser("the view's context", (site) => {
  /** A page of its own, whose only context is that of a view of the picture. */
  async function open(options) {
    const page = await site.open('blank.html', options);
    await page.setContent(`<!doctype html><body style="margin: 0">${CANVAS}`);
    await show(page, PICTURE);
    await page.evaluate(() => {
      window.gl = canvas.getContext('webgl2');
      window.extension = gl.getExtension('WEBGL_lose_context');
      window.next = (type) => new Promise((resolve) => canvas.addEventListener(type, () => setTimeout(resolve)));
      window.viewAgain = () => {
        const look = { background: 'black', obstacles: { color: 'lime' }, species: { still: { color: 'blue' } } };
        window.view = turnwise.createView(canvas, world, look);
      };
      window.viewElsewhere = () => {
        const other = document.body.appendChild(
          Object.assign(document.createElement('canvas'), { width: 9, height: 9 }),
        );
        return { view: turnwise.createView(other, world), gl: other.getContext('webgl2') };
      };
    });
    return page;
  }
  const expectPicture = (page) => until(() => onScreen(page)).toEqual(COLORS);

  it('is redrawn when it is restored, though the view is paused', async () => {
    const page = await open();
    for (let loss = 0; loss < 2; loss++) {
      await page.evaluate(async () => {
        extension.loseContext();
        await next('webglcontextlost');
        view.draw();
        extension.restoreContext();
        await next('webglcontextrestored');
      });
      expect(await onScreen(page)).toEqual(COLORS);
    }
  });

  it('is redrawn when Canvas 2D is restored', async () => {
    const page = await site.openBlank(CANVAS);
    await show(page, { ...PICTURE, renderer: 'canvas2d' });
    // A page cannot make the browser lose this kind, so it does what the browser would.
    await page.evaluate(() => {
      canvas.getContext('2d').reset();
      canvas.dispatchEvent(new Event('contextrestored'));
    });
    expect(await onScreen(page)).toEqual(COLORS);
  });

  it('outlives 40 views that are made and disposed of beside it, which all give theirs back', async () => {
    const page = await open();
    await page.evaluate(() => {
      window.others = Array.from({ length: 40 }, () => {
        const other = viewElsewhere();
        other.view.dispose();
        return other;
      });
    });
    expect(await page.evaluate(() => gl.isContextLost())).toBe(false);
    await until(() => page.evaluate(() => others.filter(({ gl }) => !gl.isContextLost()).length)).toBe(0);
    expect(await onScreen(page)).toEqual(COLORS);
  });

  it('leaves a clear canvas when it is given back, and one that can be collected', async () => {
    const page = await open();
    await page.evaluate(async () => {
      document.body.style.background = 'lime';
      view.dispose();
      await next('webglcontextlost');
    });
    expect(await onScreen(page)).toEqual([GREEN, GREEN, GREEN]);
    await page.evaluate(() => {
      window.old = new WeakRef(canvas);
      canvas.remove();
      window.canvas = window.view = window.gl = window.extension = undefined;
    });
    await until(() => page.requestGC().then(() => page.evaluate(() => old.deref() === undefined))).toBe(true);
  });

  it('is one of the 16 that a page keeps, and serves a new view once there is room', async () => {
    const page = await open();
    const alive = await page.evaluate(() => {
      window.others = Array.from({ length: 19 }, viewElsewhere);
      return [{ gl }, ...others].map((each) => !each.gl.isContextLost());
    });
    expect(alive).toEqual([...Array(4).fill(false), ...Array(16).fill(true)]);
    await page.evaluate(() => {
      for (const each of [...others, { view }]) each.view.dispose();
      viewAgain();
    });
    await expectPicture(page);
  });

  it.each(['before', 'after'])('is never lost when a view is disposed of just %s the next is made', async (when) => {
    const page = await open();
    const losses = await page.evaluate(async (when) => {
      let losses = 0;
      canvas.addEventListener('webglcontextlost', () => losses++);
      for (let turn = 0; turn < 5; turn++) {
        const old = view;
        if (when === 'before') old.dispose();
        viewAgain();
        old.dispose();
        await new Promise((resolve) => setTimeout(resolve, 10));
      }
      if (when === 'after') view.draw();
      return losses;
    }, when);
    expect([losses, await onScreen(page)]).toEqual([0, COLORS]);
  });

  it.each([
    ['was given back', `view.dispose(); await next('webglcontextlost');`],
    ['has just been given back', 'view.dispose(); viewElsewhere();'],
    ['has just been lost', 'view.dispose(); extension.loseContext();'],
    ['was lost after dispose', `view.dispose(); extension.loseContext(); await next('webglcontextlost');`],
    ['was lost before dispose', `extension.loseContext(); await next('webglcontextlost'); view.dispose();`],
    ['is on its way back', `view.dispose(); await next('webglcontextlost'); viewAgain(); view.dispose();`],
  ])('serves the next view on its canvas, though it %s', async (_, steps) => {
    const page = await open();
    for (let turn = 0; turn < 2; turn++) {
      await page.evaluate(`(async () => { ${steps} window.wasLost = gl.isContextLost(); viewAgain(); })()`);
      expect(await page.evaluate('wasLost')).toBe(true);
      await expectPicture(page);
    }
  });

  it('does not keep the worlds of views that were replaced, and never disposed of', async () => {
    const page = await open();
    await page.evaluate(() => {
      window.first = new WeakRef(world);
      window.world = turnwise.restoreWorld(world.snapshot());
      viewAgain();
    });
    await page.requestGC();
    expect(await page.evaluate(() => first.deref() === undefined)).toBe(true);
  });

  it('is refused if it was lost before any view had it', async () => {
    const page = await site.openBlank(CANVAS);
    await page.evaluate(() => {
      document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context').loseContext();
    });
    await expect(show(page, PICTURE)).rejects.toThrow(/context has been lost.*use a new canvas/);
  });

  it('draws in the right places on a canvas that is too large for its buffer', async () => {
    const page = await site.open('blank.html', { deviceScaleFactor: 2 });
    await page.setContent('<!doctype html><body style="margin: 0"><canvas style="width: 3200px; height: 3200px">');
    const scene = { width: 100, height: 100, obstacles: [{ shape: 'rect', x: 80, y: 2, width: 4, height: 4 }] };
    await show(page, { scene, size: 1, add: [['still', { x: 90, y: 20 }]] });
    const found = await page.evaluate(() => {
      const observer = new MutationObserver(() => {});
      observer.observe(canvas, { attributes: true });
      view.draw();
      const gl = canvas.getContext('webgl2');
      const side = gl.drawingBufferWidth;
      function colorAt(x, y) {
        const bytes = new Uint8Array(4);
        gl.readPixels((x / 100) * side, (1 - y / 100) * side, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
        return [...bytes];
      }
      const colors = [colorAt(90.9, 20), colorAt(91.1, 20), colorAt(80.1, 2.1), colorAt(79.9, 2.1)];
      const resizes = observer.takeRecords().length;
      view.dispose();
      return { colors, resizes, isCut: side > 4000 && side < 6400 };
    });
    expect(found).toEqual({ colors: [BLUE, BLACK, GREEN, BLACK], resizes: 0, isCut: true });
  });
});
