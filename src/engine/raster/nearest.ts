import type { Size } from './geometry.ts';
import { createRaster, type Raster } from './raster.ts';

export interface Nearest {
  /** To the nearest seed, in steps along rows, columns and diagonals. Infinite if there is no seed. */
  distance: Float32Array;
  /** That seed's pixel index, or the pixel's own if there is no seed. */
  seed: Int32Array;
}

/** A two-pass chamfer distance transform. */
export function nearest({ width, height }: Size, isSeed: (pixel: number) => boolean): Nearest {
  const distance = new Float32Array(width * height);
  const seed = new Int32Array(width * height);
  for (let pixel = 0; pixel < seed.length; pixel++) {
    seed[pixel] = pixel;
    if (!isSeed(pixel)) distance[pixel] = Infinity;
  }
  sweep({ distance, seed }, width, height, 1);
  sweep({ distance, seed }, width, height, -1);
  return { distance, seed };
}

function sweep({ distance, seed }: Nearest, width: number, height: number, step: 1 | -1): void {
  let pixel = step === 1 ? 0 : seed.length - 1;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel += step) {
      if (distance[pixel] === 0) continue;
      const above = pixel - step * width;
      if (x > 0) relax(distance, seed, pixel, pixel - step, 1);
      if (y === 0) continue;
      relax(distance, seed, pixel, above, 1);
      if (x > 0) relax(distance, seed, pixel, above - step, Math.SQRT2);
      if (x < width - 1) relax(distance, seed, pixel, above + step, Math.SQRT2);
    }
  }
}

function relax(distance: Float32Array, seed: Int32Array, pixel: number, neighbour: number, cost: number): void {
  if (distance[neighbour] + cost >= distance[pixel]) return;
  distance[pixel] = distance[neighbour] + cost;
  seed[pixel] = seed[neighbour];
}

/** Every pixel takes the values of its nearest seed. */
export function spread(source: Raster, { seed }: Nearest): Raster {
  const { channels, data } = source;
  const result = createRaster(source, channels);
  for (let pixel = 0, o = 0; pixel < seed.length; pixel++) {
    for (let c = 0, i = seed[pixel] * channels; c < channels; c++) result.data[o++] = data[i + c];
  }
  return result;
}
