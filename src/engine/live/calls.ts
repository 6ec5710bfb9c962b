import { transfer } from 'comlink';
import { requireCanvas, takePixels } from '../decode/canvas.ts';
import { attempt, type Outcome } from '../errors.ts';
import { handOver } from '../hand-over.ts';
import type { Located } from '../person/locate.ts';
import type { Pipeline } from '../pipeline.ts';
import type { Detection } from '../pose/detector.ts';
import { withUnseenJoints } from '../pose/torso.ts';
import type { Point } from '../raster/geometry.ts';
import type { Picture } from '../raster/raster.ts';
import type { TopSource } from '../sources.ts';
import { Stopwatch } from '../stopwatch.ts';
import { Dresser } from './dresser.ts';

/** A frame, and everyone in it. */
export interface Scene {
  picture: Picture;
  people: Detection[];
}

/** The worker's side of `Mirror`, which documents each call. */
export class LiveCalls {
  readonly #pipeline: Pipeline;
  readonly #dresser = new Dresser();

  constructor(pipeline: Pipeline) {
    this.#pipeline = pipeline;
  }

  startDetector(): Promise<Outcome<void>> {
    return attempt(async () => {
      requireCanvas();
      await this.#pipeline.detector();
    });
  }

  async look(frame: ImageBitmap): Promise<Outcome<Scene>> {
    const outcome = await attempt(async () => {
      const picture = takePixels(frame);
      const found = (await this.#pipeline.detector())(picture);
      return { picture, people: found.map((one) => ({ ...one, landmarks: withUnseenJoints(one.landmarks, picture) })) };
    });
    const scene = outcome.value;
    const rasters = scene ? [scene.picture, ...scene.people.map(({ silhouette }) => silhouette)] : [];
    return transfer(
      outcome,
      rasters.map(({ data }) => data.buffer),
    );
  }

  fit(located: Located, top: TopSource): Promise<Outcome<void>> {
    return attempt(() =>
      this.#pipeline.withModels(async ({ networks }) =>
        this.#dresser.fit(located, await this.#pipeline.garment(top, networks, new Stopwatch()), networks),
      ),
    );
  }

  paint(frame: ImageBitmap, neck: Point): Promise<Outcome<ImageBitmap>> {
    return handOver(attempt(() => this.#pipeline.withModels(({ screen }) => this.#dresser.paint(frame, neck, screen))));
  }

  forget(): Promise<Outcome<void>> {
    return attempt(async () => {
      await this.#dresser.forget();
      this.#pipeline.forget();
    });
  }
}
