import { expect, test } from 'vitest';
import { withClothCarriedOn } from '../../src/engine/garment/surround.ts';
import { maskOf } from '../../src/engine/raster/raster.ts';

const SIZE = { width: 40, height: 40 };
const isCloth = (x: number, y: number): boolean => x >= 10 && x < 30 && y >= 10 && y < 30;

test('a print is reflected beside the cut-out, a hem is carried on below it, and no alpha changes', () => {
  const alpha = maskOf(SIZE, (pixel) => Number(isCloth(pixel % 40, Math.floor(pixel / 40))));
  const data = new Uint8ClampedArray(4 * 40 * 40);
  alpha.data.forEach((share, pixel) => {
    if (share) data.set([pixel % 40, Math.floor(pixel / 40), 0, 255], 4 * pixel);
  });
  const filled = withClothCarriedOn({ ...SIZE, data }, alpha).data;
  const at = (x: number, y: number): number[] => [...filled.subarray(4 * (40 * y + x), 4 * (40 * y + x) + 4)];
  expect(at(34, 20)).toEqual([24, 20, 0, 0]);
  expect(at(20, 35)).toEqual([20, 29, 0, 0]);
  expect(at(20, 20)).toEqual([20, 20, 0, 255]);
});
