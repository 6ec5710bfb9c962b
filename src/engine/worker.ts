import { expose, transfer } from 'comlink';
import { encodePng } from './decode/encode.ts';
import { Downloads, type LoadProgress } from './downloads.ts';
import { attempt, type Outcome } from './errors.ts';
import type { Backend } from './network/backend.ts';
import { Pipeline, type Source } from './pipeline.ts';
import type { Landmark } from './pose/landmarks.ts';
import type { Rect, Size } from './raster/geometry.ts';
import { toImageData, toPicture } from './raster/raster.ts';
import { resize } from './raster/resample.ts';
import { Stopwatch, type Timings } from './stopwatch.ts';

export interface Rendered {
  png: Blob;
  timings: Timings;
}

/** In the upright photo's pixels. */
export interface Pose extends Size {
  window: Rect;
  landmarks: Landmark[];
  /** MediaPipe's person mask, as a PNG of the photo's size. */
  png: Blob;
}

/** The pipeline's results in forms that can leave the worker. `Engine` documents each call. */
export class EngineWorker {
  readonly #pipeline: Pipeline;

  constructor(backend: Backend | undefined, onProgress: (progress: LoadProgress) => void) {
    this.#pipeline = new Pipeline(new Downloads(onProgress), backend);
  }

  load(): Promise<Outcome<Backend>> {
    return attempt(() => this.#pipeline.load());
  }

  async preview(photo: Source, garment: Source): Promise<Outcome<ImageBitmap>> {
    const outcome = await attempt(async () =>
      createImageBitmap(toImageData(await this.#pipeline.dress(photo, garment, 'screen', new Stopwatch()))),
    );
    return transfer(outcome, outcome.value ? [outcome.value] : []);
  }

  render(photo: Source, garment: Source): Promise<Outcome<Rendered>> {
    return attempt(async () => {
      const watch = new Stopwatch();
      const png = await encodePng(await this.#pipeline.dress(photo, garment, 'full', watch));
      watch.lap('encode');
      return { png, timings: watch.timings };
    });
  }

  pose(file: Blob): Promise<Outcome<Pose>> {
    return attempt(async () => {
      const { photo, window, landmarks, silhouette } = await this.#pipeline.locate(file, new Stopwatch());
      const png = await encodePng(toPicture(resize(silhouette, photo)));
      return { width: photo.width, height: photo.height, window, landmarks, png };
    });
  }
}

expose(EngineWorker);
