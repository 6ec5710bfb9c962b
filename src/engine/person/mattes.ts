import { decide } from '../matting/decide.ts';
import { guideOf } from '../matting/guide.ts';
import { SureRegion } from '../matting/region.ts';
import { nudgeToEdges } from '../matting/snap.ts';
import { boundingBox, withoutStrays } from '../raster/blobs.ts';
import { Enlarged } from '../raster/enlarged.ts';
import { capped, clipped, offGrid, onGrid, whole, type Rect } from '../raster/geometry.ts';
import { nearest } from '../raster/nearest.ts';
import { createRaster, maskOf, pickChannels, ramp, type Picture, type Raster } from '../raster/raster.ts';
import { resample, resize } from '../raster/resample.ts';
import { readBackdrop } from './backdrop.ts';
import { refinedFront } from './front.ts';
import { readGrain } from './grain.ts';
import { Label, surely } from './labels.ts';

/** The channels of `Mattes.masks`. */
export const Matte = {
  /** The old top, with a margin. */
  hole: 0,
  /** What stays in front of any top: face, hands, hair and things held. */
  front: 1,
  /** The share of a front pixel's colour that is the old top's, as between strands of hair. */
  spill: 2,
};

export interface Mattes {
  /** The part of the photo that the rasters span. */
  span: Rect;
  masks: Raster;
  /** The colour of the nearest piece of the old top. */
  oldTop: Raster;
  /** Factors that give the skin and lower garment behind the old top their fine texture. */
  grain: Raster;
  /** The background behind the old top, as premultiplied RGBA to lay over the network's. */
  backdrop: Raster;
}

/** A camera's edges are over a pixel wide, so a mask needs fewer pixels than the photo, unless that is small. */
const WORKING = { share: 0.7, least: 600, most: 1120 };
const TOP_THRESHOLD = 0.3;
/** Doubt counts for the top, except against the lower garment, where it would leave a blurred patch. */
const LOWER_WEIGHT = 0.6;
/** A piece of the front this much smaller than the head is a print or a fold that fooled the parser. */
const SPECK_SHARE = 0.012;
// In the parser's pixels.
const HOLE_MARGIN = 0.5;
/** New skin fades into real skin slowly, which also hides the shadow that the old top cast on it. */
const HOLE_FEATHER = { skin: 4.5, other: 0.6 };
const SPILL_REACH = { solid: 0.8, hair: 3 };
/** Round the person, for the margins above and for the background to be copied from. */
const SURROUNDINGS = 18;

/** Refines the parser's `classes`, which span the window, against the photo. */
export function makeMattes(photo: Picture, window: Rect, classes: Raster): Mattes {
  const span = clipped(offGrid(aroundPerson(classes), window, classes), photo);
  const size = Math.min(WORKING.most, Math.max(WORKING.least, WORKING.share * Math.max(span.width, span.height)));
  const colours = resample(photo, span, capped(span, size));
  const cell = (window.height / classes.height) * (colours.height / span.height);
  const guide = guideOf(colours, cell);
  const parsedSpan = onGrid(span, window, classes);

  const parsedTop = resample(surely(classes, [Label.top], Label.lower, LOWER_WEIGHT), parsedSpan, colours);
  const top = nudgeToEdges(guide, parsedTop, TOP_THRESHOLD);
  const speckledFront = decide(refinedFront(guide, classes, parsedSpan), cell / 3);
  const front = withoutStrays(speckledFront, 0, SPECK_SHARE);
  const speckOnTop = (pixel: number): boolean =>
    speckledFront.data[pixel] > front.data[pixel] && parsedTop.data[pixel] > 0.1;
  // A sliver of the old top left behind looks worse than a sliver of its surroundings painted over.
  const fromTop = nearest(
    top,
    (pixel) => top.data[pixel] > 0.35 || parsedTop.data[pixel] > 0.7 || speckOnTop(pixel),
  ).distance;

  const [coarseTop, coarseFront] = [top, front].map((mask) => resize(mask, guide.coarse));
  const [oldTop, frontColour] = [coarseTop, coarseFront].map((mask) =>
    new SureRegion(mask, (share) => share > 0.85).typical(guide.coarse),
  );
  const [behind, before] = [oldTop, frontColour].map((typical) => new Enlarged(typical, colours));
  const likely = new Enlarged(classes, colours, parsedSpan);

  const margin = 1 + HOLE_MARGIN * cell;
  const furthest = margin + 1 + HOLE_FEATHER.skin * cell;
  const masks = createRaster(colours, 3);
  for (let pixel = 0, o = 0; pixel < fromTop.length; pixel++, o += 3) {
    const opacity = (masks.data[o + Matte.front] = front.data[pixel]);
    const distance = fromTop[pixel];
    if (distance >= furthest) continue;
    const skin = distance > margin ? ramp(likely.at(pixel, Label.skin), 0.4, 0.9) : 0;
    const feather = HOLE_FEATHER.other + (HOLE_FEATHER.skin - HOLE_FEATHER.other) * skin;
    masks.data[o + Matte.hole] = 1 - ramp(distance, margin, margin + 1 + feather * cell);
    if (opacity === 0) continue;
    const reach =
      1 + cell * (SPILL_REACH.solid + (SPILL_REACH.hair - SPILL_REACH.solid) * likely.at(pixel, Label.hair));
    masks.data[o + Matte.spill] =
      opacity * (1 - ramp(distance, reach / 2, reach)) * mixedShare(colours, before, behind, pixel);
  }

  const inCells = new Enlarged(classes, guide.coarse, parsedSpan);
  const hidden = nearest(coarseTop, (at) => coarseTop.data[at] + coarseFront.data[at] > 0.2).distance;
  const [skin, lower] = [Label.skin, Label.lower].map((label) =>
    maskOf(guide.coarse, (at) => Number(hidden[at] >= 2 && inCells.at(at, label) > 0.85)),
  );
  const grain = readGrain(guide, (pixel) => masks.data[3 * pixel + Matte.hole] > 0, { skin, lower });
  const hole = resize(pickChannels(masks, [Matte.hole]), guide.coarse);
  const open = maskOf(hole, (at) => Number(hole.data[at] < 0.05 && inCells.at(at, Label.background) > 0.75));
  return { span, masks, oldTop, grain, backdrop: readBackdrop(guide, hole, open) };
}

function aroundPerson(classes: Raster): Rect {
  const person = maskOf(classes, (pixel) => Number(classes.data[pixel * classes.channels + Label.background] < 0.75));
  const { x, y, width, height } = boundingBox(person) ?? whole(classes);
  const margin = SURROUNDINGS;
  return clipped({ x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin }, classes);
}

/** How far a colour lies along the way from `from` to `to`. It fades to 0 where those two are too alike to tell. */
function mixedShare({ channels, data }: Raster, from: Enlarged, to: Enlarged, pixel: number): number {
  let along = 0;
  let length = 0.02;
  for (let c = 0; c < 3; c++) {
    const start = from.at(pixel, c);
    const way = to.at(pixel, c) - start;
    along += (data[pixel * channels + c] - start) * way;
    length += way ** 2;
  }
  return ramp(along / length, 0.08, 1);
}
