import { expect, test } from 'vitest';
import { compose, type Sitter } from '../../src/engine/compose/compose.ts';
import type { Layers } from '../../src/engine/compose/layers.ts';
import { Texture } from '../../src/engine/compose/texture.ts';
import { Label } from '../../src/engine/person/labels.ts';
import { makeMattes } from '../../src/engine/person/mattes.ts';
import { whole, type Size } from '../../src/engine/raster/geometry.ts';
import { createRaster, type Picture, type Raster } from '../../src/engine/raster/raster.ts';
import { backdrop, colourAt, differences, drawing, pixelsOf } from '../drawing.ts';
import { coarseMask } from './coarse-mask.ts';

const SIZE = { width: 192, height: 256 };
const GRID = { width: 48, height: 64 };
const OLD_TOP = '<rect x="40" y="80" width="112" height="120" fill="#ff0000"/>';
const HAND = '<circle cx="70" cy="170" r="18" fill="#604030"/>';

/** A raster over the window, from a function of the photo's coordinates. */
function field(valuesAt: (x: number, y: number) => number[]): Raster {
  const raster = createRaster(GRID, valuesAt(0, 0).length);
  for (let pixel = 0; pixel < GRID.width * GRID.height; pixel++) {
    const values = valuesAt(4 * (pixel % GRID.width) + 2, 4 * Math.floor(pixel / GRID.width) + 2);
    raster.data.set(values, pixel * raster.channels);
  }
  return raster;
}

/** A logit that is positive between two columns, on the rows of the old top. */
const between = (left: number, right: number, x: number, y: number): number =>
  Math.min(x - left, right - x, y - 80, 200 - y);

const PLAIN: Layers = {
  flow: field((x, y) => [0, 1, 2].flatMap(() => [x / 96 - 1, y / 128 - 1])),
  cover: field((x, y) => [between(50, 140, x, y), -20, -20, -20, -20, -20]),
  body: field(() => [0.4, 0.4, 0.4, 0, 1, 1, 0, 0, 1]),
  light: field(() => [1, 0, 1]),
};

async function sitter(): Promise<Sitter> {
  const photo = await pixelsOf(drawing(SIZE, backdrop('#666666') + OLD_TOP + HAND));
  const [top, hand] = [await coarseMask(SIZE, OLD_TOP), await coarseMask(SIZE, HAND)];
  const classes = createRaster(GRID, 8);
  hand.data.forEach((share, pixel) => {
    classes.data[8 * pixel + Label.hand] = share;
    classes.data[8 * pixel + Label.top] = top.data[pixel] * (1 - share);
  });
  return { photo, window: whole(SIZE), mattes: makeMattes(photo, whole(SIZE), classes) };
}

async function dressed(cloth: string, layers: Partial<Layers> = {}, size: Size = SIZE): Promise<Picture> {
  const texture = new Texture(await pixelsOf(drawing(size, cloth)), whole(size));
  return compose(await sitter(), { ...PLAIN, ...layers }, texture);
}

const stripes = (count: number, period: number): string =>
  backdrop('white') +
  Array.from({ length: count }, (_, n) => `<rect x="${n * period}" width="${period / 2}" height="100%"/>`).join('');
const chestRow = (picture: Picture): number[] =>
  Array.from({ length: 80 }, (_, n) => colourAt(picture, 56 + n, 120)[1]);

test('pixels away from both tops, and a hand in front, keep their bytes', async () => {
  const changes = differences((await sitter()).photo, await dressed(backdrop('#00c000')));
  const untouchable = (x: number, y: number): boolean =>
    x < 30 || x > 162 || y < 70 || y > 210 || Math.hypot(x - 70, y - 170) < 15;
  expect(changes.filter((change, n) => change > 0 && untouchable(n % 192, Math.floor(n / 192)))).toHaveLength(0);
  expect(changes[120 * 192 + 96]).toBe(255);
});

test('no fringe of the old top survives, at its outline or round the hand', async () => {
  const { data } = await dressed(backdrop('#00c000'));
  // The hand is the reddest thing that may remain, at 32 levels more red than green.
  expect(data.filter((red, i) => i % 4 === 0 && red - data[i + 1] > 60)).toHaveLength(0);
});

test('a print at the size of the photo comes through pixel for pixel', async () => {
  const row = chestRow(await dressed(stripes(96, 2)));
  expect(row).toEqual(row.map((_, n) => (n % 2) * 255));
});

test.each([3, 5, 11])('stripes too fine for the photo turn grey when shrunk %i times, with no moiré', async (times) => {
  const size = { width: 192 * times, height: 256 * times };
  const row = chestRow(await dressed(stripes(96 * times, 2), {}, size));
  expect(Math.max(...row.map((level) => Math.abs(level - 127.5)))).toBeLessThan(12);
});

test('stripes that the photo can show keep their contrast when shrunk', async () => {
  const row = chestRow(await dressed(stripes(32, 24), {}, { width: 768, height: 1024 }));
  expect(Math.max(...row) - Math.min(...row)).toBeGreaterThan(250);
});

test('an edge is crisp however gently its logit slopes', async () => {
  const cover = field((x, y) => [between(50, 120, x, y) / 8, -20, -20, -20, -20, -20]);
  const blended = chestRow(await dressed(backdrop('white'), { cover })).filter(
    (level) => level !== 255 && level !== 102,
  );
  expect(blended).toHaveLength(2);
});

test('nothing shows through where a sleeve meets the torso', async () => {
  const cover = field((x, y) => [between(50, 100, x, y), between(100, 140, x, y), -20, -20, -20, -20]);
  expect(new Set(chestRow(await dressed(backdrop('white'), { cover })))).toEqual(new Set([255]));
});

test('where the cut-out is transparent, the skin shows', async () => {
  const cover = field((x, y) => [between(50, 140, x, y), -20, -20, 20, -20, -20]);
  const result = await dressed('<rect y="130" width="100%" height="100%" fill="#0000ff"/>', { cover });
  expect(colourAt(result, 110, 129)).toEqual([0, 255, 255]);
  expect(colourAt(result, 110, 130)).toEqual([0, 0, 255]);
});

test.each([
  ['a solid torso', (edge: number) => [edge, -20, -20, 20, -20, 20]],
  ['a sleeve', (edge: number) => [-20, edge, -20, 20, -20, -20]],
])('%s does not tear where its flow strays off the cut-out', async (_, logits) => {
  const cover = field((x, y) => logits(between(50, 140, x, y)));
  const faint = '<rect width="100%" height="100%" fill="#0000ff" opacity="0.02"/>';
  expect(colourAt(await dressed(faint, { cover }), 110, 120)).toEqual([0, 0, 255]);
});

test("what the old top hid takes the photo's backdrop and grain", async () => {
  const plain = await sitter();
  const mattes = { ...plain.mattes, grain: field(() => [0.4, 1]), backdrop: field(() => [0.2, 0, 0, 0.5]) };
  const bare = { ...PLAIN, cover: field(() => [-20, -20, -20, 20, -20, -20]) };
  const texture = new Texture(await pixelsOf(drawing(SIZE, backdrop('white'))), whole(SIZE));
  expect(colourAt(compose({ ...plain, mattes }, PLAIN, texture), 44, 120)).toEqual([102, 51, 51]);
  expect(colourAt(compose({ ...plain, mattes }, bare, texture), 44, 120)).toEqual([0, 102, 102]);
});

test('gain and sheen light the cloth, and the shadow falls beside it', async () => {
  const result = await dressed(backdrop('#c86400'), { light: field((_, y) => [0.5, 0.2, y > 190 ? 0.5 : 1]) });
  expect(colourAt(result, 110, 196)).toEqual([151, 101, 51]);
  expect(colourAt(result, 110, 230)).toEqual([51, 51, 51]);
});
