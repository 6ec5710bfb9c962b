// Runs the site in its own folder as a kiosk. `weft site --kiosk` writes it there, bundled with its libraries.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { homedir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { installedBrowser, NO_BROWSER } from '../installed-browser.ts';
import { filesIn, listen } from '../static-server.ts';
import { LAUNCHER } from './files.ts';
import { eraseSettings, prepareProfile } from './profile.ts';

const HELP = `node ${LAUNCHER} [options] [-- flags for the browser]

  --port <number>     the local port (4180); settings belong to the port that they were made on
  --profile <folder>  where the browser keeps settings and files (.weft-kiosk in your home folder)
  --reset             erase the settings, and with them the PIN`;

const FLAGS = [
  '--kiosk',
  '--no-first-run',
  '--no-default-browser-check',
  '--noerrdialogs',
  '--disable-pinch',
  '--disable-background-networking',
  '--disable-component-update',
  // Or Linux asks for the keyring's password.
  '--password-store=basic',
];
/** A browser that fails sooner than this would fail again. */
const SHORTEST_RUN_MS = 10_000;

async function launch(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      port: { type: 'string', default: '4180' },
      profile: { type: 'string', default: path.join(homedir(), '.weft-kiosk') },
      reset: { type: 'boolean' },
      help: { type: 'boolean' },
    },
  });
  if (values.help) {
    console.log(HELP);
    return;
  }
  const browser = installedBrowser();
  if (!browser) throw new Error(NO_BROWSER);
  const server = await listen(filesIn(import.meta.dirname), '127.0.0.1', Number(values.port)).catch(
    (cause: unknown) => {
      throw new Error(`Port ${values.port} cannot be used. Close a kiosk that is running, or choose a --port.`, {
        cause,
      });
    },
  );
  try {
    const profile = path.resolve(values.profile);
    const page = `${server.url}?kiosk`;
    if (values.reset) await eraseSettings(profile);
    console.log(page);
    do await prepareProfile(profile, new URL(page).origin);
    while (await crashes(browser, [...FLAGS, `--user-data-dir=${profile}`, ...positionals, page]));
  } finally {
    server.close();
  }
}

/** Runs the browser until it ends, and says whether that was a crash. */
async function crashes(browser: string, flags: string[]): Promise<boolean> {
  const began = Date.now();
  const child = spawn(browser, flags, { stdio: ['ignore', 'ignore', 'inherit'] });
  const stop = (): boolean => child.kill();
  process.on('SIGINT', stop).on('SIGTERM', stop);
  const [status] = (await once(child, 'exit')) as [number | null];
  process.off('SIGINT', stop).off('SIGTERM', stop);
  if (status === 0 || child.killed) return false;
  if (Date.now() - began < SHORTEST_RUN_MS) throw new Error(`${browser} could not start. Its own words are above.`);
  console.error('The browser stopped. Starting it again…');
  return true;
}

await launch().catch((error: unknown) => {
  console.error(`error: ${(error as Error).message}`);
  process.exitCode = 1;
});
