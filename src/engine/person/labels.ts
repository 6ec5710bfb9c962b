import { maskOf, sumChannels, type Raster } from '../raster/raster.ts';

/** The parser's channels. */
export const Label = { background: 0, top: 1, skin: 2, face: 3, hand: 4, hair: 5, lower: 6, thing: 7 };

/** The share of some classes, less wherever the parser wavers between them and a rival, whose share counts by `weight`. */
export function surely(classes: Raster, labels: number[], rival: number, weight: number): Raster {
  const share = sumChannels(classes, labels).data;
  return maskOf(classes, (pixel) => share[pixel] * (1 - weight * classes.data[pixel * classes.channels + rival]));
}
