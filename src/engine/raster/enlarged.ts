import { position, whole, type Size } from './geometry.ts';
import type { Raster } from './raster.ts';

/** A coarse raster read at the pixels of a finer grid. Where few of those are needed, it costs far less than resampling. */
export class Enlarged {
  readonly #data: Float32Array;
  readonly #width: number;
  readonly #columns: Steps;
  readonly #rows: Steps;

  /** The grid of `size` spans `rect` of the source. */
  constructor(source: Raster, size: Size, rect = whole(source)) {
    this.#data = source.data;
    this.#width = size.width;
    this.#columns = steps(rect.x, rect.width / size.width, size.width, source.width, source.channels);
    this.#rows = steps(rect.y, rect.height / size.height, size.height, source.height, source.width * source.channels);
  }

  at(pixel: number, channel = 0): number {
    const data = this.#data;
    const columns = this.#columns;
    const rows = this.#rows;
    const y = (pixel / this.#width) | 0;
    const x = pixel - y * this.#width;
    const left = columns.before[x] + channel;
    const right = columns.after[x] + channel;
    const above = rows.before[y];
    const below = rows.after[y];
    const upper = data[above + left] + (data[above + right] - data[above + left]) * columns.share[x];
    const lower = data[below + left] + (data[below + right] - data[below + left]) * columns.share[x];
    return upper + (lower - upper) * rows.share[y];
  }
}

/** Along one axis: the offsets of the two source pixels that each pixel lies between, and how far along it lies. */
interface Steps {
  before: Int32Array;
  after: Int32Array;
  share: Float32Array;
}

function steps(origin: number, step: number, count: number, limit: number, stride: number): Steps {
  const places = new Float32Array(count).map((_, n) => position(n, -origin / step, limit / step, limit));
  return {
    before: Int32Array.from(places, (place) => Math.floor(place) * stride),
    after: Int32Array.from(places, (place) => Math.ceil(place) * stride),
    share: places.map((place) => place % 1),
  };
}
