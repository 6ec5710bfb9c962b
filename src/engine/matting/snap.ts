import { boxBlur } from '../raster/blur.ts';
import { shrunk } from '../raster/geometry.ts';
import { createRaster, logit, maskOf, ramp, sigmoid, type Raster } from '../raster/raster.ts';
import { resize } from '../raster/resample.ts';
import { guidedFilter } from './guided-filter.ts';
import { SureRegion } from './region.ts';

/** The least RGB distance that counts as another colour: about two levels in each channel. */
const FAINTEST = 0.012;
/** A pixel stands out from the surroundings once it has this share of the contrast that the mask's inside has nearby. */
const CONTRAST_SHARE = 0.45;
const NUDGE_CELLS = 1.5;
const NUDGE_TRUST = 2.5;

/**
 * Moves the edge of a network's coarse mask onto the edge that the picture shows, and returns a probability per pixel.
 *
 * The guided filter goes first. Then each pixel is asked whether it stands out from the colour just outside the mask,
 * and Bayes' rule weighs the answer by how often nearby pixels stand out on either side. On a plain backdrop the
 * answer decides, even for white on white; where both sides are busy, or alike, the mask stands.
 *
 * @param cell How many of the picture's pixels one of the network's spans.
 * @param trust The most that colour may shift the network's log-odds.
 */
export function snapToEdges(colours: Raster, mask: Raster, cell: number, trust: number): Raster {
  const coarse = resize(mask, shrunk(mask, cell));
  const inside = new SureRegion(coarse, (share) => share > 0.9);
  const outside = new SureRegion(coarse, (share) => share < 0.03);

  const contrast = colourDistance(colours, resize(outside.typical(colours), colours));
  const usual = resize(inside.typical(contrast), colours).data;
  const standsOut = maskOf(colours, (pixel) => {
    const threshold = Math.max(FAINTEST, CONTRAST_SHARE * usual[pixel]);
    return ramp(contrast.data[pixel], 0.5 * threshold, 1.5 * threshold);
  });

  const evidence = resize(logRatios(inside.typical(standsOut), outside.typical(standsOut, 2), trust), colours).data;
  // A lone pixel that stands out is noise; on a small picture, though, a strap is no wider than that.
  const answer = (cell > 2.5 ? boxBlur(standsOut, 1) : standsOut).data;
  const guided = guidedFilter(colours, mask, cell).data;
  const settled = sigmoid(-trust) / 4;
  return maskOf(colours, (pixel) => {
    const prior = (mask.data[pixel] + guided[pixel]) / 2;
    if (prior < settled || prior > 1 - settled) return prior;
    const yes = answer[pixel];
    return sigmoid(logit(prior) + yes * evidence[2 * pixel] + (1 - yes) * evidence[2 * pixel + 1]);
  });
}

/**
 * `snapToEdges` for busy surroundings. Colour may move the edge where the mask crosses `threshold`, but may not find
 * new regions: every print, stripe and floorboard that the network had a doubt about would become one.
 */
export function nudgeToEdges(colours: Raster, mask: Raster, cell: number, threshold = 0.5): Raster {
  const decided = maskOf(mask, (pixel) => Number(mask.data[pixel] > threshold));
  const near = boxBlur(decided, Math.ceil(NUDGE_CELLS * cell)).data;
  const prior = maskOf(mask, (pixel) => {
    const doubt = ramp(Math.min(near[pixel], 1 - near[pixel]), 0, 0.15);
    return near[pixel] + doubt * 0.6 * (mask.data[pixel] - near[pixel]);
  });
  return snapToEdges(colours, prior, cell, NUDGE_TRUST);
}

function colourDistance(a: Raster, b: Raster): Raster {
  return maskOf(a, (pixel) => {
    let sum = 0;
    for (let i = pixel * a.channels, end = i + 3; i < end; i++) sum += (a.data[i] - b.data[i]) ** 2;
    return Math.sqrt(sum);
  });
}

/** The log-likelihood ratio, inside to outside, of standing out and then of not standing out. */
function logRatios(insideRate: Raster, outsideRate: Raster, trust: number): Raster {
  const floor = Math.exp(-trust);
  const ratios = createRaster(insideRate, 2);
  insideRate.data.forEach((inside, pixel) => {
    const outside = outsideRate.data[pixel];
    ratios.data[2 * pixel] = Math.log((inside + floor) / (outside + floor));
    ratios.data[2 * pixel + 1] = Math.log((1 - inside + floor) / (1 - outside + floor));
  });
  return ratios;
}
