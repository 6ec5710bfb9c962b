import { existsSync } from 'node:fs';
import { mkdir, mkdtempDisposable, readdir, readFile, rename, rm, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import type { InlineConfig } from 'vite';
import { CACHE, ROOT } from '../build/paths.ts';
import { digest } from './digest.ts';
import { LAUNCHER } from './launcher/files.ts';
import type { Signatures } from './models/signature.ts';

// This module serves a checkout. The package has `prebuilt.ts` in its place.

const BUILDS = path.join(CACHE, 'builds');
const SHARED_INPUTS = ['models/*.onnx', 'package.json', 'package-lock.json'];
const HOUR_MS = 60 * 60 * 1000;
const UNUSED_FOR_MS = 6 * HOUR_MS;

/** The folder whose `index.html` is the page that the command drives. */
export const builtRunner = (): Promise<string> =>
  built('engine', ['src/{build,engine,cli/runner}/**', 'public/demo/models/**'], async () => ({
    ...(await import('../build/engine-config.ts')).engineConfig,
    configFile: false,
    root: path.join(ROOT, 'src', 'cli', 'runner'),
  }));

/** The folder that holds the whole site, with the demo catalogue. */
export const builtSite = (): Promise<string> =>
  built(
    'site',
    ['src/**', '!src/{cli,package,catalog/feeds}/**', '{public,examples}/**', '*.html', 'vite.config.ts'],
    () => Promise.resolve({ root: ROOT }),
  );

/** The folder that holds the kiosk's launcher, as one script that needs nothing but Node. */
export const builtLauncher = (): Promise<string> =>
  built('launcher', ['src/cli/{launcher/*,installed-browser.ts,static-server.ts}', 'src/build/headers.ts'], () =>
    Promise.resolve({
      configFile: false,
      root: ROOT,
      publicDir: false,
      ssr: { noExternal: true },
      build: {
        ssr: path.join(ROOT, 'src', 'cli', 'launcher', 'main.ts'),
        target: 'node26',
        rolldownOptions: { output: { entryFileNames: LAUNCHER } },
      },
    }),
  );

/** The inputs and outputs of the networks that those builds hold. */
export async function shippedSignatures(): Promise<Signatures> {
  const { readNetworks, signaturesOf } = await import('./models/signature.ts');
  return signaturesOf(await readNetworks(path.join(ROOT, 'models')));
}

/**
 * The build for the present sources and models, made now if there is none. A build appears by one rename and never
 * changes afterwards, so commands that run at once need no lock.
 */
async function built(name: string, inputs: string[], config: () => Promise<InlineConfig>): Promise<string> {
  const folder = path.join(BUILDS, `${name}-${await fingerprint([...inputs, ...SHARED_INPUTS])}`);
  if (!existsSync(folder)) {
    console.error(`Building the ${name}…`);
    await buildInto(folder, await config());
  }
  const markUsed = (): Promise<void> => utimes(folder, new Date(), new Date());
  await markUsed();
  // A server may run for days.
  setInterval(() => void markUsed().catch(console.error), HOUR_MS).unref();
  return folder;
}

async function fingerprint(inputs: string[]): Promise<string> {
  const files = (await glob(inputs, { cwd: ROOT })).sort();
  return digest(...files, ...(await Promise.all(files.map((file) => readFile(path.join(ROOT, file))))));
}

async function buildInto(folder: string, config: InlineConfig): Promise<void> {
  await mkdir(BUILDS, { recursive: true });
  await removeUnused();
  // Loading Vite takes a while, and most runs have nothing to build.
  const { build } = await import('vite');
  await using draft = await mkdtempDisposable(`${folder}-`);
  try {
    await build({ ...config, logLevel: 'error', build: { ...config.build, outDir: draft.path } });
    await rename(draft.path, folder);
  } catch (error) {
    // Another command may have finished the same build first.
    if (!existsSync(folder)) throw error;
  }
}

async function removeUnused(): Promise<void> {
  const folders = (await readdir(BUILDS)).map((name) => path.join(BUILDS, name));
  // Settled, not all: another command may be removing or renaming the same folders.
  await Promise.allSettled(
    folders.map(async (folder) => {
      if (Date.now() - (await stat(folder)).mtimeMs > UNUSED_FOR_MS) await rm(folder, { recursive: true });
    }),
  );
}
