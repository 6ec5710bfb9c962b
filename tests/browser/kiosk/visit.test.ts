import type { Browser, BrowserContext, Locator } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Booth, VISITORS } from '../../../scripts/lab/booth.ts';
import { GPU_METER, REAL_GPU } from '../../../scripts/lab/gpu-meter.ts';
import { StaticHost } from '../../../scripts/lab/host.ts';
import { launchWithSoftwareGpu } from '../../../scripts/lab/lab.ts';
import { launchBrowser } from '../../../src/cli/browser.ts';
import { PATIENT, Room } from '../fitting-room.ts';
import { kioskSite, readGlass, type KioskSite } from './site.ts';

/** Left of the middle as the camera sees it. */
const VISITOR = [{ ...VISITORS[0][0], x: 0.42 }];

let site: KioskSite;
let host: StaticHost;
let browser: Browser;
let context: BrowserContext;
let kiosk: Booth;
const pageErrors: string[] = [];

const button = (name: string): Locator => kiosk.page.getByRole('button', { name, exact: true });
const text = (words: string): Locator => kiosk.page.getByText(words);

async function openContext(launched: Browser): Promise<void> {
  browser = launched;
  context = await browser.newContext({
    viewport: { width: 450, height: 800 },
    reducedMotion: 'reduce',
    serviceWorkers: 'block',
  });
  context.setDefaultTimeout(PATIENT.timeout);
  context.on('weberror', (error) => pageErrors.push(error.error().message));
}

/** That the visitor is mirrored, and the print is not. */
async function expectHalvedTee(): Promise<void> {
  await kiosk.until(kiosk.tryOn('Halved tee'), VISITOR);
  const { green, magenta } = await readGlass(kiosk.tryOn());
  expect(green).toBeLessThan(magenta - 0.1);
  expect((green + magenta) / 2).toBeGreaterThan(0.55);
}

async function expectWiped(): Promise<void> {
  expect(await kiosk.tryOn().count()).toBe(0);
  const canvases = await kiosk.page.locator('canvas').all();
  expect(await Promise.all(canvases.map(async (canvas) => (await readGlass(canvas)).isBlank))).toEqual([true, true]);
}

beforeAll(async () => {
  site = await kioskSite();
  host = await StaticHost.start(site.folder);
});
afterAll(async () => {
  host.close();
  await site.remove();
});

describe('on wasm', () => {
  beforeAll(async () => {
    await openContext(await launchBrowser(['--host-resolver-rules=MAP kiosk.test 127.0.0.1']));
    await context.addInitScript(() => {
      if (!isSecureContext) return;
      const request = navigator.wakeLock.request.bind(navigator.wakeLock);
      navigator.wakeLock.request = (type) => ((document.body.dataset.wakeLock = type), request(type));
    });
    kiosk = await Booth.open(context, host.url, { mode: 'live' });
    await kiosk.invitation.waitFor();
  });
  afterAll(() => browser.close());

  test('someone who walks past leaves it asleep; someone who steps in is mirrored, and the print is not', async () => {
    expect(await new Room(kiosk.page).axeViolations()).toEqual([]);
    for (const x of [0.3, 0.43, 0.56, 0.7]) await kiosk.frame([{ ...VISITOR[0], x }], 600);
    expect(await kiosk.invitation.count()).toBe(1);
    await expectHalvedTee();
    expect(await kiosk.page.getAttribute('body', 'data-wake-lock')).toBe('screen');
  });

  test("a visit has a QR code for the product's page, a notice, and no way out", async () => {
    await button('Next top').click();
    await kiosk.until(kiosk.tryOn('Green tee'), VISITOR, 33);
    expect(await readGlass(kiosk.tryOn())).toMatchObject({ magenta: NaN, isBlank: false });
    expect(await kiosk.page.getByRole('img', { name: /QR code/ }).count()).toBe(1);
    expect(await text('Nothing is stored').isVisible()).toBe(true);
    expect(await kiosk.page.locator('a, input, iframe').count()).toBe(0);
    const opensMenu = (): boolean => dispatchEvent(new Event('contextmenu', { cancelable: true }));
    expect(await kiosk.page.evaluate(opensMenu)).toBe(false);
    expect(await new Room(kiosk.page).axeViolations()).toEqual([]);
  });

  test('when the visitor leaves all is wiped, nothing was stored, and the next visit starts afresh', async () => {
    await kiosk.until(kiosk.invitation, [], 3000);
    await expectWiped();
    const stored = await kiosk.page.evaluate(async () => ({
      keys: [...Object.keys(localStorage), ...Object.keys(sessionStorage)],
      databases: await indexedDB.databases(),
      files: (await Promise.all((await caches.keys()).map(async (name) => (await caches.open(name)).keys())))
        .flat()
        .map(({ url }) => url),
    }));
    expect({ ...stored, files: stored.files.filter((url) => !url.includes('/assets/')) }).toEqual({
      keys: ['weft-kiosk /'],
      databases: [],
      files: [],
    });
    await expectHalvedTee();
  });

  test.each(['one', 'the other'])('it recovers from a crash of %s worker without ending the visit', async () => {
    // A new worker goes to the end of the list.
    const [worker] = kiosk.page.workers();
    // Faults that come close together are taken for a broken mirror.
    await button('Next top').click();
    await kiosk.frame(VISITOR, 59_000);
    await button('Next top').click();
    await kiosk.frame(VISITOR, 2000);
    await Promise.all([
      worker.waitForEvent('close'),
      worker.evaluate('setTimeout(() => { throw new Error("crash"); })'),
    ]);
    await button('Next top').click();
    await kiosk.until(kiosk.tryOn('Green tee'), VISITOR, 33);
    await button('Next top').click();
    await expectHalvedTee();
    pageErrors.length = 0;
  });

  test('a mirror that cannot hold 10 frames a second changes to countdown stills by itself', async () => {
    await kiosk.changeSettings({ mode: 'auto' });
    await kiosk.until(kiosk.page.getByRole('timer'), VISITOR);
    await expectHalvedTee();
    await button('Next top').click();
    await kiosk.tryOn('Green tee').waitFor();
    await button('Retake').click();
    await kiosk.page.getByRole('timer').waitFor();
    await kiosk.until(kiosk.tryOn('Green tee'), VISITOR, 3000);
    await kiosk.changeSettings({ mode: 'stills' });
  });

  test('a minute without movement brings a warning, and then the wipe', async () => {
    await kiosk.frame(VISITOR, 58_000);
    await kiosk.page.getByRole('alert').getByText('Still there?').waitFor();
    await kiosk.frame(VISITOR, 10_000);
    await kiosk.invitation.waitFor();
    await expectWiped();
    await kiosk.frame([], 1000);
  });

  test.each([
    ['an unplugged camera', 'NotFoundError', 'No camera was found'],
    ['a refused permission', 'NotAllowedError', 'The camera is not allowed'],
  ])('it explains %s, and recovers', async (_, fault, words) => {
    await kiosk.invitation.click();
    await kiosk.frame(VISITOR, 33);
    await kiosk.page.evaluate((name) => {
      booth.unplug();
      booth.fault = name;
    }, fault);
    await kiosk.page.getByRole('alert').getByText(words).waitFor();
    await expectWiped();
    await kiosk.page.evaluate(() => {
      booth.plugIn();
    });
    await kiosk.invitation.waitFor();
  });

  test('only a fresh start may choose the first PIN; behind it are settings that last, and the pre-show check', async () => {
    await kiosk.page.evaluate('{ const later = Date.now() + 5 * 60_000; Date.now = () => later; }');
    await button('Settings').click();
    await text('No PIN has been chosen').waitFor();

    await kiosk.page.close();
    kiosk = await Booth.open(context, host.url);
    const { page } = kiosk;
    await button('Set up this kiosk').click();
    for (const step of ['Choose a PIN', 'once more']) {
      await text(step).waitFor();
      for (const digit of '246810') await button(digit).click();
    }
    await button('halves').click();
    await page
      .getByLabel('Choose a logo')
      .setInputFiles({ name: 'logo.svg', mimeType: 'image/svg+xml', buffer: Buffer.from('<svg') });
    await text('not a picture').waitFor();
    await page.getByLabel('Choose a logo').setInputFiles(`${site.folder}/icon.svg`);
    await button('Run the check').click();
    await button('Run the check').waitFor();
    expect(await page.getByRole('listitem').allInnerTexts()).toEqual([
      expect.stringMatching(/640 × 480, \d+ frames/),
      expect.stringMatching(/\d+ fits a second on WebAssembly/),
      expect.stringMatching(/Not .* offline/),
    ]);
    expect(await new Room(page).axeViolations()).toEqual([]);
    await button('90°').click();

    await page.reload();
    await page.getByRole('img', { name: /logo/ }).waitFor();
    await button('Settings').click();
    await page.keyboard.type('111111');
    await text('That is not the PIN').waitFor();
    await page.keyboard.type('246810');
    expect(await button('90°').getAttribute('aria-pressed')).toBe('true');
    await button('Done').click();
    await kiosk.invitation.click();
    expect(await page.getByRole('heading').innerText()).toBe('Green tee');
    expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toContain('246810');
    expect(pageErrors).toEqual([]);
    await page.close();
  });

  test('an address that is not secure is explained', async () => {
    const page = await context.newPage();
    await page.goto(`${host.url.replace('127.0.0.1', 'kiosk.test')}?kiosk`);
    expect(await page.getByRole('alert').innerText()).toMatch(/gets no camera[^]*kiosk\.test[^]*https/);
  });
});

describe('on WebGPU', () => {
  beforeAll(async () => {
    await openContext(await launchWithSoftwareGpu());
  });
  afterAll(() => browser.close());

  test(
    'a frame is dressed in one draw with no read-back, and after a lost device the visit goes on',
    async () => {
      context.setDefaultTimeout(8 * PATIENT.timeout);
      host.workerPrelude = REAL_GPU + GPU_METER;
      kiosk = await Booth.open(context, host.url, { mode: 'live' }, { width: 320, height: 240 });
      await kiosk.page.setViewportSize({ width: 135, height: 240 });
      await kiosk.invitation.waitFor();
      const takeCounts = (): Promise<ReturnType<typeof takeGpuCounts>[]> =>
        Promise.all(kiosk.page.workers().map((worker) => worker.evaluate(() => takeGpuCounts())));
      // A fit takes many seconds on the software adapter, so there is only one.
      await kiosk.until(text('Raise a hand'), VISITOR, 1500);
      await takeCounts();
      const startsFit = async (): Promise<boolean> => {
        await kiosk.frame(VISITOR, 33);
        return (await takeCounts()).some(({ dispatches }) => dispatches > 0);
      };
      await expect.poll(startsFit, { timeout: 3 * PATIENT.timeout }).toBe(true);
      // With no one found there is no fit, so this frame is only painted.
      await kiosk.frame([], 33);
      expect(await takeCounts()).toContainEqual({ dispatches: 0, draws: 1, readBacks: 0 });
      await expectHalvedTee();

      const lose = `GPUDevice.prototype.createCommandEncoder = new Proxy(GPUDevice.prototype.createCommandEncoder, {
      apply: (real, device, values) => (device.destroy(), real.apply(device, values)),
    })`;
      for (const worker of kiosk.page.workers()) await worker.evaluate(lose);
      await button('Next top').click();
      await kiosk.until(kiosk.tryOn('Green tee'), VISITOR, 33);
      expect((await readGlass(kiosk.tryOn())).green).toBeGreaterThan(0.55);
      expect((await takeCounts()).map(({ draws }) => draws)).toEqual([0, 0]);
    },
    15 * PATIENT.timeout,
  );
});
