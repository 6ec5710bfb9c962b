import { decide } from '../matting/decide.ts';
import { guideOf } from '../matting/guide.ts';
import { nudgeToEdges, snapToEdges } from '../matting/snap.ts';
import { withoutStrays } from '../raster/blobs.ts';
import { flood } from '../raster/flood.ts';
import { capped, clipped, onGrid, type Rect } from '../raster/geometry.ts';
import { maskOf, mean, pickChannels, type Picture, type Raster } from '../raster/raster.ts';
import { resample } from '../raster/resample.ts';
import { weighedByColour } from './busy-backdrop.ts';
import { parseCollar, refineCollar } from './collar.ts';
import { frameOf } from './frame.ts';
import { fitNeckOpening } from './neckline.ts';
import { readPlainBackdrop, type PlainBackdrop } from './plain-backdrop.ts';
import type { Reading } from './read.ts';
import { bleedColours } from './rim.ts';
import { liftOffBackdrop } from './transparency.ts';

export interface CutOut {
  /** RGBA with straight alpha. The colours carry on past the outline, so filtering never pulls in a backdrop. */
  pixels: Raster;
  /** What the try-on network sees, and what its flows span, in those pixels. */
  frame: Rect;
}

const WORKING_SIZE = 1536;
/** In cells: how far inside the outline the backdrop may tint the cloth, or pass for it. */
const RIM = { clean: 0.25, busy: 1.4 };
const PLAIN_TRUST = 5;
/** Below this agreement with the reader, a picture's alpha outlines something else, such as a padded photo. */
const OUTLINE_AGREEMENT = 0.6;

/** The garment's front, without its backdrop or the inside of its collar. `backdrop` is from `layOnBackdrop`. */
export function cutOut(picture: Picture, reading: Reading, backdrop: number | undefined): CutOut {
  const span = clipped(reading.span, picture);
  const colours = resample(picture, span, capped(span, WORKING_SIZE));
  const cell = (reading.span.height / reading.garment.height) * (colours.height / span.height);
  const enlarged = (mask: Raster): Raster => resample(mask, onGrid(span, reading.span, mask), colours);

  const garment = enlarged(reading.garment);
  const own = backdrop === undefined ? undefined : ownOutline(colours, garment);
  const plain = own ? undefined : readPlainBackdrop(colours, garment);
  const outline = own ?? foundOutline(colours, garment, cell, plain);
  const parsed = enlarged(parseCollar(reading));
  const collar = (fitNeckOpening(colours, outline, parsed, cell) ?? refineCollar(colours, parsed, cell)).data;
  const front = maskOf(colours, (pixel) => outline.data[pixel] * (1 - collar[pixel]));
  const alpha = withoutStrays(front, 0.05);
  const frame = frameOf(alpha);

  if (backdrop !== undefined) liftOffBackdrop(colours, backdrop);
  const pixels = bleedColours(colours, alpha, 1.5 + cell * (own || plain ? RIM.clean : RIM.busy));
  for (let pixel = 0; pixel < alpha.data.length; pixel++) pixels.data[4 * pixel + 3] = alpha.data[pixel];
  return { pixels, frame };
}

function ownOutline(colours: Raster, garment: Raster): Raster | undefined {
  const alpha = pickChannels(colours, [3]);
  const shared = maskOf(alpha, (pixel) => alpha.data[pixel] * garment.data[pixel]);
  return mean(shared) > OUTLINE_AGREEMENT * mean(alpha) ? alpha : undefined;
}

function foundOutline(colours: Raster, garment: Raster, cell: number, plain?: PlainBackdrop): Raster {
  const guide = guideOf(colours, cell);
  if (!plain) return decide(nudgeToEdges(guide, weighedByColour(guide, garment)), cell);
  const snapped = snapToEdges(guide, garment, PLAIN_TRUST).data;
  const mended = maskOf(colours, (pixel) => {
    if (plain.isBackdrop(pixel)) return 0;
    return plain.isCloth(pixel) ? 1 : snapped[pixel];
  });
  // Beside a strong colour, stretches of a white stripe near the edge pass for backdrop.
  const open = flood(
    colours,
    (pixel) => plain.mayBeGap(pixel),
    (pixel) => mended.data[pixel] < 0.55,
  );
  return decide(
    maskOf(colours, (pixel) => (open[pixel] ? mended.data[pixel] : 1)),
    cell / 2,
  );
}
