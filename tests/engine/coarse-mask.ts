import { boxBlur } from '../../src/engine/raster/blur.ts';
import type { Size } from '../../src/engine/raster/geometry.ts';
import { pickChannels, type Raster } from '../../src/engine/raster/raster.ts';
import { resize } from '../../src/engine/raster/resample.ts';
import { drawing, pixelsOf } from '../drawing.ts';

export async function exactMask(size: Size, shapes: string): Promise<Raster> {
  return pickChannels(resize(await pixelsOf(drawing(size, shapes)), size), [3]);
}

/** The shapes as a network would give them: at a quarter of the size, blurred, and two pixels off. */
export async function coarseMask(size: Size, shapes: string): Promise<Raster> {
  const shifted = await exactMask(size, `<g transform="translate(2 1)">${shapes}</g>`);
  return boxBlur(resize(shifted, { width: size.width / 4, height: size.height / 4 }), 1);
}
