import type { Guide } from '../matting/guide.ts';
import { boxBlur } from '../raster/blur.ts';
import { Enlarged } from '../raster/enlarged.ts';
import { nearest } from '../raster/nearest.ts';
import { Palette } from '../raster/palette.ts';
import { logit, maskOf, sigmoid, type Raster } from '../raster/raster.ts';
import { resize } from '../raster/resample.ts';

/** The most that colour may shift the reader's log-odds. */
const MOST_SAY = 4;
/** In cells: how far from the reader's edge a colour surely belongs to its side. */
const CLEAR = 3;

/**
 * The reader's mask, weighed against the colours of the whole garment and the whole backdrop. The reader goes by shape, and
 * takes the strip of bed between a sleeve and the body for more cloth.
 */
export function weighedByColour({ coarse }: Guide, garment: Raster): Raster {
  const { data } = resize(garment, coarse);
  const [fromBackdrop, fromCloth] = [(cell: number) => data[cell] < 0.95, (cell: number) => data[cell] > 0.05].map(
    (isSeed) => nearest(coarse, isSeed).distance,
  );
  const palette = new Palette(coarse);
  const [cloth, backdrop] = [fromBackdrop, fromCloth].map((away) => palette.histogram((cell) => away[cell] > CLEAR));
  const [forCloth, forBackdrop] = [palette.odds(cloth, backdrop), palette.odds(backdrop, cloth)];
  const say = (odds: number): number => Math.min(MOST_SAY, 1.5 * Math.log(Math.max(1, odds)));
  const says = boxBlur(
    maskOf(coarse, (cell) => say(forCloth(cell)) - say(forBackdrop(cell))),
    1,
  ).data;
  // A hanger or a shadow may have the cloth's colour, so that counts for less.
  const shift = new Enlarged(
    maskOf(coarse, (cell) => Math.min(says[cell], 0.5 * says[cell])),
    garment,
  );
  return maskOf(garment, (pixel) => {
    const share = garment.data[pixel];
    return share < 0.02 || share > 0.995 ? share : sigmoid(logit(share) + shift.at(pixel));
  });
}
