import { expect, test } from 'vitest';
import { weighedByColour } from '../../src/engine/garment/busy-backdrop.ts';
import { guideOf } from '../../src/engine/matting/guide.ts';
import { maskOf } from '../../src/engine/raster/raster.ts';
import { resize } from '../../src/engine/raster/resample.ts';
import { backdrop, drawing, pixelsOf } from '../drawing.ts';

const SIZE = { width: 200, height: 200 };

test("the reader's doubts go by colour, and a print in the backdrop's colour stays", async () => {
  const cloth = '<path d="M40 40 H120 V160 H40Z M140 40 H160 V160 H140Z" fill="navy"/>';
  const print = '<circle cx="80" cy="100" r="6" fill="firebrick"/>';
  const colours = resize(await pixelsOf(drawing(SIZE, backdrop('firebrick') + cloth + print)), SIZE);
  // The reader is sure of the body, and takes both the gap and the sleeve beyond it for likely cloth.
  const read = maskOf(SIZE, (pixel) => {
    const [x, y] = [pixel % 200, pixel / 200];
    return y < 40 || y > 160 || x < 40 || x >= 160 ? 0 : x < 120 ? 1 : 0.8;
  });
  const { data } = weighedByColour(guideOf(colours, 2), read);
  expect([80, 130, 150].map((x) => data[100 * 200 + x] > 0.5)).toEqual([true, false, true]);
});
