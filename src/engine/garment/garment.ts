import { Texture } from '../compose/texture.ts';
import { toPlanes } from '../network/layout.ts';
import type { Features, Network } from '../network/runtime.ts';
import { capped, clipped } from '../raster/geometry.ts';
import { createRaster, premultiplied, toPicture, type Picture, type Raster } from '../raster/raster.ts';
import { resample } from '../raster/resample.ts';
import type { Stopwatch } from '../stopwatch.ts';
import { cutOut } from './cut-out.ts';
import { frameOf } from './frame.ts';
import { readGarment } from './read.ts';
import { withClothCarriedOn } from './surround.ts';
import { layOnBackdrop } from './transparency.ts';

/** Everything about a garment that is the same whoever wears it. */
export interface PreparedGarment {
  texture: Texture;
  features: Features;
}

export const CUT_OUT_SIZE = 1536;

/** The top in a product picture, as a transparent picture. Stored or not, this is all that a try-on knows of it. */
export async function extractGarment(picture: Picture, reader: Network, watch: Stopwatch): Promise<Picture> {
  const backdrop = layOnBackdrop(picture);
  const reading = await readGarment(picture, reader);
  watch.lap('reader');
  const { pixels, frame } = cutOut(picture, reading, backdrop);
  const crop = clipped(frame, pixels);
  const cutout = toPicture(resample(pixels, crop, capped(crop, CUT_OUT_SIZE)));
  watch.lap('cut-out');
  return cutout;
}

export async function prepareGarment(cutout: Picture, pyramid: Network, watch: Stopwatch): Promise<PreparedGarment> {
  const alpha = alphaOf(cutout);
  const frame = frameOf(alpha);
  const texture = new Texture(withClothCarriedOn(cutout, alpha), frame);
  watch.lap('texture');
  const features = await pyramid.run({
    cutout: toPlanes(resample(premultiplied(cutout), frame, pyramid.inputSize('cutout'), 'zero')),
  });
  watch.lap('garment pyramid');
  return { texture, features };
}

function alphaOf(picture: Picture): Raster {
  const alpha = createRaster(picture, 1);
  for (let pixel = 0; pixel < alpha.data.length; pixel++) alpha.data[pixel] = picture.data[4 * pixel + 3] / 255;
  return alpha;
}
