import { execFile } from 'node:child_process';
import path from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../src/build/paths.ts';
import { builtRunner } from '../../src/cli/builds.ts';
import { bySize, timed, type Section } from './rig.ts';

/** One run of `weft try` for each size, from its start to its exit. */
export const command: Section = async (rig) => {
  await builtRunner();
  await bySize(rig, async (photo) => {
    const files = ['--person', photo, '--garment', rig.tops[0], '--out', path.join(rig.scratch, 'result.png')];
    const call = ['src/cli/main.ts', 'try', '--backend', 'wasm', ...files];
    return { 'weft try': await timed(() => promisify(execFile)(process.execPath, call, { cwd: ROOT })) };
  });
  return [];
};
