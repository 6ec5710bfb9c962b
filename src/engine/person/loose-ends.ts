import { flood } from '../raster/flood.ts';
import { nearest } from '../raster/nearest.ts';
import type { Raster } from '../raster/raster.ts';
import { Label } from './labels.ts';

/** In the parser's pixels: a rucksack's strap is nowhere deeper than this, and a bag is. */
const STRAP_DEPTH = 8.5;
/** In the parser's pixels: a hand this near to a thing may be holding it. */
const GRIP = 3;
const FAINTEST = 0.1;

/**
 * The parser's classes, without the thin things that lie on the old top and lead to no hand or bag: a zip, a drawstring, a
 * rucksack's strap. The parser finds only parts of those, and they would float on the new top.
 */
export function withoutLooseEnds(classes: Raster): Raster {
  const { channels } = classes;
  const share = (pixel: number, label: number): number => classes.data[pixel * channels + label];
  if (!classes.data.some((value, i) => i % channels === Label.thing && value > FAINTEST)) return classes;
  const depth = nearest(classes, (pixel) => share(pixel, Label.thing) < 0.5).distance;
  const [fromHand, fromTop] = [Label.hand, Label.top].map(
    (label) => nearest(classes, (pixel) => share(pixel, label) > 0.5).distance,
  );
  const kept = flood(
    classes,
    (pixel) => depth[pixel] > STRAP_DEPTH || fromHand[pixel] <= GRIP || fromTop[pixel] > 2 * STRAP_DEPTH,
    (pixel) => share(pixel, Label.thing) > FAINTEST,
  );
  const data = classes.data.slice();
  kept.forEach((stays, pixel) => {
    if (stays || share(pixel, Label.thing) <= FAINTEST) return;
    data[pixel * channels + Label.top] += share(pixel, Label.thing);
    data[pixel * channels + Label.thing] = 0;
  });
  return { ...classes, data };
}
