import { nearest } from '../raster/nearest.ts';
import { Palette } from '../raster/palette.ts';
import { ramp, type Raster } from '../raster/raster.ts';
import { Label } from './labels.ts';

/** In the parser's pixels: how far from a garment a shred of it may lie. */
const REACH = 9;
/** For each class that may hold a shred of a garment, the least odds that it is one, however sure the parser is. */
const CLAIMS = [
  {
    owner: Label.top,
    leastOdds: [
      [Label.hair, 0.06],
      [Label.skin, 0.01],
      [Label.lower, 0.06],
      [Label.background, 0.002],
    ],
  },
  { owner: Label.lower, leastOdds: [[Label.top, 0.02]] },
];
/** The most that colour may multiply those odds by. */
const MOST_SAY = 100;

/**
 * The parser's classes, with shreds of the old top given back to it. The parser goes by shape, and often takes the bit of
 * collar under a lock of hair for more hair. Such a shred has a colour that the top has and the rest of the hair has not.
 * The lower garment gets its own back from the top in the same way.
 */
export function withShredsReclaimed(classes: Raster, view: Raster, inside: Float32Array): Raster {
  const { channels } = classes;
  const data = classes.data.slice();
  const palette = new Palette(view);
  const isSure = (pixel: number, label: number): boolean =>
    classes.data[pixel * channels + label] > 0.85 && inside[pixel] > 0.99;

  for (const { owner, leastOdds } of CLAIMS) {
    const { distance } = nearest(classes, (pixel) => classes.data[pixel * channels + owner] > 0.5);
    const owners = palette.histogram((pixel) => isSure(pixel, owner));
    for (const [label, least] of leastOdds) {
      const others = palette.histogram((pixel) => distance[pixel] > REACH && isSure(pixel, label));
      const odds = palette.odds(owners, others);
      distance.forEach((away, pixel) => {
        if (away >= REACH) return;
        const ratio = odds(pixel);
        if (ratio <= 1) return;
        const say = Math.min(MOST_SAY, ratio) ** (1 - ramp(away, 0.7 * REACH, REACH));
        const [own, other] = [pixel * channels + owner, pixel * channels + label];
        const both = data[own] + data[other];
        data[other] *= both / (say * data[own] + (1 + (say - 1) * least) * data[other] + 1e-9);
        data[own] = both - data[other];
      });
    }
  }
  return { ...classes, data };
}
