import { execFileSync } from 'node:child_process';
import which from 'which';
import { findBrowser } from '../src/cli/browser.ts';

/** Before the browser tests: installs the system's Chromium package if there is no browser, and that is allowed. */
export default function ensureBrowser(): void {
  if (findBrowser()) return;
  const advice = 'Install Chromium or Chrome, set WEFT_BROWSER to one, or run `npx playwright-core install chromium`.';
  if (!which.sync('apt-get', { nothrow: true })) throw new Error(`The tests need a browser. ${advice}`);

  console.error('No browser was found. Installing the chromium package…');
  const [program, ...prefix] = process.getuid?.() === 0 ? ['apt-get'] : ['sudo', '--non-interactive', 'apt-get'];
  try {
    for (const task of [['update'], ['install', '--yes', '--no-install-recommends', 'chromium']]) {
      execFileSync(program, [...prefix, ...task], { stdio: 'inherit' });
    }
  } catch (cause) {
    throw new Error(`The tests need a browser, and apt-get could not install one. ${advice}`, { cause });
  }
}
