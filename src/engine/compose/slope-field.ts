import { position, type Rect } from '../raster/geometry.ts';
import { createRaster, type Raster } from '../raster/raster.ts';

/** How fast each channel of a raster changes per photo pixel, along x and then y, read at the nearest raster pixel. */
export class SlopeField {
  readonly data: Float32Array;
  readonly #slopes: Raster;
  readonly #span: Rect;
  readonly #columns: Int32Array;
  #row = 0;

  constructor(raster: Raster, span: Rect, photoWidth: number) {
    this.#slopes = centralDifferences(raster, span);
    this.#span = span;
    this.data = this.#slopes.data;
    this.#columns = new Int32Array(photoWidth).map(
      (_, x) => Math.round(position(x, span.x, span.width, raster.width)) * this.#slopes.channels,
    );
  }

  seek(y: number): void {
    const { width, height, channels } = this.#slopes;
    this.#row = Math.round(position(y, this.#span.y, this.#span.height, height)) * width * channels;
  }

  /** Where in `data` the channel's two slopes are. */
  offset(x: number, channel: number): number {
    return this.#row + this.#columns[x] + 2 * channel;
  }
}

function centralDifferences(source: Raster, span: Rect): Raster {
  const { width, height, channels, data } = source;
  const result = createRaster(source, 2 * channels);
  const out = result.data;
  for (let y = 0, i = 0; y < height; y++) {
    const up = y > 0 ? 1 : 0;
    const down = y < height - 1 ? 1 : 0;
    const perRow = height / span.height / (up + down);
    for (let x = 0; x < width; x++) {
      const left = x > 0 ? 1 : 0;
      const right = x < width - 1 ? 1 : 0;
      const perColumn = width / span.width / (left + right);
      for (let c = 0; c < channels; c++, i++) {
        out[2 * i] = (data[i + right * channels] - data[i - left * channels]) * perColumn;
        out[2 * i + 1] = (data[i + down * width * channels] - data[i - up * width * channels]) * perRow;
      }
    }
  }
  return result;
}
