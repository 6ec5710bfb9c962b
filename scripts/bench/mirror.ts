import { readFile } from 'node:fs/promises';
import { valueOf } from '../../src/engine/errors.ts';
import type { Section } from './rig.ts';

/** The live mirror's rates on wasm, measured as the kiosk measures them to choose between live and stills. */
export const mirror: Section = async (rig) => {
  const { host, open, leave } = await rig.lab.visitor();
  try {
    host.files.set('photo', await readFile(await rig.photo('1 MP'))).set('top', await readFile(rig.tops[0]));
    const tab = await open({ backend: 'wasm' });
    const { frames, fits } = valueOf(
      await tab.evaluate((seconds) => lab.timeMirror('photo', 'top', seconds), 2 * rig.runs),
    );
    return [
      { name: 'Live mirror on wasm: frames a second', value: frames },
      { name: 'Live mirror on wasm: fits a second', value: fits },
    ];
  } finally {
    await leave();
  }
};
