import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromPlanes, toPlanes } from '../../src/engine/network/layout.ts';
import { boxBlur } from '../../src/engine/raster/blur.ts';
import { nearest } from '../../src/engine/raster/nearest.ts';
import { mean, type Raster } from '../../src/engine/raster/raster.ts';
import { resample, resize } from '../../src/engine/raster/resample.ts';

const side = fc.integer({ min: 1, max: 9 });
const rasters = (channels: number): fc.Arbitrary<Raster> =>
  fc.tuple(side, side).chain(([width, height]) => {
    const length = width * height * channels;
    return fc
      .uint8Array({ minLength: length, maxLength: length })
      .map((bytes) => ({ width, height, channels, data: Float32Array.from(bytes, (byte) => byte / 255) }));
  });
const row = (...values: number[]): Raster => ({
  width: values.length,
  height: 1,
  channels: 1,
  data: Float32Array.from(values),
});

test('shrinking keeps the mean, as an area filter must', async () => {
  await fc.assert(
    fc.property(rasters(1), side, side, (source, width, height) => {
      const size = { width: Math.min(width, source.width), height: Math.min(height, source.height) };
      expect(mean(resize(source, size))).toBeCloseTo(mean(source), 5);
    }),
  );
});

test('enlarging is bilinear, with pixel centres at +0.5', () => {
  expect([...resize(row(0, 1), { width: 4, height: 1 }).data]).toEqual([0, 0.25, 0.75, 1]);
});

test('past the edge lie the border pixels, or zeros', () => {
  const wider = { x: -1, y: 0, width: 4, height: 1 };
  expect([...resample(row(0.5, 1), wider, wider, 'clamp').data]).toEqual([0.5, 0.5, 1, 1]);
  expect([...resample(row(0.5, 1), wider, wider, 'zero').data]).toEqual([0, 0.5, 1, 0]);
});

test('the box blur matches a plain mean', async () => {
  await fc.assert(
    fc.property(rasters(2), fc.integer({ min: 0, max: 4 }), (source, radius) => {
      const { width, height, data } = source;
      const held = (value: number, count: number): number => Math.max(0, Math.min(count - 1, value));
      const offsets = Array.from({ length: 2 * radius + 1 }, (_, n) => n - radius);
      boxBlur(source, radius).data.forEach((value, i) => {
        const [x, y] = [(i >> 1) % width, Math.floor((i >> 1) / width)];
        const patch = offsets.flatMap((dy) =>
          offsets.map((dx) => data[2 * (held(y + dy, height) * width + held(x + dx, width)) + (i & 1)]),
        );
        expect(value).toBeCloseTo(patch.reduce((a, b) => a + b) / patch.length, 5);
      });
    }),
  );
});

test('the distance transform finds a seed within 9% of the nearest', async () => {
  await fc.assert(
    fc.property(rasters(1), (mask) => {
      const seeds = [...mask.data.keys()].filter((pixel) => mask.data[pixel] > 0.9);
      fc.pre(seeds.length > 0);
      const apart = (a: number, b: number): number =>
        Math.hypot((a % mask.width) - (b % mask.width), Math.floor(a / mask.width) - Math.floor(b / mask.width));
      const { distance, seed } = nearest(mask, (pixel) => seeds.includes(pixel));
      distance.forEach((found, pixel) => {
        expect(seeds).toContain(seed[pixel]);
        expect(found).toBeGreaterThanOrEqual(apart(pixel, seed[pixel]) - 1e-4);
        expect(found).toBeLessThanOrEqual(1.09 * Math.min(...seeds.map((other) => apart(pixel, other))));
      });
    }),
  );
});

test('a raster goes into a tensor plane by plane, and comes back the same', async () => {
  await fc.assert(
    fc.property(rasters(3), (raster) => {
      const tensor = toPlanes(raster);
      expect(tensor.data[raster.width * raster.height]).toBe(raster.data[1]);
      expect(fromPlanes(tensor)).toEqual(raster);
    }),
  );
});
