import { whole, type Rect, type Size } from './geometry.ts';
import { createRaster, type Picture, type Raster } from './raster.ts';

/** What lies past the source's edge: its border pixels repeated, or zeros. */
export type Edge = 'clamp' | 'zero';

/**
 * Draws `rect` of the source on a grid of `size`: area-filtered where that shrinks it, bilinear where it enlarges it.
 *
 * @example resample(photo, window, { width: 192, height: 256 }, 'zero')
 */
export function resample(source: Raster | Picture, rect: Rect, size: Size, edge: Edge = 'clamp'): Raster {
  if (size.height < 1.5 * source.height) return filter(source, rect, size, edge);
  // Filtering along a row costs far more than adding rows up, so it is done while there are few of them.
  const { width } = size;
  const wide = filter(source, { ...rect, y: 0, height: source.height }, { width, height: source.height }, edge);
  return filter(wide, { ...rect, x: 0, width }, size, edge);
}

export const resize = (source: Raster | Picture, size: Size): Raster => resample(source, whole(source), size);

function filter(source: Raster | Picture, rect: Rect, size: Size, edge: Edge): Raster {
  const { channels, data } = source;
  const unit = data instanceof Uint8ClampedArray ? 1 / 255 : 1;
  const columns = taps(rect.x, rect.width, size.width, source.width, edge);
  const rows = taps(rect.y, rect.height, size.height, source.height, edge);
  const result = createRaster(size, channels);
  const line = new Float32Array((columns.highest + 1 - columns.lowest) * channels);
  const stride = size.width * channels;
  const sameColumns = rect.width === size.width && rect.x === columns.lowest && line.length === stride;

  for (let y = 0; y < size.height; y++) {
    const out = result.data.subarray(y * stride, (y + 1) * stride);
    const sum = sameColumns ? out : line.fill(0);
    for (let tap = rows.starts[y]; tap < rows.starts[y + 1]; tap++) {
      const start = (rows.pixels[tap] * source.width + columns.lowest) * channels;
      const weight = rows.weights[tap] * unit;
      for (let i = 0; i < sum.length; i++) sum[i] += data[start + i] * weight;
    }
    if (!sameColumns) filterRow(line, columns, channels, out);
  }
  return result;
}

function filterRow(line: Float32Array, columns: Taps, channels: number, out: Float32Array): void {
  const { starts, pixels, weights, lowest } = columns;
  for (let x = 0, o = 0; o < out.length; x++) {
    const end = starts[x + 1];
    for (let c = 0; c < channels; c++) {
      let sum = 0;
      for (let tap = starts[x]; tap < end; tap++) sum += line[(pixels[tap] - lowest) * channels + c] * weights[tap];
      out[o++] = sum;
    }
  }
}

/** Output `n` is the weighted sum of the source pixels listed from `starts[n]` up to `starts[n + 1]`. */
interface Taps {
  starts: Int32Array;
  pixels: Int32Array;
  weights: Float64Array;
  lowest: number;
  highest: number;
}

/** A box one source pixel wide is bilinear interpolation, so a single rule serves both directions. */
function taps(origin: number, extent: number, count: number, limit: number, edge: Edge): Taps {
  const step = extent / count;
  const box = Math.max(1, step);
  const clamp = (pixel: number): number => Math.min(limit - 1, Math.max(0, pixel));
  const starts = new Int32Array(count + 1);
  const pixels: number[] = [];
  const weights: number[] = [];
  for (let n = 0; n < count; n++) {
    const low = origin + (n + 0.5) * step - box / 2;
    for (let pixel = Math.floor(low); pixel < low + box; pixel++) {
      if (edge === 'zero' && clamp(pixel) !== pixel) continue;
      pixels.push(clamp(pixel));
      weights.push((Math.min(pixel + 1, low + box) - Math.max(pixel, low)) / box);
    }
    starts[n + 1] = pixels.length;
  }
  return {
    starts,
    pixels: Int32Array.from(pixels),
    weights: Float64Array.from(weights),
    lowest: pixels[0] ?? 0,
    highest: pixels.at(-1) ?? 0,
  };
}
