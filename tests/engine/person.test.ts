import { expect, test } from 'vitest';
import { guideOf } from '../../src/engine/matting/guide.ts';
import { readBackdrop } from '../../src/engine/person/backdrop.ts';
import { Label } from '../../src/engine/person/labels.ts';
import { withShredsReclaimed } from '../../src/engine/person/shreds.ts';
import { createRaster, maskOf, pickChannels, type Raster } from '../../src/engine/raster/raster.ts';
import { resize } from '../../src/engine/raster/resample.ts';
import { backdrop, drawing, pixelsOf } from '../drawing.ts';
import { exactMask } from './coarse-mask.ts';

const SIZE = { width: 192, height: 256 };
const OLD_TOP = '<rect x="64" y="80" width="64" height="120" fill="red"/>';

const coloursOf = async (shapes: string): Promise<Raster> => resize(await pixelsOf(drawing(SIZE, shapes)), SIZE);

/** Over the old top: how far the backdrop is from the wall's true colour, and how much it is trusted. */
async function behindTop(
  wall: string,
  inRow = (y: number): boolean => y >= 0,
): Promise<{ error: number; trust: number }> {
  const [guide, truth] = [guideOf(await coloursOf(wall + OLD_TOP), 2), await coloursOf(wall)];
  const top = await exactMask(SIZE, OLD_TOP);
  const hole = resize(top, guide.coarse);
  const shown = maskOf(hole, (cell) => Number(hole.data[cell] < 0.01));
  const { data } = readBackdrop(guide, hole, shown);
  const pixels = [...top.data.keys()].filter((pixel) => top.data[pixel] === 1 && inRow(pixel / SIZE.width));
  const mean = (of: (pixel: number) => number): number =>
    pixels.reduce((sum, pixel) => sum + of(pixel), 0) / pixels.length;
  return {
    error: mean((pixel) => Math.abs(data[4 * pixel + 1] - truth.data[4 * pixel + 1])),
    trust: mean((pixel) => data[4 * pixel + 3]),
  };
}

test('the boards of a fence run on behind the old top', async () => {
  const boards = Array.from({ length: 16 }, (_, n) => `<rect y="${16 * n}" width="192" height="8" fill="#304020"/>`);
  const { error, trust } = await behindTop(backdrop('#c0c090') + boards.join(''));
  expect(trust).toBeGreaterThan(0.95);
  // One flat colour would be out by 0.25.
  expect(error).toBeLessThan(0.04);
});

test('a slanting shelf and a horizon run on behind the old top', async () => {
  for (const thing of [
    '<path d="M0 100 L192 150 V175 L0 125Z" fill="#302010"/>',
    '<rect y="140" width="192" height="116" fill="#203040"/>',
  ]) {
    const { error, trust } = await behindTop(backdrop('#c0c090') + thing, (y) => y > 120 && y < 155);
    expect(trust).toBeGreaterThan(0.9);
    expect(error).toBeLessThan(0.06);
  }
});

test("a plain wall is left to the network's smooth colour", async () => {
  expect((await behindTop(backdrop('#c0c090'))).trust).toBe(0);
});

test('a shred of the top that the parser took for hair is given back, and the hair beside it is not', async () => {
  const [top, hair] = ['<rect y="100" width="192" height="156"', '<rect x="60" y="20" width="70" height="80"'];
  const shred = '<rect x="70" y="94" width="10" height="6" fill="navy"/>';
  const view = pickChannels(
    await coloursOf(`${backdrop('white')}${top} fill="navy"/>${hair} fill="#432"/>${shred}`),
    [0, 1, 2],
  );
  const [isTop, isHair] = [await exactMask(SIZE, `${top}/>`), await exactMask(SIZE, `${hair}/>`)];
  const classes = createRaster(SIZE, 8);
  isTop.data.forEach((share, pixel) => {
    classes.data[8 * pixel + (share ? Label.top : isHair.data[pixel] ? Label.hair : Label.background)] = 1;
  });
  const { data } = withShredsReclaimed(classes, view, maskOf(SIZE, () => 1).data);
  const at = (x: number, y: number, label: number): number => data[8 * (y * SIZE.width + x) + label];
  expect(at(75, 96, Label.top)).toBeGreaterThan(0.8);
  expect(at(100, 98, Label.hair)).toBe(1);
  expect(at(30, 98, Label.background)).toBe(1);
});
