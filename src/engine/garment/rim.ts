import { nearest, spread } from '../raster/nearest.ts';
import type { Raster } from '../raster/raster.ts';

/**
 * The colours with everything from `rim` pixels inside the outline outwards replaced by the nearest cloth. The rim is
 * tinted by the backdrop, and would show as a halo. A strap too thin to have an inside keeps its middle line.
 */
export function bleedColours(colours: Raster, alpha: Raster, rim: number): Raster {
  const { width } = alpha;
  const depth = nearest(alpha, (pixel) => alpha.data[pixel] < 0.5).distance;
  const deepestNear = (pixel: number): boolean => {
    for (let row = pixel - 2 * width; row <= pixel + 2 * width; row += width) {
      for (let other = Math.max(0, row - 2); other <= Math.min(depth.length - 1, row + 2); other++) {
        if (depth[other] > depth[pixel] + 0.5) return false;
      }
    }
    return true;
  };
  return spread(
    colours,
    nearest(alpha, (pixel) => depth[pixel] > rim || (depth[pixel] > 0 && deepestNear(pixel))),
  );
}
