import type { Guide } from '../matting/guide.ts';
import { meanOver } from '../raster/blur.ts';
import { Enlarged } from '../raster/enlarged.ts';
import { shrunk, type Size } from '../raster/geometry.ts';
import { nearest } from '../raster/nearest.ts';
import { createRaster, maskOf, ramp, type Raster } from '../raster/raster.ts';
import { scatter } from '../raster/scatter.ts';

/** For each, 1 in the guide's cells that surely show it, and 0 in the others. */
export type Visible = Record<'skin' | 'lower', Raster>;

/** A change of brightness around 0, for a pixel. */
type Texture = (pixel: number) => number;

// In cells.
const COARSEST = 2;
const FADE = { from: 6, to: 30 };
/** Keeps the noise in dark places from counting as strong texture. */
const DARK = 0.08;
const SKIN_GRAIN = { least: 0.008, most: 0.028 };

/**
 * The network paints what the old top hid in smooth colours. This is the fine texture to lay over them: a factor on the
 * brightness of skin and lower garment, in that order, wherever `inHole` holds.
 */
export function readGrain(guide: Guide, inHole: (pixel: number) => boolean, visible: Visible): Raster {
  const lower = continued(guide, visible.lower);
  const skin = pores(guide, visible.skin);
  const grain = createRaster(guide.colours, 2);
  const { data } = grain;
  data.fill(1);
  for (let pixel = 0, o = 0; o < data.length; pixel++, o += 2) {
    if (!inHole(pixel)) continue;
    data[o] += skin(pixel);
    data[o + 1] += lower(pixel);
  }
  return grain;
}

function lightAt({ channels, data }: Raster, pixel: number): number {
  const i = pixel * channels;
  return DARK + (data[i] + 2 * data[i + 1] + data[i + 2]) / 4;
}

/** Denim or tweed: each cell copies the one that faces it across the edge of what is visible. */
function continued({ colours, coarse }: Guide, shown: Raster): Texture {
  const { seed, distance } = nearest(shown, (cell) => shown.data[cell] > 0);
  // Averaged over visible cells alone, or the old top would leave a halo.
  const light = maskOf(shown, (cell) => lightAt(coarse, cell));
  const around = meanOver(shown, light, COARSEST).data;
  const { width, height } = colours;
  const [across, down] = [width / shown.width, height / shown.height];
  const jumps = new Int32Array(seed.length);
  const strengths = maskOf(shown, (cell) => {
    const [x, y] = [cell % shown.width, Math.floor(cell / shown.width)];
    const dx = 2 * ((seed[cell] % shown.width) - x);
    const dy = 2 * (Math.floor(seed[cell] / shown.width) - y);
    const inside = x + dx > 0 && x + dx < shown.width - 1 && y + dy > 0 && y + dy < shown.height - 1;
    jumps[cell] = Math.round(dy * down) * width + Math.round(dx * across);
    return inside ? shown.data[2 * seed[cell] - cell] * (1 - 0.6 * ramp(distance[cell], FADE.from, FADE.to)) : 0;
  }).data;
  const usual = new Enlarged(
    maskOf(shown, (cell) => (around[cell] > DARK / 2 ? around[cell] : light.data[cell])),
    colours,
  );
  return (pixel) => {
    const y = (pixel / width) | 0;
    const cell = (((y + 0.5) / down) | 0) * shown.width + (((pixel - y * width + 0.5) / across) | 0);
    if (strengths[cell] === 0) return 0;
    const source = pixel + jumps[cell];
    return strengths[cell] * Math.min(1, lightAt(colours, source) / usual.at(source) - 1);
  };
}

/** Noise as strong as the visible skin's. Copied skin would bring necklaces and jaw lines with it. */
function pores({ colours, cell }: Guide, shown: Raster): Texture {
  const { width, height } = colours;
  const isShown = new Enlarged(shown, colours);
  let roughness = 0;
  let count = 1;
  for (let pixel = 2 * width; pixel < (height - 2) * width; pixel += 13) {
    if (isShown.at(pixel) < 1) continue;
    const around = [-2, 2, -2 * width, 2 * width].reduce((sum, step) => sum + lightAt(colours, pixel + step), 0) / 4;
    roughness += Math.min(0.06, Math.abs(lightAt(colours, pixel) / around - 1));
    count++;
  }
  const strength = 1.5 * Math.min(SKIN_GRAIN.most, Math.max(SKIN_GRAIN.least, roughness / count));
  const mottle = new Enlarged(noise(shrunk(colours, Math.max(2, 0.7 * cell))), colours);
  return (pixel) => strength * (scatter(pixel) + mottle.at(pixel));
}

const noise = (size: Size): Raster => maskOf(size, scatter);
