import { boxBlur } from '../raster/blur.ts';
import { nearest, type Nearest } from '../raster/nearest.ts';
import { createRaster, type Raster } from '../raster/raster.ts';
import { scatter } from '../raster/scatter.ts';

/** How to fill the hidden cells of a picture from its shown ones. */
export interface Patches {
  /** For each cell, the one to copy, or -1. */
  sources: Int32Array;
  /** What to add to that copy, so that it meets its neighbours without a step. */
  tints: Raster;
}

/** What there is to copy from, with each cell's nearest usable one. */
export interface Supply extends Nearest {
  shown: Raster;
  /** 1 in each cell whose whole patch is shown, and inside the picture. */
  usable: Float32Array;
}

const RADIUS = 3;
/** A patch is compared at these steps from its middle. */
const TAPS = [-3, -1, 1, 3];
const RANDOM_TRIES = [16, 8, 4, 2, 1];
/** The share of its cost at which a neighbour's patch carries on. Large pieces keep a texture whole. */
const LOYALTY = 0.6;
const COST_OF_DISTANCE = 4e-6;
const TINT_KEPT = 0.7;

/**
 * Barnes and others' PatchMatch, in one pass from the edge of what is `shown` inwards, over the cells that are `wanted`.
 * Each copies the shown cell whose surroundings are most like its own.
 */
export function matchPatches(
  picture: Raster,
  { shown, usable, seed, distance }: Supply,
  wanted: (cell: number) => boolean,
): Patches {
  const { width, height, channels, data } = picture;
  const sources = new Int32Array(width * height).fill(-1);
  const tints = createRaster(picture, channels);
  const filled = data.slice();
  const known = Uint8Array.from(shown.data);
  const queue = [...sources.keys()].filter((cell) => !known[cell] && distance[cell] < Infinity && wanted(cell));
  const neighbours = [-1, 1, -width, width, -width - 1, -width + 1, width - 1, width + 1];
  const taps = TAPS.flatMap((down) => TAPS.map((across) => down * width + across));

  for (const cell of queue.sort((a, b) => distance[a] - distance[b])) {
    const around = taps.filter(
      (tap) => known[cell + tap] && Math.abs(((cell + tap) % width) - (cell % width)) <= RADIUS,
    );
    let best = seed[cell];
    let least = Infinity;
    const consider = (source: number, share: number): void => {
      if (!usable[source] || source === sources[cell]) return;
      const far = ((source % width) - (cell % width)) ** 2 + 2 * ((source - cell) / width) ** 2;
      let cost = COST_OF_DISTANCE * far * around.length;
      for (const tap of around) {
        for (let c = 0, i = (cell + tap) * channels, j = (source + tap) * channels; c < channels; c++) {
          cost += (filled[i + c] - data[j + c]) ** 2;
        }
        if (cost * share >= least) return;
      }
      least = cost * share;
      best = sources[cell] = source;
    };
    for (const step of neighbours) if (sources[cell + step] >= 0) consider(sources[cell + step] - step, LOYALTY);
    // A step back from the edge, so that there is room for the patch to carry on.
    const start = 2 * seed[cell] - cell;
    consider(start, 1);
    for (const reach of RANDOM_TRIES) {
      const leap = (n: number): number => Math.round(reach * scatter(64 * cell + 2 * reach + n));
      consider((reach > 4 ? start : best) + leap(0) + leap(1) * width, 1);
    }

    sources[cell] = best;
    const beside = neighbours.filter((step) => known[cell + step]);
    for (let c = 0; c < channels; c++) {
      let tint = 0;
      for (const step of beside) tint += filled[(cell + step) * channels + c] - data[(best + step) * channels + c];
      tints.data[cell * channels + c] = (TINT_KEPT * tint) / (beside.length || 1);
      filled[cell * channels + c] = data[best * channels + c] + tints.data[cell * channels + c];
    }
    known[cell] = 1;
  }
  return { sources, tints };
}

export function supplyOf(shown: Raster): Supply {
  const { width, height } = shown;
  const usable = boxBlur(shown, RADIUS).data.map((share, cell) => {
    const [x, y] = [cell % width, Math.floor(cell / width)];
    return Number(share > 0.999 && Math.min(x, y, width - 1 - x, height - 1 - y) >= RADIUS);
  });
  return { shown, usable, ...nearest(shown, (cell) => usable[cell] > 0) };
}
