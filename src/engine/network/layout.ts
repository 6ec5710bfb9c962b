import { createRaster, type Raster } from '../raster/raster.ts';

/** A float32 tensor's contents. */
export interface Values {
  dims: readonly number[];
  data: Float32Array;
}

/** A raster's first `channels` channels as [1, C, H, W]. */
export function toPlanes(raster: Raster, channels = raster.channels): Values {
  const pixels = raster.width * raster.height;
  const data = new Float32Array(pixels * channels);
  for (let c = 0, o = 0; c < channels; c++) {
    for (let i = c; i < raster.data.length; i += raster.channels) data[o++] = raster.data[i];
  }
  return { dims: [1, channels, raster.height, raster.width], data };
}

/** The raster that a network's [1, C, H, W] output holds. A [1, C] output is one pixel. */
export function fromPlanes(tensor: { dims: readonly number[]; data: unknown }): Raster {
  const [, channels, height = 1, width = 1] = tensor.dims;
  const { data } = tensor;
  if (!(data instanceof Float32Array)) throw new Error('a network gave an output that is not float32');
  const raster = createRaster({ width, height }, channels);
  for (let c = 0, i = 0; c < channels; c++) {
    for (let o = c; o < data.length; o += channels) raster.data[o] = data[i++];
  }
  return raster;
}
