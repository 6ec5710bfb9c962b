import { position, type Rect } from '../raster/geometry.ts';
import type { Raster } from '../raster/raster.ts';

/** Reads a raster that spans part of a photo at the photo's pixels, bilinearly, one row at a time. */
export class Scanline {
  readonly #raster: Raster;
  readonly #span: Rect;
  readonly #channels: number;
  /** The present row, with a spare pixel so that the last column has a right-hand neighbour. */
  readonly #row: Float32Array;
  readonly #offsets: Int32Array;
  readonly #shares: Float32Array;

  constructor(raster: Raster, span: Rect, photoWidth: number) {
    this.#raster = raster;
    this.#span = span;
    this.#channels = raster.channels;
    this.#row = new Float32Array((raster.width + 1) * raster.channels);
    this.#offsets = new Int32Array(photoWidth);
    this.#shares = new Float32Array(photoWidth);
    for (let x = 0; x < photoWidth; x++) {
      const column = position(x, span.x, span.width, raster.width);
      this.#offsets[x] = Math.floor(column) * raster.channels;
      this.#shares[x] = column % 1;
    }
  }

  seek(y: number): void {
    const { width, height, channels, data } = this.#raster;
    const row = this.#row;
    const stride = width * channels;
    const exact = position(y, this.#span.y, this.#span.height, height);
    const share = exact % 1;
    const upper = Math.floor(exact) * stride;
    const lower = Math.ceil(exact) * stride;
    for (let i = 0; i < stride; i++) row[i] = data[upper + i] + (data[lower + i] - data[upper + i]) * share;
  }

  at(x: number, channel: number): number {
    const i = this.#offsets[x] + channel;
    const left = this.#row[i];
    return left + (this.#row[i + this.#channels] - left) * this.#shares[x];
  }

  /** Widens `range` to the photo's columns where the channel, times `sign`, may exceed `limit` on this row. */
  include(range: { from: number; to: number }, channel: number, limit: number, sign = 1): void {
    const { width, channels } = this.#raster;
    let first = 0;
    let last = width - 1;
    while (first <= last && sign * this.#row[first * channels + channel] <= limit) first++;
    while (last > first && sign * this.#row[last * channels + channel] <= limit) last--;
    if (first > last) return;
    const step = this.#span.width / width;
    range.from = Math.min(range.from, Math.floor(this.#span.x + (first - 1) * step));
    range.to = Math.max(range.to, Math.ceil(this.#span.x + (last + 2) * step));
  }
}
