import { expect, test } from 'vitest';
import { cutOut, type CutOut } from '../../src/engine/garment/cut-out.ts';
import { layOnBackdrop } from '../../src/engine/garment/transparency.ts';
import { whole } from '../../src/engine/raster/geometry.ts';
import { backdrop, colourAt, drawing, pixelsOf } from '../drawing.ts';
import { coarseMask, exactMask } from './coarse-mask.ts';

const SIZE = { width: 512, height: 512 };
const BODY = 'M150 170 Q256 260 362 170 L380 460 H132 Z';
const STRAPS = 'M160 190 L180 50 h5 L165 190 Z M352 190 L332 50 h-5 L347 190 Z';
const camisole = (colour: string): string =>
  `<path d="${BODY}" fill="${colour}"/><path d="${STRAPS}" fill="${colour}"/>`;

async function cut(shapes: string, garment = camisole('black'), collar = ''): Promise<CutOut> {
  const picture = await pixelsOf(drawing(SIZE, shapes));
  const reading = {
    span: whole(SIZE),
    garment: await coarseMask(SIZE, garment),
    collar: await coarseMask(SIZE, collar),
    kind: { top: 1, other: 0, person: 0 },
  };
  return cutOut(picture, reading, layOnBackdrop(picture));
}

/** How many pixels are plainly on the wrong side of the camisole's outline. */
async function misplaced({ pixels }: CutOut): Promise<number> {
  const truth = await exactMask(SIZE, camisole('black'));
  return truth.data.filter((alpha, pixel) => Math.abs(alpha - pixels.data[4 * pixel + 3]) > 0.75).length;
}

const alphaAt = ({ pixels }: CutOut, x: number, y: number): number => pixels.data[4 * (y * pixels.width + x) + 3];

test.each([
  ['red on white', '#c02020', '#ffffff'],
  ['white on off-white', '#fcfcfc', '#f6f6f6'],
  ['blue on yellow', '#2040a0', '#f0d040'],
])('finds the exact outline of %s, thin straps included', async (_, cloth, ground) => {
  const result = await cut(backdrop(ground) + camisole(cloth));
  // The outline is 1,700 pixels long.
  expect(await misplaced(result)).toBeLessThan(60);
  expect(alphaAt(result, 172, 120)).toBeGreaterThan(0.9);
});

test('mends a patch of white cloth that the reader missed', async () => {
  const missed = '<path d="M150 170 Q256 260 362 170 L370 300 H300 V400 H376 L380 460 H132 Z"/>';
  expect(
    alphaAt(
      await cut(backdrop('#f6f6f6') + camisole('#f9f9f9') + `<path d="${BODY}" fill="none" stroke="#e8e8e8"/>`, missed),
      335,
      350,
    ),
  ).toBe(1);
});

test('drops a patch of plain backdrop that the reader took for cloth', async () => {
  const overrun = `${camisole('black')}<circle cx="380" cy="350" r="40"/>`;
  expect(alphaAt(await cut(backdrop('white') + camisole('navy'), overrun), 395, 350)).toBe(0);
});

test('opens the gap between a front and a back strap', async () => {
  const loop = 'M160 190 L172 50 h30 L190 200 Z';
  const straps = `<path d="${loop}" fill="none" stroke="navy" stroke-width="9"/>`;
  const result = await cut(backdrop('white') + camisole('navy') + straps, `${camisole('black')}<path d="${loop}"/>`);
  expect(alphaAt(result, 187, 110)).toBe(0);
  expect(alphaAt(result, 197, 110)).toBe(1);
});

test('follows the edge on a busy backdrop', async () => {
  const boards = Array.from({ length: 32 }, (_, n) => `<rect y="${16 * n}" width="512" height="8" fill="#80603c"/>`);
  const result = await cut(backdrop('#a88050') + boards.join('') + camisole('#2040a0'));
  for (const y of [260, 300, 340, 380]) {
    const edge = Math.round(362 + (18 * (y - 170)) / 290);
    expect([alphaAt(result, edge - 3, y), alphaAt(result, edge + 2, y)]).toEqual([1, 0]);
  }
});

test('keeps a print that has the colour of the backdrop', async () => {
  const result = await cut(`${backdrop('white')}${camisole('navy')}<circle cx="256" cy="340" r="60" fill="white"/>`);
  expect(alphaAt(result, 256, 340)).toBe(1);
});

test('replaces the colour of the backdrop, on the rim and beyond it', async () => {
  const { pixels } = await cut(backdrop('#00ff00') + camisole('#ff0000'));
  expect(pixels.data.filter((value, i) => i % 4 === 1 && value > 0.2)).toHaveLength(0);
});

test('takes the outline of a transparent picture from its own alpha', async () => {
  const result = await cut(camisole('white'), `<path d="${BODY}"/>`);
  expect(await misplaced(result)).toBe(0);
  expect(result.pixels.data.filter((value, i) => i % 4 < 3 && value < 0.95)).toHaveLength(0);
});

test('does not take transparent padding round a photo for an outline', async () => {
  const padded = `<rect x="20" y="20" width="472" height="472" fill="#ddd"/>${camisole('navy')}`;
  expect(await misplaced(await cut(padded))).toBeLessThan(60);
});

test('drops a stray blob, and frames the garment alone', async () => {
  const shapes = `${camisole('navy')}<circle cx="460" cy="60" r="20"/>`;
  const result = await cut(backdrop('white') + shapes, shapes);
  expect(alphaAt(result, 460, 60)).toBe(0);
  expect(Math.abs(result.frame.x + result.frame.width / 2 - 256)).toBeLessThan(2);
  expect(Math.abs(result.frame.height * 0.92 - 410)).toBeLessThan(6);
});

test('removes the inside of the collar right up to its rim', async () => {
  const collar = '<path d="M200 100 H312 Q256 260 200 100 Z" fill="#101840"/>';
  const shirt = '<rect x="120" y="100" width="272" height="340" fill="#3050c0"/>';
  const result = await cut(backdrop('white') + shirt + collar, shirt, collar);
  for (let y = 90; y < 170; y++) expect(alphaAt(result, 256, y)).toBe(0);
  expect(alphaAt(result, 256, 190)).toBe(1);
});

test.each([
  ['keeps lace along a plunging neckline', 'M165 190 L256 250 L347 190 v35 L256 285 L165 225 Z', 1],
  ['removes a back that shows straight across one', 'M165 190 H347 L256 285 Z', 0],
])('%s', async (_, collar, alpha) => {
  const shape = `<path d="M150 180 L256 250 L362 180 L380 460 H132 Z ${STRAPS}" fill="navy"/>`;
  const band = `<path d="${collar}" fill="#aaa"/>`;
  expect(alphaAt(await cut(backdrop('white') + shape + band, shape + band, band), 256, 262)).toBe(alpha);
});

test('refuses a picture in which the reader found nothing', async () => {
  await expect(cut(backdrop('white'), '')).rejects.toMatchObject({ code: 'not-a-top' });
});

test.each([
  ['navy', 255],
  ['white', 128],
])('lays a transparent %s top on a backdrop that shows it', async (colour, level) => {
  const picture = await pixelsOf(drawing(SIZE, camisole(colour)));
  layOnBackdrop(picture);
  expect(colourAt(picture, 5, 5)).toEqual([level, level, level]);
});

test('settles a doubtful side of the collar by the other side', async () => {
  const shirt = '<rect x="120" y="100" width="272" height="340" fill="#3050c0"/>';
  const picture = await pixelsOf(drawing(SIZE, backdrop('white') + shirt));
  const collar = await coarseMask(SIZE, '<rect x="200" y="100" width="112" height="90"/>');
  collar.data.forEach((value, pixel) => {
    const [x, y] = [(pixel % collar.width) / collar.width, pixel / collar.data.length];
    if (x < 0.5 && y > 140 / 512) collar.data[pixel] = 0.35 * value;
  });
  const reading = {
    span: whole(SIZE),
    garment: await coarseMask(SIZE, shirt),
    collar,
    kind: { top: 1, other: 0, person: 0 },
  };
  expect(alphaAt(cutOut(picture, reading, undefined), 225, 165)).toBe(0);
});

test('opens a slit between sleeve and body, and keeps a white zip', async () => {
  const shirt = '<rect x="90" y="100" width="332" height="340" fill="navy"/>';
  const lines = '<path d="M150 220 l5 80 l-5 80 l-5 -80 Z M252 130 h8 v280 h-8 Z" fill="white"/>';
  const result = await cut(backdrop('white') + shirt + lines, shirt);
  expect([alphaAt(result, 150, 300), alphaAt(result, 256, 300), alphaAt(result, 120, 300)]).toEqual([0, 1, 1]);
});

test('keeps a white stripe that runs just inside the outline', async () => {
  const shirt = '<rect x="90" y="100" width="332" height="340" fill="#c02020"/>';
  const stripe = '<rect x="95" y="130" width="8" height="280" fill="white"/>';
  const result = await cut(backdrop('white') + shirt + stripe, shirt);
  for (let y = 130; y < 410; y += 10) expect(alphaAt(result, 99, y)).toBe(1);
});
