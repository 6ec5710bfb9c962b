import { Label } from '../person/labels.ts';
import { Matte, type Mattes } from '../person/mattes.ts';
import { withoutStrays } from '../raster/blobs.ts';
import { boxBlur } from '../raster/blur.ts';
import type { Rect } from '../raster/geometry.ts';
import { createRaster, maskOf, ramp, type Raster } from '../raster/raster.ts';

/** In the parser's pixels. The margin is wider than a still's, as the person moves on while these mattes are in use. */
const HOLE_MARGIN = 2;
const SPECK_SHARE = 0.03;
const NO_SPILL = createRaster({ width: 1, height: 1 }, 3);
const NO_GRAIN = { ...NO_SPILL, channels: 2, data: Float32Array.of(1, 1) };
const NO_BACKDROP = createRaster(NO_SPILL, 4);

/**
 * Mattes for a moving picture, straight from the parser's `classes` on their own grid. Nothing is snapped to the frame's
 * edges, which would be elsewhere by the next frame, and no threshold is hard, as each would flicker.
 */
export function quickMattes(window: Rect, classes: Raster): Mattes {
  const of = (pixel: number, label: number): number => classes.data[pixel * classes.channels + label];
  const top = maskOf(classes, (pixel) => ramp(of(pixel, Label.top), 0.15, 0.45));
  const nearTop = boxBlur(top, HOLE_MARGIN).data;
  const speckled = maskOf(classes, (pixel) => {
    const likely = of(pixel, Label.face) + of(pixel, Label.hand) + of(pixel, Label.hair) + of(pixel, Label.thing);
    return ramp(likely - 0.5 * of(pixel, Label.top), 0.3, 0.7);
  });
  const front = withoutStrays(speckled, 0, SPECK_SHARE).data;
  const masks = createRaster(classes, 3);
  for (let pixel = 0; pixel < front.length; pixel++) {
    masks.data[3 * pixel + Matte.hole] = ramp(nearTop[pixel], 0.02, 0.3);
    masks.data[3 * pixel + Matte.front] = front[pixel];
  }
  return { span: window, masks, oldTop: NO_SPILL, grain: NO_GRAIN, backdrop: NO_BACKDROP };
}
