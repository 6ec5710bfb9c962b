import { boxBlur } from '../raster/blur.ts';
import { maskOf, ramp, type Raster } from '../raster/raster.ts';

/**
 * Turns probabilities into opacities. Doubt is not transparency: deciding first and smoothing after leaves no ghostly
 * patches, and an anti-aliased edge that is about `radius` + 1 pixels wide.
 */
export function decide(probability: Raster, radius: number): Raster {
  const decided = maskOf(probability, (pixel) => ramp(probability.data[pixel], 0.45, 0.55));
  const smooth = boxBlur(decided, Math.max(1, Math.round(radius))).data;
  return maskOf(probability, (pixel) => ramp(smooth[pixel], 0.25, 0.75));
}
