// Builds `lib/`, which is what the package ships. Once installed, it needs no build tool.
import { chmod, cp, rm } from 'node:fs/promises';
import path from 'node:path';
import { build as bundle } from 'rolldown';
import { dts } from 'rolldown-plugin-dts';
import { build, mergeConfig, type Rolldown } from 'vite';
import { engineConfig } from '../build/engine-config.ts';
import { ROOT } from '../build/paths.ts';
import { builtLauncher, builtSite, shippedSignatures } from '../cli/builds.ts';

const LIB = path.join(ROOT, 'lib');
const SHARED_ASSETS = 'site/assets';
const source = (file: string): string => path.join(ROOT, 'src', file);
const LICENCES = { fileName: 'THIRD-PARTY-LICENSES.md' };

await rm(LIB, { recursive: true, force: true });
await copyBuild(await builtSite(), path.join(LIB, 'browser', 'site'));
await copyBuild(await builtLauncher(), path.join(LIB, 'launcher'));
await buildForNode(await buildEngine());
await writeTypes();

async function copyBuild(from: string, to: string): Promise<void> {
  await cp(from, to, { recursive: true });
  // A build's own folder is private to its maker, and `cp` keeps that.
  await chmod(to, 0o755);
}

/**
 * The browser API and the page that the command drives. Their worker's files have the same hashed names as the site's,
 * so they go into its folder and the package holds them once. Returns those files.
 */
async function buildEngine(): Promise<string[]> {
  const { output } = (await build(
    mergeConfig(engineConfig, {
      configFile: false,
      logLevel: 'error',
      root: source('cli/runner'),
      build: {
        outDir: path.join(LIB, 'browser'),
        emptyOutDir: false,
        assetsDir: SHARED_ASSETS,
        modulePreload: false,
        license: LICENCES,
        rolldownOptions: {
          input: { runner: source('cli/runner/index.html'), engine: source('engine/index.ts') },
          preserveEntrySignatures: 'exports-only',
          output: {
            entryFileNames: ({ name }: Rolldown.PreRenderedChunk) =>
              (name === 'engine' ? name : '[name]-[hash]') + '.js',
            chunkFileNames: '[name]-[hash].js',
            assetFileNames: '[name]-[hash][extname]',
          },
        },
      },
    }),
  )) as Rolldown.RolldownOutput;
  return output.map(({ fileName }) => fileName).filter((name) => name.startsWith(SHARED_ASSETS));
}

/** The command and the Vite plugin, with their libraries inside, which makes for a small install and a quick start. */
async function buildForNode(engineFiles: string[]): Promise<void> {
  await build({
    configFile: false,
    logLevel: 'error',
    root: ROOT,
    publicDir: false,
    define: {
      ENGINE_FILES: JSON.stringify(engineFiles),
      SHIPPED_SIGNATURES: JSON.stringify(await shippedSignatures()),
    },
    resolve: { alias: [{ find: /^.*\/builds\.ts$/, replacement: source('cli/prebuilt.ts') }] },
    ssr: { noExternal: true, external: ['playwright-core'] },
    build: {
      ssr: true,
      target: 'node26',
      outDir: path.join(LIB, 'cli'),
      license: LICENCES,
      rolldownOptions: {
        input: { main: source('cli/main.ts'), vite: source('package/vite.ts') },
        output: { chunkFileNames: '[name]-[hash].js' },
      },
    },
  });
}

async function writeTypes(): Promise<void> {
  await bundle({
    cwd: ROOT,
    input: { engine: source('engine/index.ts'), embed: source('embed/events.ts'), vite: source('package/vite.ts') },
    // The engine's inner modules name its libraries' types, and the public ones do not.
    external: (id) => /^[\w@]/.test(id) && !path.isAbsolute(id),
    treeshake: { moduleSideEffects: false },
    plugins: [dts({ dtsOnly: true })],
    output: { dir: path.join(LIB, 'types') },
  });
}
