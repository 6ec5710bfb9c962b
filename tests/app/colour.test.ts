import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { contrast, readableOn } from '../../src/embed/colour.ts';

test("contrast is WCAG's", () => {
  const grey = 0x76 / 255;
  expect(contrast([grey, grey, grey], [1, 1, 1])).toBeCloseTo(4.54, 2);
});

test("a button's label is readable on any colour that a shop may give it", async () => {
  const channel = fc.double({ min: 0, max: 1, noNaN: true });
  await fc.assert(
    fc.property(fc.tuple(channel, channel, channel), (accent) => {
      expect(contrast(readableOn(accent), accent)).toBeGreaterThanOrEqual(4.5);
    }),
  );
});
