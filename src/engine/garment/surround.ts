import { nearest } from '../raster/nearest.ts';
import type { Picture, Raster } from '../raster/raster.ts';

/** Sideways steps to one step up or down. An edge flatter than this is a cuff or a hem, whose trim must not show twice. */
const LEAST_SLANT = 0.7;

/**
 * The cut-out with cloth under its transparent pixels, for flows that stray off it. Beside the garment that is the cloth
 * reflected in its edge, as the nearest colour alone would draw a print out into streaks.
 */
export function withClothCarriedOn(cutout: Picture, alpha: Raster): Picture {
  const { width, height } = alpha;
  const isCloth = (pixel: number): boolean => alpha.data[pixel] > 0.5;
  const { seed } = nearest(alpha, isCloth);
  const data = cutout.data.slice();
  const texels = new Int32Array(data.buffer);
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      const edge = seed[pixel];
      if (edge === pixel) continue;
      const dy = ((edge / width) | 0) - y;
      const dx = edge - pixel - dy * width;
      const facing = 2 * edge - pixel;
      const reflects = Math.abs(dx) > LEAST_SLANT * Math.abs(dy) && x + 2 * dx >= 0 && x + 2 * dx < width;
      texels[pixel] = (texels[pixel] & ~0xffffff) | (texels[reflects && isCloth(facing) ? facing : edge] & 0xffffff);
    }
  }
  return { ...cutout, data };
}
