import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { keptInside } from '../../src/engine/raster/geometry.ts';

test('a rectangle that is kept inside a picture keeps its shape, and never grows', async () => {
  const [place, length] = [fc.integer({ min: -500, max: 500 }), fc.integer({ min: 1, max: 500 })];
  const sizes = { width: length, height: length };
  await fc.assert(
    fc.property(fc.record({ x: place, y: place, ...sizes }), fc.record(sizes), (rect, picture) => {
      const { x, y, width, height } = keptInside(rect, picture);
      expect(Math.min(x, y, picture.width - x - width, picture.height - y - height)).toBeGreaterThan(-1e-9);
      expect(width / height).toBeCloseTo(rect.width / rect.height, 6);
      expect(width).toBeLessThanOrEqual(rect.width);
    }),
  );
});
