import type { Guide } from '../matting/guide.ts';
import { boxBlur, meanOver } from '../raster/blur.ts';
import { Enlarged } from '../raster/enlarged.ts';
import { spread } from '../raster/nearest.ts';
import { createRaster, maskOf, ramp, type Raster } from '../raster/raster.ts';
import { continueLines } from './lines.ts';
import { matchPatches, supplyOf } from './patch-match.ts';

/** In cells. A new top always hides what lies deeper than this behind the old one. */
const DEPTH = 36;
/** The step in colour from cell to cell at which a background stops being a plain wall. */
const BUSY = { from: 0.008, to: 0.025 };
/** The contrast between broad areas at which it stops being a texture. Pieces of whole things come out as clutter. */
const THINGS = { from: 0.045, to: 0.085 };

/**
 * The background behind the old top, from the cells that show it: pieces of a texture, and the lines of large things.
 * The fourth channel is how much of that to use. On a plain wall, the network's smooth colour is better.
 */
export function readBackdrop({ colours, coarse }: Guide, hole: Raster, shown: Raster): Raster {
  const backdrop = createRaster(colours, 4);
  // A sliver of background holds no whole patch, so it says nothing of what can be copied.
  const supply = supplyOf(shown);
  const [busy, broad] = [busyness, broadContrast].map((of) => boxBlur(spread(of(coarse, shown), supply), 3).data);
  const trusts = maskOf(shown, (cell) => {
    const isTexture = ramp(busy[cell], BUSY.from, BUSY.to) * (1 - ramp(broad[cell], THINGS.from, THINGS.to));
    return isTexture * (1 - ramp(supply.distance[cell], DEPTH - 4, DEPTH));
  }).data;
  const nearHole = boxBlur(hole, 2).data;
  const { sources, tints } = matchPatches(coarse, supply, (cell) => nearHole[cell] > 0.001 && trusts[cell] > 0);

  const { width, height, channels, data } = colours;
  const [across, down] = [width / coarse.width, height / coarse.height];
  const tint = new Enlarged(tints, colours);
  // Each cell's piece fades out over its neighbours, so that four overlap at every pixel.
  sources.forEach((source, cell) => {
    if (source < 0) return;
    const [column, row] = [cell % coarse.width, Math.floor(cell / coarse.width)];
    const [middleX, middleY] = [(column + 0.5) * across - 0.5, (row + 0.5) * down - 0.5];
    const jump =
      Math.round((Math.floor(source / coarse.width) - row) * down) * width +
      Math.round(((source % coarse.width) - column) * across);
    for (let y = Math.max(0, Math.ceil(middleY - down)); y < Math.min(height, middleY + down); y++) {
      for (let x = Math.max(0, Math.ceil(middleX - across)); x < Math.min(width, middleX + across); x++) {
        const pixel = y * width + x;
        const share = trusts[cell] * (1 - Math.abs(x - middleX) / across) * (1 - Math.abs(y - middleY) / down);
        for (let c = 0; c < 3; c++) backdrop.data[4 * pixel + c] += share * data[(pixel + jump) * channels + c];
        backdrop.data[4 * pixel + 3] += share;
      }
    }
  });
  const lines = new Enlarged(
    continueLines(coarse, shown, (cell) => nearHole[cell] > 0.001 && supply.distance[cell] < DEPTH),
    colours,
  );
  for (let pixel = 0; pixel < width * height; pixel++) {
    const share = backdrop.data[4 * pixel + 3];
    if (share > 0) for (let c = 0; c < 3; c++) backdrop.data[4 * pixel + c] += share * tint.at(pixel, c);
    if (lines.at(pixel, 3) < 0.004) continue;
    for (let c = 0; c < 4; c++) backdrop.data[4 * pixel + c] += (1 - share) * lines.at(pixel, c);
  }
  return backdrop;
}

function busyness({ width, channels, data }: Raster, shown: Raster): Raster {
  const pairs = maskOf(shown, (cell) => Number(shown.data[cell] + shown.data[cell + width + 1] === 2));
  const steps = maskOf(shown, (cell) =>
    pairs.data[cell] ? Math.abs(data[cell * channels + 1] - data[(cell + width + 1) * channels + 1]) : 0,
  );
  return meanOver(pairs, steps, 5);
}

function broadContrast({ channels, data }: Raster, shown: Raster): Raster {
  const green = maskOf(shown, (cell) => data[cell * channels + 1]);
  const [near, far] = [4, 20].map((radius) => meanOver(shown, green, radius).data);
  return meanOver(
    shown,
    maskOf(shown, (cell) => Math.abs(near[cell] - far[cell])),
    16,
  );
}
