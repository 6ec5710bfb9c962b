import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, readFile, rename, rm, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { CACHE, ROOT } from '../build/paths.ts';

const BUILDS = path.join(CACHE, 'runner');
const INPUTS = ['src/{build,engine,cli/runner}/**', 'models/*.onnx', 'package.json', 'package-lock.json'];
const UNUSED_FOR_MS = 6 * 60 * 60 * 1000;

/**
 * The folder that holds the built runner page for the present sources and models, built now if there is none.
 * A build appears by one rename and never changes afterwards, so commands that run at once need no lock.
 */
export async function builtRunner(): Promise<string> {
  const folder = path.join(BUILDS, await fingerprint());
  if (!existsSync(folder)) await buildInto(folder);
  const now = new Date();
  await utimes(folder, now, now);
  return folder;
}

async function fingerprint(): Promise<string> {
  const hash = createHash('sha256');
  for (const file of (await glob(INPUTS, { cwd: ROOT })).sort()) {
    hash.update(file).update(await readFile(path.join(ROOT, file)));
  }
  return hash.digest('hex').slice(0, 16);
}

async function buildInto(folder: string): Promise<void> {
  console.error('Building the engine…');
  await mkdir(BUILDS, { recursive: true });
  await removeUnused();
  // Loading Vite takes a while, and most runs have nothing to build.
  const [{ build }, { engineConfig }] = await Promise.all([import('vite'), import('../build/engine-config.ts')]);
  const outDir = await mkdtemp(`${folder}-`);
  try {
    await build({
      ...engineConfig,
      configFile: false,
      root: path.join(ROOT, 'src', 'cli', 'runner'),
      logLevel: 'error',
      build: { ...engineConfig.build, outDir },
    });
    await rename(outDir, folder);
  } catch (error) {
    // Another command may have finished the same build first.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(outDir, { recursive: true, force: true });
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
