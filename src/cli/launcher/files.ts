import path from 'node:path';
import type { Contents } from '../../build/contents.ts';

export const LAUNCHER = 'start-kiosk.mjs';

const SHELL = { data: `#!/bin/sh\nexec node "$(dirname "$0")/${LAUNCHER}" "$@"\n`, mode: 0o755 };
const INSTRUCTIONS = `Weft kiosk

This folder needs Node 26 or later and Chromium, Chrome or Edge. It needs no network.

To start    Windows: open start-kiosk.cmd
            macOS:   open start-kiosk.command
            Any:     node ${LAUNCHER}
To stop     Alt+F4, or Command+Q on macOS
First run   Choose "Set up this kiosk" within five minutes, and pick a PIN
Lost PIN    node ${LAUNCHER} --reset    (this erases the kiosk's settings)
More        node ${LAUNCHER} --help
`;

/** What `weft site --kiosk` adds to a site. `built` is the folder of the launcher's build. */
export const launcherFiles = (built: string): Map<string, Contents> =>
  new Map<string, Contents>([
    [LAUNCHER, { file: path.join(built, LAUNCHER) }],
    ['start-kiosk.sh', SHELL],
    ['start-kiosk.command', SHELL],
    ['start-kiosk.cmd', { data: `@node "%~dp0${LAUNCHER}" %* || pause\r\n` }],
    ['README.txt', { data: INSTRUCTIONS }],
  ]);
