import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { capped, clipped, framed, offGrid, onGrid } from '../../src/engine/raster/geometry.ts';

const between = (min: number, max: number): fc.Arbitrary<number> => fc.double({ min, max, noNaN: true });
const rects = fc.record({
  x: between(-500, 500),
  y: between(-500, 500),
  width: between(1, 900),
  height: between(1, 900),
});
const sizes = fc.record({ width: fc.integer({ min: 1, max: 9000 }), height: fc.integer({ min: 1, max: 9000 }) });

test('a rectangle survives the trip to a grid and back', async () => {
  await fc.assert(
    fc.property(rects, rects, sizes, (rect, span, grid) => {
      const back = offGrid(onGrid(rect, span, grid), span, grid);
      for (const key of ['x', 'y', 'width', 'height'] as const) expect(back[key]).toBeCloseTo(rect[key], 6);
    }),
  );
});

test('a frame is centred on its box, which fills the given share of one side', async () => {
  await fc.assert(
    fc.property(rects, between(0.5, 2), between(0.5, 1), (box, aspect, share) => {
      const frame = framed(box, aspect, share);
      expect(frame.width / frame.height).toBeCloseTo(aspect, 6);
      expect(frame.x + frame.width / 2).toBeCloseTo(box.x + box.width / 2, 6);
      expect(frame.y + frame.height / 2).toBeCloseTo(box.y + box.height / 2, 6);
      expect(Math.max(box.width / frame.width, box.height / frame.height)).toBeCloseTo(share, 6);
    }),
  );
});

test('a capped size is never empty, larger than before, or past the limit', async () => {
  await fc.assert(
    fc.property(sizes, fc.integer({ min: 1, max: 2000 }), (size, limit) => {
      const { width, height } = capped(size, limit);
      expect(Math.min(width, height)).toBeGreaterThan(0);
      expect(Math.max(width, height)).toBe(Math.min(limit, Math.max(size.width, size.height)));
    }),
  );
});

test('clipping keeps the whole pixels that a rectangle touches', () => {
  const picture = { width: 10, height: 8 };
  expect(clipped({ x: -3.5, y: 2.5, width: 8, height: 20 }, picture)).toEqual({ x: 0, y: 2, width: 5, height: 6 });
  expect(clipped({ x: 12, y: 0, width: 4, height: 4 }, picture).width).toBe(0);
});
