import { boxBlur, meanOver } from '../raster/blur.ts';
import { createRaster, maskOf, ramp, type Raster } from '../raster/raster.ts';

/** In cells: how far a line is carried on from where it was last seen. */
const REACH = { sure: 14, most: 30 };
/** The step in colour from cell to cell at which there are lines to follow. */
const CONTRAST = { from: 0.006, to: 0.02 };
/** How well they must agree on a direction, from 0 to 1. */
const AGREEMENT = { from: 0.15, to: 0.5 };

/**
 * Carries a door frame, a shelf or the horizon on behind the `wanted` cells. Each takes the colour of the shown cells that lie
 * along the background's lines from it. The result is premultiplied by how clear those lines are.
 */
export function continueLines(picture: Raster, shown: Raster, wanted: (cell: number) => boolean): Raster {
  const { width, height, channels, data } = picture;
  const slopes = slopesNear(picture, shown).data;
  const lines = createRaster(picture, 4);
  for (let cell = 0; cell < width * height; cell++) {
    if (!wanted(cell)) continue;
    const [xx, yy, xy] = slopes.subarray(3 * cell);
    if (xx + yy <= CONTRAST.from ** 2) continue;
    const agreement = Math.hypot(xx - yy, 2 * xy) / (xx + yy);
    const clear = ramp(Math.sqrt(xx + yy), CONTRAST.from, CONTRAST.to) * ramp(agreement, AGREEMENT.from, AGREEMENT.to);

    const angle = Math.atan2(2 * xy, xx - yy) / 2;
    const ends = [1, -1].flatMap((way) => firstShown(shown, cell, -way * Math.sin(angle), way * Math.cos(angle)) ?? []);
    const trust = clear * (1 - ramp(Math.min(...ends.map(({ steps }) => steps)), REACH.sure, REACH.most));
    const total = ends.reduce((sum, { weight }) => sum + weight, 1e-9);
    for (const { source, weight } of ends) {
      for (let c = 0; c < 3; c++) lines.data[4 * cell + c] += (trust * weight * data[source * channels + c]) / total;
    }
    lines.data[4 * cell + 3] = trust;
  }
  // Neighbours' rays end on whole cells, which would make a slanting line a staircase.
  const soft = boxBlur(lines, 1).data;
  return { ...lines, data: lines.data.map((value, i) => Math.max(0, value + 2 * soft[i]) / 3) };
}

interface End {
  source: number;
  steps: number;
  weight: number;
}

function firstShown({ width, height, data }: Raster, cell: number, dx: number, dy: number): End | undefined {
  for (let steps = 0; steps < REACH.most; steps++) {
    const [x, y] = [Math.round((cell % width) + steps * dx), Math.round(Math.floor(cell / width) + steps * dy)];
    if (x < 0 || y < 0 || x >= width || y >= height) return undefined;
    const source = y * width + x;
    if (data[source]) return { source, steps, weight: (REACH.most - steps) / (steps + 0.5) };
  }
  return undefined;
}

/** The structure tensor of the shown cells nearby: the means of dx², dy² and dx × dy. */
function slopesNear({ width, channels, data }: Raster, shown: Raster): Raster {
  const whole = maskOf(shown, (cell) =>
    Number((cell + 1) % width > 0 && [0, 1, width, width + 1].every((step) => shown.data[cell + step])),
  );
  const products = createRaster(shown, 3);
  whole.data.forEach((isWhole, cell) => {
    for (let c = 0, i = cell * channels; isWhole && c < 3; c++, i++) {
      const falling = data[i + (width + 1) * channels] - data[i];
      const rising = data[i + channels] - data[i + width * channels];
      const [dx, dy] = [(falling + rising) / 2, (falling - rising) / 2];
      products.data[3 * cell] += (dx * dx) / 3;
      products.data[3 * cell + 1] += (dy * dy) / 3;
      products.data[3 * cell + 2] += (dx * dy) / 3;
    }
  });
  const [near, far] = [7, 22].map((radius) => meanOver(whole, products, radius).data);
  return boxBlur({ ...products, data: near.map((value, i) => value + 0.5 * far[i]) }, 3);
}
