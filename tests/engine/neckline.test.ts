import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitNeckOpening } from '../../src/engine/garment/neckline.ts';
import type { Raster } from '../../src/engine/raster/raster.ts';
import { resize } from '../../src/engine/raster/resample.ts';
import { backdrop, drawing, pixelsOf } from '../drawing.ts';
import { coarseMask, exactMask } from './coarse-mask.ts';

const SIZE = { width: 256, height: 192 };
const BODY = '<rect x="20" y="30" width="216" height="162"/>';

async function opening(lining: string, read: string): Promise<Raster | undefined> {
  const picture = await pixelsOf(drawing(SIZE, `${backdrop('white')}${BODY}<g fill="#555">${lining}</g>`));
  const collar = resize(await coarseMask(SIZE, read), SIZE);
  return fitNeckOpening(resize(picture, SIZE), await exactMask(SIZE, BODY), collar, 4);
}

test('finds round and V necklines to about a pixel, past a bite out of the mask', async () => {
  const necks = fc.record({
    half: fc.integer({ min: 40, max: 70 }),
    depth: fc.integer({ min: 40, max: 80 }),
    isV: fc.boolean(),
  });
  const property = fc.property(necks, async ({ half, depth, isV }) => {
    const curve = isV ? `L128 ${30 + depth} L` : `A${half} ${depth} 0 0 0 `;
    const neck = `<path d="M${128 - half} 0 V30 ${curve}${128 + half} 30 V0 Z"/>`;
    const bite = `<mask id="m">${backdrop('white')}<circle cx="128" cy="${26 + depth}" r="9"/></mask>`;
    const [found, truth] = [await opening(neck, `${bite}<g mask="url(#m)">${neck}</g>`), await exactMask(SIZE, neck)];
    const missed = truth.data.reduce(
      (sum, open, pixel) => (pixel < 30 * SIZE.width ? sum : sum + Math.abs(open - (found?.data[pixel] ?? 0))),
      0,
    );
    expect(missed / (2 * Math.hypot(half, depth))).toBeLessThan(2);
  });
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

test('cuts away a sliver of lining that the reader took for the front', async () => {
  const neck = (depth: number): string => `<path d="M68 0 V30 A60 ${depth} 0 0 0 188 30 V0 Z"/>`;
  const found = await opening(neck(90), neck(80));
  const openAt = (y: number): number | undefined => found?.data[y * SIZE.width + 128];
  expect([openAt(117), openAt(124)]).toEqual([1, 0]);
});

test('leaves alone a lining that is no neckline, and a top without one', async () => {
  const slits = '<path d="M60 60 h20 v100 h-20 Z M176 60 h20 v100 h-20 Z"/>';
  expect(await opening(slits, slits)).toBeUndefined();
  expect(await opening('', '')).toBeUndefined();
});
