import { PoseLandmarker } from '@mediapipe/tasks-vision';
import loaderUrl from '@mediapipe/tasks-vision/vision_wasm_module_internal.js?url';
import wasmUrl from '@mediapipe/tasks-vision/vision_wasm_module_internal.wasm?url';
import modelUrl from 'pose_landmarker.task?url';
import type { Downloads } from '../downloads.ts';
import { capped } from '../raster/geometry.ts';
import { toImageData, toPicture, type Picture, type Raster } from '../raster/raster.ts';
import { resize } from '../raster/resample.ts';
import type { Landmark } from './landmarks.ts';

export interface Detection {
  landmarks: Landmark[];
  /** MediaPipe's person mask. It spans the whole photo, at a size of its own. */
  silhouette: Raster;
}

export type DetectPeople = (photo: Picture) => Detection[];

const WORKING_SIZE = 1024;
const MOST_PEOPLE = 4;

export async function loadDetector(downloads: Downloads): Promise<DetectPeople> {
  const [model, wasmBinary, loader] = await Promise.all([
    downloads.fetch(modelUrl),
    downloads.fetch(wasmUrl),
    import(/* @vite-ignore */ loaderUrl) as Promise<{ default: (options: object) => unknown }>,
  ]);
  // tasks-vision cannot load its script in a module worker, and looks for this global instead.
  Object.assign(self, { ModuleFactory: (options: object) => loader.default({ ...options, wasmBinary }) });
  const landmarker = await PoseLandmarker.createFromOptions(
    { wasmLoaderPath: '', wasmBinaryPath: wasmUrl },
    {
      // The GPU delegate gives an empty mask on software GL.
      baseOptions: { modelAssetBuffer: model, delegate: 'CPU' },
      canvas: new OffscreenCanvas(1, 1),
      numPoses: MOST_PEOPLE,
      outputSegmentationMasks: true,
    },
  );
  return (photo) => detect(landmarker, photo);
}

function detect(landmarker: PoseLandmarker, photo: Picture): Detection[] {
  const { width, height } = capped(photo, WORKING_SIZE);
  // With masks on, any width but a multiple of 4 aborts MediaPipe's module.
  const size = { width: 4 * Math.ceil(width / 4), height };
  const found = landmarker.detect(toImageData(toPicture(resize(photo, size))));
  const people = (found.segmentationMasks ?? []).map((mask, n) => ({
    landmarks: found.landmarks[n].map(({ x, y, visibility }) => ({
      x: x * photo.width,
      y: y * photo.height,
      visibility,
    })),
    silhouette: { width: mask.width, height: mask.height, channels: 1, data: mask.getAsFloat32Array().slice() },
  }));
  found.close();
  return people;
}
