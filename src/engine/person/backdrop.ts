import type { Guide } from '../matting/guide.ts';
import { boxBlur } from '../raster/blur.ts';
import { Enlarged } from '../raster/enlarged.ts';
import { nearest, spread } from '../raster/nearest.ts';
import { createRaster, maskOf, ramp, type Raster } from '../raster/raster.ts';
import { matchPatches } from './patch-match.ts';

/** In cells. A new top always hides what lies deeper than this behind the old one. */
const DEPTH = 32;
/** The step in colour from cell to cell at which a background stops being a plain wall. */
const BUSY = { from: 0.008, to: 0.025 };

/**
 * The background behind the old top, pieced together from the cells that show it. The fourth channel is how much of that
 * to use: on a plain wall pieces would show as blotches, and the network's smooth colour is better.
 */
export function readBackdrop({ colours, coarse }: Guide, hole: Raster, shown: Raster): Raster {
  const backdrop = createRaster(colours, 4);
  const closest = nearest(shown, (cell) => shown.data[cell] > 0);
  const busy = boxBlur(spread(busyness(coarse, shown), closest), 3).data;
  const wanted = (cell: number): boolean => closest.distance[cell] < DEPTH && busy[cell] > BUSY.from;
  const nearHole = boxBlur(hole, 2).data;
  const { sources, tints } = matchPatches(coarse, shown, (cell) => nearHole[cell] > 0.001 && wanted(cell));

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
    const trust = ramp(busy[cell], BUSY.from, BUSY.to) * (1 - ramp(closest.distance[cell], DEPTH - 4, DEPTH));
    for (let y = Math.max(0, Math.ceil(middleY - down)); y < Math.min(height, middleY + down); y++) {
      for (let x = Math.max(0, Math.ceil(middleX - across)); x < Math.min(width, middleX + across); x++) {
        const pixel = y * width + x;
        const share = trust * (1 - Math.abs(x - middleX) / across) * (1 - Math.abs(y - middleY) / down);
        for (let c = 0; c < 3; c++) backdrop.data[4 * pixel + c] += share * data[(pixel + jump) * channels + c];
        backdrop.data[4 * pixel + 3] += share;
      }
    }
  });
  for (let pixel = 0; pixel < width * height; pixel++) {
    const share = backdrop.data[4 * pixel + 3];
    if (share > 0) for (let c = 0; c < 3; c++) backdrop.data[4 * pixel + c] += share * tint.at(pixel, c);
  }
  return backdrop;
}

function busyness({ width, channels, data }: Raster, shown: Raster): Raster {
  const pairs = maskOf(shown, (cell) => Number(shown.data[cell] + shown.data[cell + width + 1] === 2));
  const steps = maskOf(shown, (cell) =>
    pairs.data[cell] ? Math.abs(data[cell * channels + 1] - data[(cell + width + 1) * channels + 1]) : 0,
  );
  const [sum, count] = [steps, pairs].map((values) => boxBlur(values, 5).data);
  return maskOf(shown, (cell) => sum[cell] / (count[cell] + 0.02));
}
