import { labelGroups } from './flood.ts';
import type { Rect } from './geometry.ts';
import { maskOf, type Raster } from './raster.ts';

/** An open jacket falls into two halves, so the largest blob alone would not do. */
const SMALLEST_SHARE = 0.2;

/** The mask without the blobs that are much smaller than its largest. Pixels above `floor` join up into blobs. */
export function withoutStrays(mask: Raster, floor: number, smallestShare = SMALLEST_SHARE): Raster {
  const { data } = mask;
  const labels = labelGroups(mask, (pixel) => data[pixel] > floor);
  const areas = [0];
  for (let pixel = 0; pixel < labels.length; pixel++) {
    const label = labels[pixel];
    // Labels first appear in order.
    if (label === areas.length) areas.push(0);
    if (label > 0) areas[label] += data[pixel];
  }
  const smallest = smallestShare * areas.reduce((a, b) => Math.max(a, b));
  return maskOf(mask, (pixel) => (areas[labels[pixel]] > smallest ? data[pixel] : 0));
}

/** The box round the pixels above one half, if there are any. */
export function boundingBox({ width, height, data }: Raster): Rect | undefined {
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let y = 0, pixel = 0; y < height; y++) {
    for (let x = 0; x < width; x++, pixel++) {
      if (data[pixel] <= 0.5) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
  }
  return right < 0 ? undefined : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 };
}
