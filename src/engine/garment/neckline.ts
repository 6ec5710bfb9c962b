import { boundingBox } from '../raster/blobs.ts';
import type { Rect } from '../raster/geometry.ts';
import { maskOf, ramp, type Raster } from '../raster/raster.ts';
import { scatter } from '../raster/scatter.ts';

/** A seamstress's curve from one side of the neck to the other, in pixels. Both powers are 1 for a V and 2 for a round neck. */
interface Neckline {
  left: number;
  leftY: number;
  right: number;
  rightY: number;
  apex: number;
  apexY: number;
  bluntness: number;
  steepness: number;
}

const SAMPLES = 64;
const STEPS = 1000;
/** In cells: how far an edge in the picture may pull the curve from where the reader has it. */
const EDGE_PULL = 1.2;
const CLEAR_EDGE = 0.12;
/** Of the collar's area. A mask further than this from every such curve is of another shape, such as crossed straps. */
const WORST_MISS = 0.3;
/** In cells: the widest sliver of lining that the reader leaves. */
const MOST_LINING = 3;
const SHAPES = [1, 2, 3];

/**
 * The neck's opening under the smooth curve that best fits the reader's `collar` and the picture's edges, if one does.
 * The reader's own edge wanders on black or patterned cloth, and a selfie shows every wobble of it many times enlarged.
 */
export function fitNeckOpening(colours: Raster, garment: Raster, collar: Raster, cell: number): Raster | undefined {
  const box = boundingBox(maskOf(collar, (pixel) => collar.data[pixel] * garment.data[pixel]));
  if (!box || box.width < 6 * cell) return undefined;
  const votes = summedVotes(garment, collar);
  const agreement = (line: Neckline): number => areaAbove(line, votes);
  const score = (line: Neckline): number =>
    agreement(line) + EDGE_PULL * cell * (box.width + box.height) * edgeAlong(line, colours, cell / 3);
  const lines = SHAPES.map((power) => climb(guess(box, power), score, cell)).filter(isSewable);
  const line = lines.sort((a, b) => score(b) - score(a)).at(0);
  const most = garment.data.reduce((sum, cloth, pixel) => sum + cloth * Math.max(0, vote(collar.data[pixel])), 0);
  return line && agreement(line) > (1 - WORST_MISS) * most
    ? opening(belowLining(line, colours, cell), collar)
    : undefined;
}

function guess({ x, y, width, height }: Rect, power: number): Neckline {
  const [right, apex, apexY] = [x + width, x + width / 2, y + height];
  return { left: x, leftY: y, right, rightY: y, apex, apexY, bluntness: power, steepness: Math.min(2, power) };
}

function heightAt(line: Neckline, x: number): number {
  const [end, endY] = x < line.apex ? [line.left, line.leftY] : [line.right, line.rightY];
  const aside = Math.min(1, (x - line.apex) / (end - line.apex));
  return endY + (line.apexY - endY) * (1 - aside ** line.bluntness) ** (1 / line.steepness);
}

/** Points crowd towards the ends, where the curve is steep. */
const columnAt = ({ left, right }: Neckline, n: number): number =>
  left + ((right - left) * (1 - Math.cos((Math.PI * n) / SAMPLES))) / 2;

const vote = (share: number): number => 2 * share - 1.05;

/** Down each column, how much more of the garment so far is collar than front. */
function summedVotes(garment: Raster, collar: Raster): Raster {
  const sums = maskOf(collar, (pixel) => garment.data[pixel] * vote(collar.data[pixel]));
  for (let pixel = sums.width; pixel < sums.data.length; pixel++) sums.data[pixel] += sums.data[pixel - sums.width];
  return sums;
}

function indexAt({ width, height, channels }: Raster, x: number, y: number): number {
  return channels * (Math.min(height - 1, Math.max(0, y | 0)) * width + Math.min(width - 1, Math.max(0, x | 0)));
}

function areaAbove(line: Neckline, votes: Raster): number {
  let sum = 0;
  for (let n = 0; n < SAMPLES; n++) {
    const x = columnAt(line, n + 0.5);
    sum += (columnAt(line, n + 1) - columnAt(line, n)) * votes.data[indexAt(votes, x, heightAt(line, x))];
  }
  return sum;
}

/** The share of the curve that has one colour on one side and another on the other. */
function edgeAlong(line: Neckline, colours: Raster, reach: number): number {
  let [sum, whole, x, y] = [0, 0, line.left, line.leftY];
  for (let n = 1; n <= SAMPLES; n++) {
    const dx = columnAt(line, n) - x;
    const dy = heightAt(line, x + dx) - y;
    const length = Math.sqrt(dx * dx + dy * dy) + 1e-6;
    const i = indexAt(colours, x + dx / 2 + (dy * reach) / length, y + dy / 2 - (dx * reach) / length);
    const j = indexAt(colours, x + dx / 2 - (dy * reach) / length, y + dy / 2 + (dx * reach) / length);
    let step = 0;
    for (let c = 0; c < 3; c++) step += Math.abs(colours.data[i + c] - colours.data[j + c]) / 3;
    sum += (length * step) / (step + CLEAR_EDGE);
    whole += length;
    x += dx;
    y += dy;
  }
  return sum / whole;
}

function isSewable({ left, right, apex, leftY, rightY, apexY, bluntness, steepness }: Neckline): boolean {
  const width = right - left;
  // Only a deep neckline comes to a point.
  const sharpest = apexY - (leftY + rightY) / 2 < 0.35 * width ? 1.8 : 1;
  const isEven = Math.abs(apex - (left + right) / 2) < 0.12 * width && Math.abs(leftY - rightY) < 0.2 * width;
  return (
    isEven &&
    apexY > Math.max(leftY, rightY) &&
    bluntness >= sharpest &&
    bluntness < 5 &&
    steepness >= 0.8 &&
    steepness < 4
  );
}

/** Random ascent, in ever smaller steps. A step moves several numbers at once, as a curve may only gain that way. */
function climb(start: Neckline, score: (line: Neckline) => number, cell: number): Neckline {
  let [best, highest] = [start, -Infinity];
  const names = Object.keys(start) as (keyof Neckline)[];
  for (let step = 0; step < STEPS; step++) {
    const size = 4 * 0.08 ** (step / STEPS);
    const next = { ...best };
    names.forEach((name, n) => {
      const unit = name === 'bluntness' || name === 'steepness' ? 0.2 : cell;
      next[name] += size * unit * scatter(1 + step * names.length + n) ** 7;
    });
    const reached = isSewable(next) ? score(next) : -Infinity;
    if (reached > highest) [best, highest] = [next, reached];
  }
  return best;
}

/** The curve, lowered past any sliver that has the lining's colour and not the front's. */
function belowLining(line: Neckline, colours: Raster, cell: number): Neckline {
  // In a shallow neck, what shows inside is the back of the trim.
  if (line.apexY - (line.leftY + line.rightY) / 2 < 5 * MOST_LINING * cell) return line;
  const colourAt = (cells: number): number[] =>
    [0, 1, 2].map((c) => {
      let sum = 0;
      for (let n = -8; n < 8; n++) {
        const x = line.apex + ((n + 0.5) * (line.right - line.left)) / 48;
        sum += colours.data[indexAt(colours, x, heightAt(line, x) + cells * cell) + c];
      }
      return sum / 16;
    });
  const apart = (a: number[], b: number[]): number => Math.hypot(...a.map((value, c) => value - b[c]));
  const [lining, front] = [colourAt(-1.5), colourAt(2 * MOST_LINING)];
  const contrast = apart(lining, front);
  let cells = 0;
  while (contrast > CLEAR_EDGE && cells < MOST_LINING && apart(colourAt(cells + 0.25), lining) < 0.7 * contrast)
    cells += 0.25;
  return { ...line, apexY: line.apexY + 1.2 * cells * cell };
}

function opening(line: Neckline, size: Raster): Raster {
  // The curve's height at the sides of each column. Between them the pixel is partly open, which smooths steep edges.
  const heights = Array.from({ length: size.width + 1 }, (_, x) =>
    x > line.left && x < line.right ? heightAt(line, x) : -1,
  );
  return maskOf(size, (pixel) => {
    const x = pixel % size.width;
    const [low, high] = [Math.min(heights[x], heights[x + 1]), Math.max(heights[x], heights[x + 1])];
    return high < 0 ? 0 : 1 - ramp(Math.floor(pixel / size.width), low - 1.25, high + 0.25);
  });
}
