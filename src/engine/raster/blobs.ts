import type { Rect } from './geometry.ts';
import { maskOf, type Raster } from './raster.ts';

/** An open jacket falls into two halves, so the largest blob alone would not do. */
const SMALLEST_SHARE = 0.2;

/** The mask without the blobs that are much smaller than its largest. Pixels above `floor` join up into blobs. */
export function withoutStrays(mask: Raster, floor: number): Raster {
  const { width, data } = mask;
  const labels = new Int32Array(data.length);
  const stack = new Int32Array(data.length);
  const areas = [0];
  let depth = 0;
  const visit = (pixel: number): void => {
    if (labels[pixel] !== 0 || data[pixel] <= floor) return;
    labels[pixel] = areas.length;
    stack[depth++] = pixel;
  };
  for (let first = 0; first < data.length; first++) {
    visit(first);
    let area = 0;
    while (depth > 0) {
      const pixel = stack[--depth];
      const x = pixel % width;
      area += data[pixel];
      if (x > 0) visit(pixel - 1);
      if (x < width - 1) visit(pixel + 1);
      if (pixel >= width) visit(pixel - width);
      if (pixel + width < data.length) visit(pixel + width);
    }
    if (area > 0) areas.push(area);
  }
  const smallest = SMALLEST_SHARE * areas.reduce((a, b) => Math.max(a, b));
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
