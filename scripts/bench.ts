// Times each stage on the built-in pictures, at several photo sizes. `npm run bench -- webgpu` forces a back end.
import { mkdtemp, rm } from 'node:fs/promises';
import { cpus, tmpdir } from 'node:os';
import path from 'node:path';
import sharp from 'sharp';
import { demoPictures, PUBLIC } from '../src/build/demo-pictures.ts';
import { withEngine, type HeadlessEngine } from '../src/cli/headless-engine.ts';
import { BACKENDS } from '../src/engine/network/backend.ts';
import type { Timings } from '../src/engine/stopwatch.ts';

const WIDTHS = [480, 768, 3000, 6000];
const RUNS = 3;

const [model] = demoPictures('models');
const [top] = demoPictures('tops');
const scratch = await mkdtemp(path.join(tmpdir(), 'weft-bench-'));
const forced = BACKENDS.find((backend) => backend === process.argv[2]);
try {
  await withEngine(forced, async (engine) => {
    console.log(`${await engine.load()}, ${cpus().length} × ${cpus()[0].model}; median ms of ${RUNS} runs`);
    await timeStages(engine, WIDTHS[0], 'warm-up');
    const table: Record<string, Timings> = {};
    for (const width of WIDTHS) {
      const runs: Timings[] = [];
      for (let run = 0; run < RUNS; run++) runs.push(await timeStages(engine, width, `${width}-${run}`));
      for (const stage of Object.keys(runs[0])) {
        const times = runs.map((timings) => timings[stage]).sort((a, b) => a - b);
        (table[stage] ??= {})[`${width}×${heightFor(width)}`] = Math.round(times[RUNS >> 1]);
      }
    }
    console.table(table);
  });
} finally {
  await rm(scratch, { recursive: true });
}

function heightFor(width: number): number {
  return (width * 4) / 3;
}

/** Each run gets files under new names, or the engine would reuse what it had prepared. */
async function timeStages(engine: HeadlessEngine, width: number, name: string): Promise<Timings> {
  const [photo, garment] = ['photo', 'top'].map((kind) => path.join(scratch, `${kind}-${name}.jpg`));
  await sharp(path.join(PUBLIC, model)).resize(width, heightFor(width)).toFile(photo);
  await sharp(path.join(PUBLIC, top)).toFile(garment);
  return (await engine.render(photo, garment)).timings;
}
