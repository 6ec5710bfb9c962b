import { createRaster, type Raster } from './raster.ts';

/** The mean over a square of side 2 × `radius` + 1, with border pixels repeated. Its cost does not grow with the radius. */
export function boxBlur(source: Raster, radius: number): Raster {
  const { width, height, channels, data } = source;
  const stride = width * channels;
  const weight = 1 / (2 * radius + 1) ** 2;
  const result = createRaster(source, channels);
  const out = result.data;
  const row = (y: number): number => Math.min(height - 1, Math.max(0, y)) * stride;
  const column = (x: number): number => Math.min(width - 1, Math.max(0, x)) * channels;

  const sums = new Float64Array(stride);
  for (let y = -radius; y <= radius; y++) {
    for (let i = 0, from = row(y); i < stride; i++) sums[i] += data[from + i];
  }
  for (let y = 0; y < height; y++) {
    for (let c = 0; c < channels; c++) {
      let sum = 0;
      for (let x = -radius; x <= radius; x++) sum += sums[column(x) + c];
      for (let x = 0, o = y * stride + c; x < width; x++, o += channels) {
        out[o] = sum * weight;
        sum += sums[column(x + radius + 1) + c] - sums[column(x - radius) + c];
      }
    }
    const entering = row(y + radius + 1);
    const leaving = row(y - radius);
    for (let i = 0; i < stride; i++) sums[i] += data[entering + i] - data[leaving + i];
  }
  return result;
}
