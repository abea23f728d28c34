// Works the playground as a person does. Only readings go through the `playground` global.
import type { Page } from 'playwright-core';
import { expect } from 'vitest';
import { PATIENCE } from './harness.ts';

type Point = { x: number; y: number };

export const until = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: PATIENCE, interval: 25 });

/** Where a world point is on the page, worked out from the canvas's box and not from the view under test. */
export async function onPage(page: Page, { x, y }: Point) {
  const box = await page.locator('#world').boundingBox();
  const { width, height } = await page.evaluate(() => playground.world.scene);
  return [box.x + (x / width) * box.width, box.y + (y / height) * box.height] as const;
}

export async function moveTo(page: Page, point: Point, steps = 1) {
  await page.mouse.move(...(await onPage(page, point)), { steps });
}

export async function click(page: Page, point: Point, how: { key?: string; button?: 'right' } = {}) {
  if (how.key) await page.keyboard.down(how.key);
  await page.mouse.click(...(await onPage(page, point)), { button: how.button });
  if (how.key) await page.keyboard.up(how.key);
}

export function agents(page: Page, species: string) {
  return page.evaluate(
    (name) => playground.world.agents(name).map(({ x, y, heading, intensity }) => ({ x, y, heading, intensity })),
    species,
  );
}

export function frames(page: Page, count: number) {
  return page.evaluate(async (left) => {
    while (left-- > 0) await new Promise(requestAnimationFrame);
  }, count);
}

/** Has a page draw a few frames a second. A software GPU would otherwise keep every core busy. */
export function spareFrames(page: Page) {
  return page.evaluate(() => {
    window.requestAnimationFrame = (frame) => window.setTimeout(() => frame(performance.now()), 250);
    window.cancelAnimationFrame = (id) => clearTimeout(id);
  });
}

/** Sets a slider, list or checkbox by its label, and waits for the frame that applies it. */
export async function set(page: Page, label: string, value: string | number | boolean) {
  const field = page.locator('#controls').getByLabel(label, { exact: true });
  if (typeof value === 'string') await field.selectOption({ label: value });
  else if (typeof value === 'number') await field.fill(String(value));
  else await field.setChecked(value);
  await frames(page, 2);
}

export function readout(page: Page, label: string) {
  return page.locator(`#readouts dt:text-is("${label}") + dd`).textContent();
}

/** The red, green, blue and alpha bytes of the overlay at a world point. */
export function overlayPixel(page: Page, point: Point) {
  return page.evaluate(({ x, y }) => {
    const canvas = document.getElementById('overlay') as HTMLCanvasElement;
    const scale = canvas.width / playground.world.scene.width;
    return [...canvas.getContext('2d').getImageData(x * scale, y * scale, 1, 1).data];
  }, point);
}

/** Waits until the page's world has taken this many more steps. */
export function steps(page: Page, count: number) {
  return page.evaluate(async (count) => {
    const end = playground.world.steps + count;
    while (playground.world.steps < end) await new Promise(requestAnimationFrame);
  }, count);
}

/** Takes steps at once, behind the page's back, so that a test need not wait for them. Events still fire. */
export function skip(page: Page, seconds: number) {
  return page.evaluate((seconds) => {
    const { world } = playground;
    for (let step = 0; step < seconds / world.scene.dt; step++) world.step();
  }, seconds);
}

export async function drag(page: Page, from: Point, to: Point) {
  await moveTo(page, from);
  await page.mouse.down();
  await moveTo(page, to, 2);
  await page.mouse.up();
}
