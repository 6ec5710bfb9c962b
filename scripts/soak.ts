// Has the kiosk make try-ons as it would over a day, and fails unless its memory stays flat. docs/kiosk.md gives the method.
import { parseArgs } from 'node:util';
import type { Browser, Page } from 'playwright-core';
import { launchBrowser } from '../src/cli/browser.ts';
import { builtSite } from '../src/cli/builds.ts';
import { Booth, VISITORS } from './lab/booth.ts';
import { StaticHost } from './lab/host.ts';
import { stopNetworkLog } from './lab/network-log.ts';
import { processMemory } from './lab/process-memory.ts';

const TOPS_A_VISIT = 40;
/** The rest get stills. A live try-on costs three times as much, as it tracks and fits as well. */
const LIVE_EVERY = 10;
const WARM_UP_SHARE = 0.25;
/** Over 1,000 try-ons. One frame that stayed behind at each visit would come to more. */
const MOST_GROWTH_MB = 15;

interface Sample {
  tryOns: number;
  megabytes: number;
}

const { values } = parseArgs({ options: { 'try-ons': { type: 'string', default: '2000' } } });
const wanted = Number(values['try-ons']);
if (!(wanted >= 8 * TOPS_A_VISIT)) throw new Error(`--try-ons must be at least ${8 * TOPS_A_VISIT}.`);
if (process.platform !== 'linux') throw new Error('Memory is measured on Linux only.');

const samples = await soak();
const steady = samples.filter(({ tryOns }) => tryOns >= WARM_UP_SHARE * wanted);
const slope = 1000 * medianSlope(steady);
const row = ({ tryOns, megabytes }: Sample): string => `${megabytes.toFixed(0)} MB at ${tryOns} try-ons`;
const sizes = steady.map(({ megabytes }) => Math.round(megabytes));
console.log(`After warm-up: ${row(steady[0])}\nAt the end:    ${row(steady[steady.length - 1])}`);
console.log(`Between them:  ${Math.min(...sizes)} to ${Math.max(...sizes)} MB`);
console.log(`Slope:         ${slope.toFixed(1)} MB for each 1,000 try-ons (at most ${MOST_GROWTH_MB})`);
if (!(slope <= MOST_GROWTH_MB)) {
  console.error('Memory is not flat.');
  process.exitCode = 1;
}

async function soak(): Promise<Sample[]> {
  const host = await StaticHost.start(await builtSite());
  const browser = await launchBrowser(['--js-flags=--expose-gc']);
  try {
    const context = await browser.newContext({ viewport: { width: 270, height: 480 }, reducedMotion: 'reduce' });
    context.setDefaultTimeout(120_000);
    const kiosk = await Booth.open(context, host.url, { mode: 'stills' });
    await kiosk.page.getByText('Ready offline', { exact: true }).waitFor();
    await stopNetworkLog(kiosk.page);
    const workers = kiosk.page.workers();
    const taken: Sample[] = [];
    for (let visits = 0, tryOns = 0; tryOns < wanted; visits++) {
      const tops = Math.min(TOPS_A_VISIT, wanted - tryOns);
      await visit(kiosk, visits, tops);
      tryOns += tops;
      // A new worker would start with fresh memory, and hide a leak.
      if (kiosk.page.workers().some((worker) => !workers.includes(worker))) throw new Error('A worker was restarted.');
      const processes = await memoryInUse(browser, kiosk.page);
      const megabytes = processes.reduce((sum, [, used]) => sum + used, 0);
      taken.push({ tryOns, megabytes });
      const parts = processes.map(([type, used]) => `${type} ${used.toFixed(0)}`);
      console.error(`${tryOns} try-ons: ${megabytes.toFixed(0)} MB (${parts.join(', ')})`);
    }
    return taken;
  } finally {
    await browser.close();
    host.close();
  }
}

/** Someone steps in, goes to and fro among the first tops of a category, and leaves. */
async function visit(kiosk: Booth, number: number, tops: number): Promise<void> {
  const { page } = kiosk;
  const isLive = number % LIVE_EVERY === 1;
  const scene = VISITORS[(number + Math.floor(number / LIVE_EVERY)) % VISITORS.length];
  await kiosk.changeSettings({ mode: isLive ? 'live' : 'stills' });
  await kiosk.until(kiosk.tryOn(), scene, 3000);
  const categories = page.getByRole('group', { name: 'Category' }).getByRole('button');
  const category = 1 + (number % ((await categories.count()) - 1));
  await page.evaluate(browse, { scene, tops, category, isLive });
  await kiosk.until(kiosk.invitation, [], 5000);
}

/** In the page, where a try-on costs no round trip. Each waits until its picture is on the screen. */
async function browse(plan: {
  scene: (typeof VISITORS)[number];
  tops: number;
  category: number;
  isLive: boolean;
}): Promise<void> {
  const glass = document.querySelector(plan.isLive ? '.glass canvas:last-child' : '.glass canvas');
  const [all, chosen] = [0, plan.category].map((n) => document.querySelectorAll<HTMLElement>('.panel .pill')[n]);
  const next = document.querySelector<HTMLElement>('[aria-label="Next top"]');
  if (!glass || !next) throw new Error('The kiosk is not in a visit.');
  for (let made = 1, touches = 0; made < plan.tops; touches++) {
    const [title, shown] = [document.querySelector('.details')?.textContent, glass.ariaLabel];
    [next, chosen, next, all][touches % 4].click();
    await Promise.resolve();
    if (document.querySelector('.details')?.textContent === title) continue;
    for (const deadline = Date.now() + 60_000; glass.ariaLabel === shown;) {
      if (Date.now() > deadline) throw new Error('A try-on never came.');
      await (plan.isLive ? booth.frame(plan.scene, 33) : new Promise((resolve) => setTimeout(resolve, 15)));
    }
    made++;
  }
}

/** Of each of the browser's processes, less its program files, once it has dropped its caches and collected garbage. */
async function memoryInUse(browser: Browser, page: Page): Promise<[type: string, megabytes: number][]> {
  // Chromium keeps decoded pictures for as long as memory is plentiful.
  const session = await browser.newBrowserCDPSession();
  await session.send('Memory.simulatePressureNotification', { level: 'critical' });
  await session.detach();
  await Promise.all([page.evaluate('gc()'), ...page.workers().map((worker) => worker.evaluate('gc()'))]);
  const processes = await processMemory(browser);
  return processes.map(({ type, megabytes }) => [type, megabytes('RssAnon') + megabytes('RssShmem')]);
}

/** Theil and Sen's estimate: the median of the slopes between all pairs, which a cache's ebb and flow does not sway. */
function medianSlope(points: Sample[]): number {
  const slopes = points.flatMap((a, n) =>
    points.slice(n + 1).map((b) => (b.megabytes - a.megabytes) / (b.tryOns - a.tryOns)),
  );
  return slopes.sort((a, b) => a - b)[slopes.length >> 1];
}
