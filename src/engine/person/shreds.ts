import { nearest } from '../raster/nearest.ts';
import { ramp, type Raster } from '../raster/raster.ts';
import { Label } from './labels.ts';

const LEVELS = 12;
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
/** With fewer pixels than this to learn from, a class's colours are not known. */
const FEWEST = 150;
/** A colour must be this many times commoner in the garment before it counts. */
const MARGIN = 6;

/**
 * The parser's classes, with shreds of the old top given back to it. The parser goes by shape, and often takes the bit of
 * collar under a lock of hair for more hair. Such a shred has a colour that the top has and the rest of the hair has not.
 * The lower garment gets its own back from the top in the same way.
 */
export function withShredsReclaimed(classes: Raster, view: Raster, inside: Float32Array): Raster {
  const { channels } = classes;
  const data = classes.data.slice();
  const bins = Uint16Array.from(inside, (_, pixel) => binOf(view, pixel));
  const isSure = (pixel: number, label: number): boolean =>
    classes.data[pixel * channels + label] > 0.85 && inside[pixel] > 0.99;

  for (const { owner, leastOdds } of CLAIMS) {
    const { distance } = nearest(classes, (pixel) => classes.data[pixel * channels + owner] > 0.5);
    const ofOwner = histogram(bins, (pixel) => isSure(pixel, owner));
    for (const [label, least] of leastOdds) {
      const ofOther = histogram(bins, (pixel) => distance[pixel] > REACH && isSure(pixel, label));
      if (!ofOwner || !ofOther) continue;
      distance.forEach((away, pixel) => {
        if (away >= REACH) return;
        const ratio = ofOwner[bins[pixel]] / (MARGIN * ofOther[bins[pixel]] + 0.15 / LEVELS ** 3);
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

/** Steps are finer among dark colours, where navy cloth and brown hair must be told apart. */
function binOf({ data }: Raster, pixel: number): number {
  const level = (c: number): number => Math.floor(Math.sqrt(data[3 * pixel + c]) * (LEVELS - 0.01));
  return (level(0) * LEVELS + level(1)) * LEVELS + level(2);
}

/** The share of the chosen pixels in each bin. */
function histogram(bins: Uint16Array, isChosen: (pixel: number) => boolean): Float32Array | undefined {
  const counts = new Float32Array(LEVELS ** 3);
  let total = 0;
  bins.forEach((bin, pixel) => {
    if (!isChosen(pixel)) return;
    counts[bin]++;
    total++;
  });
  return total < FEWEST ? undefined : counts.map((count) => count / total);
}
