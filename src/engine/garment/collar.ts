import { decide } from '../matting/decide.ts';
import { guideOf } from '../matting/guide.ts';
import { guidedFilter } from '../matting/guided-filter.ts';
import { boundingBox, withoutStrays } from '../raster/blobs.ts';
import { boxBlur } from '../raster/blur.ts';
import { maskOf, ramp, type Raster } from '../raster/raster.ts';
import { resize } from '../raster/resample.ts';
import type { Reading } from './read.ts';

/** Necklines are symmetric, so each side has this much say in the other. It settles doubt, and overrules no certainty. */
const MIRROR_SHARE = 0.4;
/** Of the garment's width: how far below its straps a camisole's highest cloth lies, at the least. */
const LOW_CUT = 0.3;

/** The inside back of the collar, on the reader's grid. */
export function parseCollar(reading: Reading): Raster {
  if (hidesItsBack(reading)) return maskOf(reading.collar, () => 0);
  const share = withoutStrays(collarShare(reading), 0.2);
  const box = boundingBox(withoutStrays(reading.collar, 0.5));
  if (!box) return share;
  const { width, data } = share;
  return maskOf(share, (pixel) => {
    const x = pixel % width;
    const opposite = 2 * box.x + box.width - 1 - x;
    const mirrored = opposite >= 0 && opposite < width ? data[pixel - x + opposite] : 0;
    return data[pixel] + MIRROR_SHARE * Math.max(0, mirrored - data[pixel]);
  });
}

/** That mask, once enlarged to the picture, with its edge moved onto the neckline and made crisp. */
export function refineCollar(colours: Raster, parsed: Raster, cell: number): Raster {
  const guide = guideOf(colours, cell / 2);
  const guided = guidedFilter(guide, resize(parsed, guide.coarse));
  const inside = decide(
    maskOf(colours, (pixel) => (parsed.data[pixel] < 0.02 ? 0 : (guided(pixel) + parsed.data[pixel]) / 2)),
    1.5 * cell,
  ).data;
  const softness = Math.min(0.5, 0.6 / cell);
  return maskOf(colours, (pixel) => ramp(inside[pixel], 0.5 - softness, 0.5 + softness));
}

/**
 * Whether the garment's upper edge plunges as only a front does. A back that showed there would run straight across,
 * so what the reader took for one is lace or a print along the neckline.
 */
function hidesItsBack({ garment, collar }: Reading): boolean {
  // The reader is never sure of a thin strap.
  const box = boundingBox(
    withoutStrays(
      maskOf(garment, (pixel) => ramp(garment.data[pixel], 0, 0.4)),
      0.5,
    ),
  );
  if (!box) return false;
  const column = ({ width, height, data }: Raster, share: number): number[] =>
    Array.from({ length: height }, (_, y) => data[y * width + Math.floor(box.x + share * box.width)]);
  const [left, middle, right] = [0.3, 0.5, 0.7].map((share) => column(garment, share).findIndex((x) => x > 0.5));
  const thickness = column(collar, 0.5).filter((x) => x > 0.5).length;
  return middle - box.y > LOW_CUT * box.width && middle - (left + right) / 2 > 0.25 * thickness;
}

/**
 * How much of the garment hereabouts is inside collar. As a share, it stays high right up to the outline and past it,
 * so no thread of the back neckline is left where the two masks fade out differently.
 */
function collarShare({ garment, collar }: Reading): Raster {
  const [garmentNear, collarNear] = [garment, collar].map((mask) => boxBlur(mask, 2).data);
  return maskOf(garment, (pixel) => {
    const all = garment.data[pixel] + 0.2 * garmentNear[pixel] + 0.002;
    return Math.min(1, (collar.data[pixel] + 0.2 * collarNear[pixel]) / all);
  });
}
