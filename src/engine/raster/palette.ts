import type { Raster } from './raster.ts';

const LEVELS = 12;
/** With fewer pixels than this to learn from, a region's colours are not known. */
const FEWEST = 150;
/** A colour must be this many times commoner in one region than in the other before it counts. */
const MARGIN = 6;

/** Tells two regions of a picture apart by their colours. */
export class Palette {
  readonly #bins: Uint16Array;

  constructor({ width, height, channels, data }: Raster) {
    // Steps are finer among dark colours, where navy cloth and brown hair must be told apart.
    const level = (i: number): number => Math.floor(Math.sqrt(data[i]) * (LEVELS - 0.01));
    this.#bins = new Uint16Array(width * height).map((_, pixel) => {
      const i = pixel * channels;
      return (level(i) * LEVELS + level(i + 1)) * LEVELS + level(i + 2);
    });
  }

  /** The share of the chosen pixels in each bin, if there are enough to tell. */
  histogram(isChosen: (pixel: number) => boolean): Float32Array | undefined {
    const counts = new Float32Array(LEVELS ** 3);
    let total = 0;
    this.#bins.forEach((bin, pixel) => {
      if (!isChosen(pixel)) return;
      counts[bin]++;
      total++;
    });
    return total < FEWEST ? undefined : counts.map((count) => count / total);
  }

  /** For a pixel, how clearly its colour belongs to the first histogram and not the second. It counts from 1 up. */
  odds(first: Float32Array | undefined, second: Float32Array | undefined): (pixel: number) => number {
    if (!first || !second) return () => 0;
    return (pixel) => first[this.#bins[pixel]] / (MARGIN * second[this.#bins[pixel]] + 0.15 / LEVELS ** 3);
  }
}
