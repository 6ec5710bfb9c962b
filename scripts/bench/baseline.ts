import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { promisify } from 'node:util';
import { median } from '../../src/bench/time-engine.ts';
import { packNetworks } from '../../src/build/pack.ts';
import { ROOT } from '../../src/build/paths.ts';
import { valueOf } from '../../src/engine/errors.ts';
import type { Rig } from './rig.ts';

/** The cost of SDAFN, which the paper builds on. */
const GMAC = 74.6;
const NETWORK_STAGES = ['person pyramid', 'garment pyramid', 'try-on network'];

/** Milliseconds for the `paper` preset's three graphs alone, run by the same engine, and scaled to `GMAC`. */
export async function timeBaseline(rig: Rig): Promise<number> {
  const gmac = await exportPaper(rig.scratch);
  const { host, open, leave } = await rig.lab.visitor();
  const packed = await packNetworks(rig.scratch);
  for (const { name, file } of packed) host.files.set(name, await readFile(file));
  host.files.set('photo', await readFile(await rig.photo('0.3 MP'))).set('top', await readFile(rig.tops[0]));
  const networks = packed.map(({ name, facts }) => [name, { ...facts, url: `${host.url}files/${name}` }] as const);
  const tab = await open({ backend: 'wasm', networks: Object.fromEntries(networks) });

  const times: number[] = [];
  for (let run = 0; run <= rig.runs; run++) {
    const { timings } = valueOf(
      await tab.evaluate(async () =>
        lab.engine.render((await lab.file('photo')).slice(), (await lab.file('top')).slice()),
      ),
    );
    times.push(NETWORK_STAGES.reduce((sum, stage) => sum + timings[stage], 0));
  }
  await leave();
  // The first run is a warm-up.
  const ms = median(times.slice(1));
  console.log(`The paper preset: ${gmac.toFixed(1)} GMAC in ${Math.round(ms)} ms`);
  return (ms * GMAC) / gmac;
}

/** Writes the graphs, with random weights, and returns their GMAC in all. */
async function exportPaper(folder: string): Promise<number> {
  const { stdout } = await promisify(execFile)(
    'uv',
    ['run', 'weft-train', 'export', '--preset', 'paper', '--random', '--out', folder],
    { cwd: path.join(ROOT, 'models', 'training') },
  ).catch((cause: unknown) => {
    throw new Error('The baseline could not be exported. It needs uv: see docs/training.md.', { cause });
  });
  const costs = JSON.parse(stdout.trim().split('\n').at(-1) ?? '') as Record<string, number>;
  return Object.values(costs).reduce((sum, cost) => sum + cost);
}
