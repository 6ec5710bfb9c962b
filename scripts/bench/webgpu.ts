import { readFile } from 'node:fs/promises';
import { valueOf } from '../../src/engine/errors.ts';
import { GPU_METER, REAL_GPU } from '../lab/gpu-meter.ts';
import { launchWithSoftwareGpu, openLab } from '../lab/lab.ts';
import type { Section } from './rig.ts';

/** What a switch of top asks of the GPU. The software adapter gives true counts, and no timings worth having. */
export const webgpu: Section = async (rig) => {
  const gpuLab = await openLab(launchWithSoftwareGpu);
  const { host, open, leave } = await gpuLab.visitor();
  try {
    host.workerPrelude = REAL_GPU + GPU_METER;
    host.files.set('photo', await readFile(await rig.photo('0.3 MP'))).set('top', await readFile(rig.tops[0]));
    const tab = await open({ backend: 'webgpu' });
    const count = async (): Promise<ReturnType<typeof takeGpuCounts>> => {
      valueOf(await tab.evaluate(async () => lab.engine.preview(await lab.file('photo'), await lab.file('top'))));
      return tab.workers()[0].evaluate(() => takeGpuCounts());
    };
    await count();
    const { dispatches, draws, readBacks } = await count();
    return [
      { name: 'WebGPU switch: dispatches', value: dispatches },
      { name: 'WebGPU switch: draws', value: draws },
      { name: 'WebGPU switch: read-backs', value: readBacks, most: 0 },
    ];
  } finally {
    await leave();
    await gpuLab.close();
  }
};
