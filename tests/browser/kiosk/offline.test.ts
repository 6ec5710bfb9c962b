import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium, type BrowserContext, type Page } from 'playwright-core';
import sharp from 'sharp';
import sirv from 'sirv';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Booth, VISITORS } from '../../../scripts/lab/booth.ts';
import { findBrowser } from '../../../src/cli/browser.ts';
import { mockHost, type MockHost } from '../../catalog/mock-host.ts';
import { PATIENT, Room } from '../fitting-room.ts';
import { MODELS } from '../pictures.ts';
import { FROM_SOURCE, start, whileServing } from '../processes.ts';
import { kioskSite, readGlass, type KioskSite } from './site.ts';

let site: KioskSite;
let host: MockHost;
let context: BrowserContext | undefined;
/** The server is down, or it answers for the catalogue with other bytes than the list names. */
let fault: 'down' | 'damage' | undefined;

const url = (): string => `${host.url}/shop/`;

/** Starts the browser anew on the same profile, with an empty HTTP cache. */
async function coldStart(): Promise<BrowserContext> {
  await context?.close();
  context = await chromium.launchPersistentContext(path.join(site.scratch, 'profile'), {
    executablePath: findBrowser(),
    args: ['--enable-unsafe-swiftshader'],
    viewport: { width: 800, height: 450 },
    reducedMotion: 'reduce',
  });
  context.setDefaultTimeout(PATIENT.timeout);
  await (await context.newCDPSession(context.pages()[0])).send('Network.clearBrowserCache');
  return context;
}

const storedUrls = (page: Page): Promise<string[]> =>
  page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys()));
    return stores.flat().map((request) => request.url);
  });

beforeAll(async () => {
  site = await kioskSite();
  const files = sirv(site.scratch, { dev: true, etag: true });
  host = await mockHost((request, response) => {
    if (fault === 'down') response.destroy();
    else if (fault === 'damage' && request.url?.includes('catalog.json')) response.end('{"version":1,"products":[]}');
    else files(request, response);
  });
});
afterEach(async () => {
  await context?.close();
  context = fault = undefined;
});
afterAll(async () => {
  host.close();
  await site.remove();
});

test('the fitting room works offline once it has made a picture, and downloads nothing more for that', async () => {
  const first = await (await coldStart()).newPage();
  await first.goto(url());
  await new Room(first).shows('Halved tee');
  await expect.poll(() => storedUrls(first), PATIENT).toContain(url());
  const sent = host.log.filter((line) => line.startsWith('200'));
  expect(sent.filter((line) => /webgpu|heif|magick|offline-files|kiosk|page-/.test(line))).toEqual([]);
  expect(sent.filter((line, n) => line.includes('/assets/') && sent.indexOf(line) < n)).toEqual([]);

  fault = 'down';
  const room = new Room(await (await coldStart()).newPage());
  await room.view.goto(url());
  await room.shows('Halved tee');
});

test('the kiosk stores each file once; an update is all or nothing, and waits for the visitor', async () => {
  const kiosk = await Booth.open(await coldStart(), url(), { mode: 'stills' });
  const { page } = kiosk;
  const status = page.getByRole('status');
  const lookForUpdate = (): Promise<boolean> => page.evaluate(() => dispatchEvent(new Event('online')));
  const firstTop = async (): Promise<string> => {
    await kiosk.invitation.click();
    const title = await page.getByRole('heading').innerText();
    await page.getByRole('button', { name: 'Finish' }).click();
    return title;
  };
  // It takes over from the fitting room's worker, and reloads.
  await page.waitForEvent('load');
  await status.getByText('Ready offline', { exact: true }).waitFor();
  await kiosk.invitation.waitFor();
  const stored = await storedUrls(page);
  expect(stored.filter((file) => file.includes('/tryon-'))).toHaveLength(1);
  expect(stored.filter((file) => /ort-\w+-.*\.bin|green\.png/.test(file))).toHaveLength(3);
  const session = await page.context().newCDPSession(page);
  expect((await session.send('Page.getInstallabilityErrors')).installabilityErrors).toEqual([]);

  await site.stock('New tee');
  fault = 'damage';
  await lookForUpdate();
  await status.getByText(/Ready offline.*this version stays.*damaged/).waitFor();
  fault = undefined;
  await session.send('Storage.overrideQuotaForOrigin', { origin: host.url, quotaSize: 1e6 });
  await lookForUpdate();
  await status.getByText(/Ready offline.*this version stays.*disk is full/).waitFor();
  await page.reload();
  await status.getByText(/disk is full/).waitFor();
  expect(await firstTop()).toBe('Halved tee');

  await kiosk.invitation.click();
  await kiosk.until(kiosk.tryOn('Halved tee'), VISITORS[0], 2000);
  await session.send('Storage.overrideQuotaForOrigin', { origin: host.url });
  await lookForUpdate();
  const isWaiting = (): Promise<boolean> =>
    page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting));
  await expect.poll(isWaiting, PATIENT).toBe(true);
  for (let frame = 0; frame < 3; frame++) await kiosk.frame(VISITORS[0], 10_000);
  expect([await isWaiting(), await kiosk.tryOn('Halved tee').count()]).toEqual([true, 1]);
  // The reload can come with the very frame that ends the visit, and it cuts off the step that it meets.
  const reloaded = page.waitForEvent('load');
  const left = kiosk.until(kiosk.invitation, [], 5000).then(() => kiosk.frame([], 6000));
  await Promise.all([reloaded, left.catch(() => undefined)]);
  expect(await firstTop()).toBe('New tee');
});

test('the kiosk starts cold with the server stopped, and has the whole catalogue', async () => {
  host.close();
  const kiosk = await Booth.open(await coldStart(), url());
  await kiosk.invitation.waitFor();
  await kiosk.page.getByText('Ready offline', { exact: true }).waitFor();
  await kiosk.until(kiosk.tryOn('New tee'), VISITORS[1], 2000);
  await kiosk.page.getByRole('button', { name: 'Green tee' }).click();
  await kiosk.tryOn('Green tee').waitFor();
  expect((await readGlass(kiosk.tryOn())).green).toBeCloseTo(0.5, 0);
});

test('the launcher serves its folder to a browser whose camera is allowed, and a visitor gets a try-on', async () => {
  const [feed, profile] = ['camera.mjpeg', 'launched'].map((name) => path.join(site.scratch, name));
  await sharp(MODELS[0]).resize(360).jpeg().toFile(feed);
  const flags = ['--headless', '--no-sandbox', '--remote-debugging-port=0', '--force-prefers-reduced-motion'];
  const camera = ['--use-fake-device-for-media-stream', `--use-file-for-fake-video-capture=${feed}`];
  const script = path.join(site.folder, 'start-kiosk.sh');
  const launcher = start(
    [
      'env',
      `WEFT_BROWSER=${findBrowser() ?? ''}`,
      script,
      '--port',
      '0',
      '--profile',
      profile,
      '--',
      ...flags,
      ...camera,
    ],
    site.scratch,
  );
  try {
    const browser = await chromium.connectOverCDP(await launcher.prints(/ws:\S+(?=\n)/));
    await expect.poll(() => browser.contexts()[0].pages().length, PATIENT).toBe(1);
    const [page] = browser.contexts()[0].pages();
    await page.getByRole('img', { name: /^Try-on/ }).waitFor({ timeout: 4 * PATIENT.timeout });
    expect(page.url()).toBe(await launcher.prints(/^http:\S+/m));
    expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  } finally {
    launcher.process.kill();
    expect((await launcher.ended).status).toBe(0);
  }
  expect(existsSync(path.join(site.folder, 'start-kiosk.cmd'))).toBe(true);
});

test("`weft serve --catalog` lists that catalogue's files for the kiosk, and follows it", async () => {
  await whileServing(
    [...FROM_SOURCE, 'serve', '--catalog', path.join(site.folder, 'catalog')],
    site.scratch,
    async (address) => {
      const list = async (): Promise<string> => (await fetch(`${address}offline-files.js`)).text();
      const before = await list();
      expect(before).toContain('catalog/halves.png');
      expect(before).not.toContain('cutouts/');
      await site.stock('Third tee');
      expect(await list()).not.toBe(before);
    },
  );
});
