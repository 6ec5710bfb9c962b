import { boundingBox } from '../raster/blobs.ts';
import { labelGroups } from '../raster/flood.ts';
import type { Raster } from '../raster/raster.ts';

/** Of the garment's width. Plackets, zips and most prints lie nearer its middle. */
const ASIDE = 0.2;
/** Of the surroundings: how much a sleeve and the body beside it fill. A stripe down the outer edge has less. */
const HEMMED_IN = 0.6;
/** Of the garment's height, and of the slit's own mean width. */
const LEAST_LENGTH = { garment: 0.04, width: 3 };
/** Towards its tip a slit blurs with the cloth, and differs from the backdrop by up to this. */
const BLURRED = 0.3;
const LEAST_CLEAR_SHARE = 0.25;

/**
 * The slits of plain backdrop between a sleeve and the body, which the reader closes.
 *
 * @param fill How much of each pixel's surroundings is garment.
 * @param difference From the backdrop's colour. Below `clear`, there is none to speak of.
 */
export function findSlits(
  garment: Raster,
  fill: Float32Array,
  { width, data: difference }: Raster,
  clear: number,
): (pixel: number) => boolean {
  const box = boundingBox(garment);
  if (!box) return () => false;
  const aside = (pixel: number): boolean => Math.abs((pixel % width) - box.x - box.width / 2) > ASIDE * box.width;
  const labels = labelGroups(
    garment,
    (pixel) => fill[pixel] > HEMMED_IN && difference[pixel] < BLURRED && aside(pixel),
  );

  const groups: { first: number; last: number; area: number; clear: number }[] = [];
  labels.forEach((label, pixel) => {
    if (label === 0) return;
    const group = (groups[label] ??= { first: pixel, last: pixel, area: 0, clear: 0 });
    group.last = pixel;
    group.area++;
    if (difference[pixel] < clear) group.clear++;
  });
  const slits = groups.map((group) => {
    const length = (group.last - group.first) / width;
    const least = Math.max(LEAST_LENGTH.garment * box.height, (LEAST_LENGTH.width * group.area) / length);
    return length > least && group.clear > LEAST_CLEAR_SHARE * group.area;
  });
  return (pixel) => labels[pixel] > 0 && slits[labels[pixel]];
}
