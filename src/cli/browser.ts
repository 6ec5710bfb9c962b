import { existsSync } from 'node:fs';
import { chromium, type Browser } from 'playwright-core';
import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';
const FLAGS = [
  // Headless Chromium hides WebGPU without this. With no GPU it then offers a software adapter.
  '--enable-unsafe-webgpu',
  // MediaPipe needs WebGL even on the CPU.
  '--enable-unsafe-swiftshader',
];

/** The browser named by `WEFT_BROWSER`, or else the first one installed. */
export function findBrowser(): string | undefined {
  const setting = process.env.WEFT_BROWSER;
  if (setting) {
    const named = which.sync(setting, { nothrow: true });
    if (!named) throw new Error(`WEFT_BROWSER is "${setting}", which is not a program. Set it to Chromium or Chrome.`);
    return named;
  }
  const onPath = NAMES.map((name) => which.sync(name, { nothrow: true })).find((found) => found !== null);
  return onPath ?? [MAC_CHROME, chromium.executablePath()].find((file) => existsSync(file));
}

export function launchBrowser(): Promise<Browser> {
  const executablePath = findBrowser();
  if (!executablePath) {
    throw new Error('No Chromium or Chrome is on PATH. Install one, or set WEFT_BROWSER to where it is.');
  }
  return chromium.launch({ executablePath, args: FLAGS });
}
