import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import path from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { valueOf } from '../engine/errors.ts';
import type { Backend } from '../engine/network/backend.ts';
import type { Pose, Rendered } from '../engine/worker.ts';
import { launchBrowser } from './browser.ts';
import { ItemError } from './failure.ts';
import { builtRunner } from './builds.ts';
import type { Models } from './models/models.ts';
import type { CutOut, LookSize, WithBase64 } from './runner/protocol.ts';
import { serve, type StaticServer } from './static-server.ts';

/** Runs `job` with the engine in headless Chromium, and shuts everything down afterwards. */
export async function withEngine<Result>(
  backend: Backend | undefined,
  job: (engine: HeadlessEngine) => Promise<Result>,
  models?: Models,
): Promise<Result> {
  const engine = await HeadlessEngine.start(backend, models);
  try {
    return await job(engine);
  } finally {
    await engine.close();
  }
}

interface Tab {
  page: Page;
  /** The page's number for each file that it has been given, by absolute path. */
  files: Map<string, number>;
}

/** The engine's calls, on files. Failures are thrown as `ItemError`s. */
export class HeadlessEngine {
  readonly #browser: Browser;
  readonly #server: StaticServer;
  readonly #backend: Backend | undefined;
  #tab: Tab | undefined;

  private constructor(browser: Browser, server: StaticServer, backend?: Backend) {
    this.#browser = browser;
    this.#server = server;
    this.#backend = backend;
  }

  static async start(backend?: Backend, models?: Models): Promise<HeadlessEngine> {
    const runner = await builtRunner();
    const server = await serve(runner, await models?.filesOver(runner));
    try {
      return new HeadlessEngine(await launchBrowser(), server, backend);
    } catch (error) {
      server.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.#browser.close();
    this.#server.close();
  }

  async load(): Promise<Backend> {
    const { page } = await this.#open();
    return valueOf(await page.evaluate(() => window.runner.load()));
  }

  async render(person: string, garment: string): Promise<WithBase64<Rendered>> {
    const tab = await this.#open();
    const files = [await handOver(tab, person), await handOver(tab, garment)];
    return valueOf(await tab.page.evaluate(([photo, top]) => window.runner.render(photo, top), files));
  }

  async pose(photo: string): Promise<WithBase64<Pose>> {
    const tab = await this.#open();
    return valueOf(await tab.page.evaluate((file) => window.runner.pose(file), await handOver(tab, photo)));
  }

  async inspect(picture: string): Promise<number> {
    const tab = await this.#open();
    return valueOf(await tab.page.evaluate((file) => window.runner.inspect(file), await handOver(tab, picture))).score;
  }

  async cutOut(picture: string): Promise<CutOut> {
    const tab = await this.#open();
    return valueOf(await tab.page.evaluate((file) => window.runner.cutOut(file), await handOver(tab, picture)));
  }

  async look(cutout: string, size: LookSize): Promise<string> {
    const tab = await this.#open();
    const request = { file: await handOver(tab, cutout), size };
    return valueOf(await tab.page.evaluate((asked) => window.runner.look(asked.file, asked.size), request));
  }

  async #open(): Promise<Tab> {
    if (this.#tab) return this.#tab;
    const page = await this.#browser.newPage();
    // A tab that runs out of memory fails its own pair, and the next pair gets a new one.
    page.on('crash', () => (this.#tab = undefined));
    await page.goto(`${this.#server.url}?backend=${this.#backend ?? ''}`);
    return (this.#tab = { page, files: new Map() });
  }
}

async function handOver({ page, files }: Tab, file: string): Promise<number> {
  const absolute = path.resolve(file);
  const known = files.get(absolute);
  if (known !== undefined) return known;
  if (!(await isReadableFile(absolute))) {
    throw new ItemError({ code: 'unreadable-file', message: `There is no readable file at ${file}. Check the path.` });
  }
  await page.setInputFiles('input', absolute);
  const number = await page.evaluate(() => window.runner.keepChosenFile());
  files.set(absolute, number);
  return number;
}

async function isReadableFile(file: string): Promise<boolean> {
  try {
    await access(file, constants.R_OK);
    return (await stat(file)).isFile();
  } catch {
    return false;
  }
}
