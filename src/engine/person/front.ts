import type { Guide } from '../matting/guide.ts';
import { nudgeToEdges } from '../matting/snap.ts';
import { boxBlur, meanOver } from '../raster/blur.ts';
import { Enlarged } from '../raster/enlarged.ts';
import type { Rect } from '../raster/geometry.ts';
import { maskOf, pickChannels, ramp, type Raster } from '../raster/raster.ts';
import { resample } from '../raster/resample.ts';
import { Label, surely } from './labels.ts';
import { withoutStains, type HairAndTop } from './stains.ts';

/** Where the parser wavers between hair or a strap and the old top, a shred of that top is the worse thing to keep. */
const TOP_WEIGHT = 1;
/** The distance in RGB at which a head covering's colour starts to tell it from the top. */
const ALIKE = { from: 0.2, to: 0.3 };
/** In the parser's pixels. */
const NEARBY = 8;
/** The share of the pixels nearby on which the parser wavers between the two. */
const DOUBT = { from: 0.04, to: 0.08 };

/**
 * What stays in front of any top, refined against the photo. Where nothing in the photo marks the edge, the parser's stands:
 * colour would only fray a cuff at the wrist, or a head scarf on a top of its own cloth.
 */
export function refinedFront(guide: Guide, classes: Raster, span: Rect): Raster {
  const front = surely(classes, [Label.face, Label.hand, Label.hair, Label.thing], Label.top, TOP_WEIGHT);
  const parsed = resample(front, span, guide.colours);
  const nudged = nudgeToEdges(guide, parsed);
  const [hand, skin] = [Label.hand, Label.skin].map((label) => boxBlur(pickChannels(classes, [label]), 3).data);
  const wrists = maskOf(classes, (pixel) => ramp(Math.min(hand[pixel], skin[pixel]), 0.01, 0.06));
  const atWrist = new Enlarged(wrists, parsed, span);
  nudged.data.forEach((share, pixel) => {
    if (Math.abs(share - parsed.data[pixel]) > 0.05)
      nudged.data[pixel] += atWrist.at(pixel) * (parsed.data[pixel] - share);
  });
  const [hair, top] = [Label.hair, Label.top].map((label) =>
    resample(pickChannels(classes, [label]), span, guide.coarse),
  );
  const hairAndTop = { hair, top, pixel: guide.coarse.height / span.height };
  const same = sameCloth(guide, hairAndTop);
  if (same) {
    const alike = new Enlarged(same, parsed);
    const smooth = new Enlarged(boxBlur(boxBlur(front, 4), 4), parsed, span);
    nudged.data.forEach((share, pixel) => (nudged.data[pixel] += alike.at(pixel) * (smooth.at(pixel) - share)));
  }
  return withoutStains(nudged, guide, hairAndTop);
}

/** From 0 to 1 in the guide's cells: the parser wavers between hair and top, and they have one colour. Mostly it does not. */
function sameCloth({ coarse }: Guide, parsed: HairAndTop): Raster | undefined {
  const radius = Math.round(NEARBY * parsed.pixel);
  const doubt = boxBlur(
    maskOf(coarse, (cell) => Math.min(parsed.hair.data[cell], parsed.top.data[cell])),
    radius,
  ).data;
  if (doubt.every((share) => share <= DOUBT.from)) return undefined;
  const [hair, top] = [parsed.hair, parsed.top].map((mask) => meanOver(mask, coarse, radius).data);
  return maskOf(coarse, (cell) => {
    const i = cell * coarse.channels;
    const apart = Math.hypot(hair[i] - top[i], hair[i + 1] - top[i + 1], hair[i + 2] - top[i + 2]);
    // Dark hair on a dark top looks alike too, but has strands to keep.
    const isLit = ramp(hair[i] + hair[i + 1] + hair[i + 2], 0.45, 0.6);
    return isLit * (1 - ramp(apart, ALIKE.from, ALIKE.to)) * ramp(doubt[cell], DOUBT.from, DOUBT.to);
  });
}
