import { mkdir, readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import path from 'node:path';
import { zipSync, type Zippable } from 'fflate';
import type { Plugin } from 'vite';
import writeFileAtomic from 'write-file-atomic';
import { CACHE } from './paths.ts';
import { withImageMetadata } from './tflite-metadata.ts';

const BUNDLE = 'pose_landmarker.task';
const PARTS = [
  { name: 'pose_detector.tflite', source: 'pose_solution_packed_assets.data', mean: 127.5, std: 127.5 },
  { name: 'pose_landmarks_detector.tflite', source: 'pose_landmark_full.tflite', mean: 0, std: 255 },
];
const ALIGNMENT = 16;
const ZIP_HEADER_BYTES = 34; // a local file header, and the header of one extra field
const ZIP_ALIGNMENT_FIELD = 0xd935;

/**
 * Makes `import url from 'pose_landmarker.task?url'` work. tasks-vision ships no model, so the bundle is put together
 * from the same networks in Google's `@mediapipe/pose` package, and nothing has to be downloaded.
 */
export function poseModel(): Plugin {
  return {
    name: 'weft:pose-model',
    enforce: 'pre',
    async resolveId(id) {
      if (id !== `${BUNDLE}?url`) return null;
      const file = path.join(CACHE, BUNDLE);
      await mkdir(CACHE, { recursive: true });
      await writeFileAtomic(file, Buffer.from(await bundle()));
      return `${file}?url`;
    },
  };
}

/** MediaPipe reads the networks in place, so each is stored uncompressed and aligned. */
async function bundle(): Promise<Uint8Array> {
  const { resolve } = createRequire(import.meta.url);
  const entries: Zippable = {};
  let offset = 0;
  for (const { name, source, ...normalization } of PARTS) {
    const model = withImageMetadata(await readFile(resolve(`@mediapipe/pose/${source}`)), normalization);
    offset += ZIP_HEADER_BYTES + name.length;
    const padding = -offset & (ALIGNMENT - 1);
    entries[name] = [model, { extra: { [ZIP_ALIGNMENT_FIELD]: new Uint8Array(padding) } }];
    offset += padding + model.length;
  }
  // A fixed date keeps the file's hash, and so its URL, the same from build to build.
  return zipSync(entries, { level: 0, mtime: '2020-01-01T00:00' });
}
