import { createRaster, type Raster } from './raster.ts';

/** The mean over a square of side 2 × `radius` + 1, with border pixels repeated. Its cost does not grow with the radius. */
export function boxBlur(source: Raster, radius: number): Raster {
  const { width, height, channels, data } = source;
  const stride = width * channels;
  const result = createRaster(source, channels);
  const out = result.data;
  const row = (y: number): number => Math.min(height - 1, Math.max(0, y)) * stride;
  /** Where each column is, from `radius` before the first. */
  const columns = new Int32Array(width + 2 * radius + 1).map(
    (_, n) => Math.min(width - 1, Math.max(0, n - radius)) * channels,
  );

  const sums = new Float64Array(stride);
  for (let y = -radius; y <= radius; y++) {
    for (let i = 0, from = row(y); i < stride; i++) sums[i] += data[from + i];
  }
  for (let y = 0; y < height; y++) {
    for (let c = 0; c < channels; c++) {
      slide(sums.subarray(c), columns, 2 * radius + 1, out.subarray(y * stride + c), channels);
    }
    moveDown(sums, data, row(y + radius + 1), row(y - radius));
  }
  return result;
}

function slide(sums: Float64Array, columns: Int32Array, side: number, out: Float32Array, step: number): void {
  const weight = 1 / side ** 2;
  let sum = 0;
  for (let n = 0; n < side; n++) sum += sums[columns[n]];
  for (let n = side, o = 0; n < columns.length; n++, o += step) {
    out[o] = sum * weight;
    sum += sums[columns[n]] - sums[columns[n - side]];
  }
}

function moveDown(sums: Float64Array, data: Float32Array, entering: number, leaving: number): void {
  for (let i = 0; i < sums.length; i++) sums[i] += data[entering + i] - data[leaving + i];
}

/** The mean of the values nearby, over the pixels of a mask. It is 0 where the mask has none. */
export function meanOver(mask: Raster, values: Raster, radius: number): Raster {
  const { channels } = values;
  const masked = { ...values, data: values.data.map((value, i) => value * mask.data[(i / channels) | 0]) };
  const [sum, count] = [masked, mask].map((raster) => boxBlur(raster, radius).data);
  return { ...values, data: sum.map((value, i) => value / (count[(i / channels) | 0] + 1e-4)) };
}
