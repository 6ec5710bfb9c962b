import { Texture } from '../compose/texture.ts';
import { toPlanes } from '../network/layout.ts';
import type { Networks } from '../network/networks.ts';
import type { Features } from '../network/runtime.ts';
import type { Picture, Raster } from '../raster/raster.ts';
import { resample } from '../raster/resample.ts';
import type { Stopwatch } from '../stopwatch.ts';
import { cutOut } from './cut-out.ts';
import { readGarment } from './read.ts';
import { layOnBackdrop } from './transparency.ts';

/** Everything about a garment that is the same whoever wears it. */
export interface Garment {
  texture: Texture;
  features: Features;
}

export async function prepareGarment(picture: Picture, networks: Networks, watch: Stopwatch): Promise<Garment> {
  const backdrop = layOnBackdrop(picture);
  const reading = await readGarment(picture, networks.reader);
  watch.lap('reader');
  const { pixels, frame } = cutOut(picture, reading, backdrop);
  const texture = new Texture(pixels, frame);
  watch.lap('cut-out');
  const cutout = resample(premultiplied(pixels), frame, networks.garment.inputSize('cutout'), 'zero');
  const features = await networks.garment.run({ cutout: toPlanes(cutout) });
  watch.lap('garment pyramid');
  return { texture, features };
}

function premultiplied(pixels: Raster): Raster {
  const data = pixels.data.slice();
  for (let i = 0; i < data.length; i += 4) {
    for (let c = i; c < i + 3; c++) data[c] *= data[i + 3];
  }
  return { ...pixels, data };
}
