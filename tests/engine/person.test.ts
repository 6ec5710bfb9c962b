import { expect, test } from 'vitest';
import { guideOf } from '../../src/engine/matting/guide.ts';
import { readBackdrop } from '../../src/engine/person/backdrop.ts';
import { refinedFront } from '../../src/engine/person/front.ts';
import { Label } from '../../src/engine/person/labels.ts';
import { withSkirtKept } from '../../src/engine/person/long-garment.ts';
import { withoutLooseEnds } from '../../src/engine/person/loose-ends.ts';
import { withShredsReclaimed } from '../../src/engine/person/shreds.ts';
import { withoutStains } from '../../src/engine/person/stains.ts';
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

type Share = (x: number, y: number) => number;
const within =
  (left: number, right: number, top: number, bottom: number): Share =>
  (x, y) =>
    Number(x >= left && x < right && y >= top && y < bottom);

/** Each class is painted over the ones before it, on an old top that fills the window. */
function classesOf(...layers: [number, Share][]): Raster {
  const classes = createRaster(SIZE, 8);
  for (let pixel = 0; pixel < SIZE.width * SIZE.height; pixel++) {
    const shares = classes.data.subarray(8 * pixel, 8 * pixel + 8);
    shares[Label.top] = 1;
    for (const [label, shareAt] of layers) {
      const share = shareAt(pixel % SIZE.width, Math.floor(pixel / SIZE.width));
      shares.set(shares.map((under) => under * (1 - share)));
      shares[label] += share;
    }
  }
  return classes;
}

const shareIn = ({ data }: Raster, x: number, y: number, label: number): number =>
  data[8 * (y * SIZE.width + x) + label];

test('a patch of jeans that the parser took for the top is given back to them', async () => {
  const view = await coloursOf(`${backdrop('red')}<rect y="150" width="192" height="106" fill="steelblue"/>`);
  const parsed = classesOf(
    [Label.lower, within(0, 192, 150, 256)],
    [Label.top, (x, y) => 0.8 * within(80, 90, 150, 170)(x, y)],
  );
  const classes = withShredsReclaimed(parsed, pickChannels(view, [0, 1, 2]), maskOf(SIZE, () => 1).data);
  expect(shareIn(classes, 85, 160, Label.lower)).toBeGreaterThan(0.9);
  expect(shareIn(classes, 85, 148, Label.top)).toBe(1);
});

test('a piece of strap goes with the old top, and a bag with its strap and a pen in hand stay', () => {
  const classes = withoutLooseEnds(
    classesOf(
      [Label.thing, within(20, 26, 40, 100)],
      [Label.thing, within(80, 84, 40, 160)],
      [Label.thing, within(65, 100, 160, 200)],
      [Label.thing, within(150, 153, 60, 90)],
      [Label.hand, within(140, 160, 90, 110)],
    ),
  );
  expect(shareIn(classes, 22, 70, Label.top)).toBe(1);
  expect(shareIn(classes, 82, 70, Label.thing)).toBe(1);
  expect(shareIn(classes, 151, 70, Label.thing)).toBe(1);
});

test.each([
  ['its own colour is smooth', '#08c', false],
  ['another colour keeps its shape', '#fd0', true],
])("a head scarf's doubtful edge on a top of %s", async (_, top, wavy) => {
  const edge = (x: number): number => 120 + 6 * Math.sin((x * Math.PI) / 6);
  const outline = Array.from({ length: 193 }, (_, x) => `${x},${edge(x)}`).join(' ');
  const colours = await coloursOf(`${backdrop(top)}<polygon points="0,0 ${outline} 192,0" fill="#08c"/>`);
  const classes = classesOf([Label.hair, (x, y) => 1 / (1 + Math.exp((y - edge(x)) / 2))]);
  const { data } = refinedFront(guideOf(colours, 2), classes, { x: 0, y: 0, ...SIZE });
  const depthAt = (x: number): number => data.filter((share, i) => i % SIZE.width === x && share > 0.5).length;
  expect(depthAt(99) - depthAt(105) > 4).toBe(wavy);
});

test("a collar's trim in the hair is not kept in front, and the hair beside it is", async () => {
  const shapes =
    '<rect y="100" width="192" height="156" fill="white"/><rect x="60" y="20" width="70" height="80" fill="#543"/>';
  const colours = await coloursOf(`${shapes}<rect x="70" y="95" width="10" height="5" fill="#138"/>`);
  const classes = classesOf([Label.background, within(0, 192, 0, 100)], [Label.hair, within(60, 130, 20, 100)]);
  const front = pickChannels(classes, [Label.hair]);
  const { data } = withoutStains(front, guideOf(colours, 1), {
    hair: front,
    top: pickChannels(classes, [Label.top]),
    pixel: 1,
  });
  expect(data[97 * SIZE.width + 75]).toBe(0);
  expect(data[97 * SIZE.width + 100]).toBe(1);
});

test.each([
  ['a long coat stays from the waist down', '#865', Label.lower],
  ['a long shirt over trousers is still the old top', '#238', Label.top],
])('%s', async (_, below, label) => {
  const view = await coloursOf(`${backdrop('#865')}<rect y="215" width="192" height="41" fill="${below}"/>`);
  const landmarks = Array.from({ length: 33 }, () => ({ x: 96, y: 80, visibility: 1 }));
  Object.assign(landmarks[13], { x: 150, y: 150 });
  Object.assign(landmarks[19], { x: 150, y: 210 });
  for (const hip of [23, 24]) landmarks[hip].y = 200;
  const classes = withSkirtKept(
    classesOf([Label.lower, within(0, 192, 215, 256)]),
    pickChannels(view, [0, 1, 2]),
    landmarks,
  );
  expect(shareIn(classes, 80, 205, label)).toBe(1);
  expect(shareIn(classes, 80, 180, Label.top)).toBe(1);
  // The sleeve that hangs before it.
  expect(shareIn(classes, 150, 205, Label.top)).toBe(1);
});
