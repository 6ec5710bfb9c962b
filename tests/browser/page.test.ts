import type { BrowserContext, Locator, Page, Request } from 'playwright-core';
import sharp from 'sharp';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { openBuiltApp, type BuiltApp } from '../../scripts/built-app.ts';
import { colourAt, pixelsOf } from '../drawing.ts';
import { ASTRONAUT, emptyWall, greenTee, isGreen } from './pictures.ts';

// These tests are the steps of one visit, in order: loading the models again for each would take far longer.
let app: BuiltApp;
let context: BrowserContext;
let page: Page;
const requests: Request[] = [];
const pageErrors: Error[] = [];

const result = (): Locator => page.getByRole('img', { name: /^Try-on/ });
const tops = (): Locator => page.getByRole('region', { name: 'Pick a top' }).getByRole('button');

async function settledLook(): Promise<string | null> {
  await page.locator('[aria-busy=false]').waitFor();
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  return result().getAttribute('aria-label');
}

const drawnPixels = (): Promise<string> => result().evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

function upload(label: string, buffer: Buffer): Promise<void> {
  return page.getByLabel(label, { exact: true }).setInputFiles({ name: '<b>é.png', mimeType: 'image/png', buffer });
}

beforeAll(async () => {
  app = await openBuiltApp();
  context = await app.browser.newContext({ viewport: { width: 390, height: 844 } });
  context.setDefaultTimeout(60_000);
  context.on('request', (request) => requests.push(request));
  page = await context.newPage();
  page.on('pageerror', (error) => pageErrors.push(error));
});
afterAll(() => app.close());

test('a model download that breaks is reported, and trying again shows the first look', async () => {
  await context.route('**/tryon*.onnx', (route) => route.abort(), { times: 1 });
  await page.goto(app.url);
  expect(await page.getByRole('alert').innerText()).toContain('Check the connection');
  await page.getByRole('button', { name: 'Try again' }).click();
  expect(await settledLook()).toContain(await tops().first().innerText());
  expect(await page.getByRole('contentinfo').innerText()).toMatch(/WebGPU|WebAssembly/);
});

test('a phone needs no sideways scrolling', async () => {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test('rapid clicks end on the last choice', async () => {
  const first = await drawnPixels();
  const clickAll = (buttons: HTMLElement[]): void => {
    for (const button of buttons) button.click();
  };
  await tops().evaluateAll(clickAll);
  expect(await settledLook()).toContain(await tops().last().innerText());
  expect(await drawnPixels()).not.toBe(first);

  await tops().nth(1).click();
  await tops().first().click();
  await settledLook();
  expect(await drawnPixels()).toBe(first);
});

test.for([
  ['No person', emptyWall],
  ['not a picture', () => Promise.resolve(Buffer.from('Only text.'))],
] as const)('says "%s", and the next photo works', async ([words, contents]) => {
  await upload('Your photo', await contents());
  expect(await page.getByRole('alert').innerText()).toContain(words);
  expect(await result().count()).toBe(0);
  await page.getByLabel('Your photo', { exact: true }).setInputFiles(ASTRONAUT);
  expect(await settledLook()).toContain('your photo');
});

test("an uploaded top is tried on, and downloads at the photo's own size", async () => {
  await upload('Your photo', await sharp(ASTRONAUT).resize(2048).jpeg().toBuffer());
  await upload('Your own top', await greenTee());
  expect(await settledLook()).toBe('Try-on: Your top on your photo');

  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: 'Download' }).click(),
  ]);
  const saved = await pixelsOf(await download.path());
  expect([saved.width, saved.height]).toEqual([2048, 2048]);
  expect(colourAt(saved, 800, 1240)).toSatisfy(isGreen);
});

test("the whole visit made only GETs of the app's own files, with one build of the runtime", () => {
  const origins = requests.map((request) => `${request.method()} ${new URL(request.url()).origin}`);
  expect(new Set(origins)).toEqual(new Set([`GET ${new URL(app.url).origin}`]));
  const runtimes = requests.map((request) => request.url()).filter((url) => /ort-wasm.*\.wasm$/.test(url));
  expect(new Set(runtimes).size).toBe(1);
  expect(pageErrors).toEqual([]);
});
