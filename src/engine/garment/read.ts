import { TryOnError } from '../errors.ts';
import { fromPlanes, toPlanes } from '../network/layout.ts';
import type { Network } from '../network/runtime.ts';
import { boundingBox, withoutStrays } from '../raster/blobs.ts';
import { framed, offGrid, whole, type Rect } from '../raster/geometry.ts';
import { pickChannels, type Picture, type Raster } from '../raster/raster.ts';
import { resample } from '../raster/resample.ts';

/** What the garment reader made of one square of the picture. */
export interface Reading {
  /** The square, in the picture's pixels. Both masks span it. */
  span: Rect;
  garment: Raster;
  /** The inside back of the collar, with its label. */
  collar: Raster;
  kind: { top: number; other: number; person: number };
}

const CLOSE_UP_SHARE = 0.85;
/** Turning an unusual top away is worse than trying on a doubtful one, which the shopper can judge by eye. */
const SURELY_NO_TOP = 0.7;

/** Reads the whole picture, then a close-up of what it found, so that a small garment in a large frame is read well. */
export async function readGarment(picture: Picture, reader: Network): Promise<Reading> {
  const overview = await read(picture, framed(whole(picture), 1), reader);
  const box = boundingBox(withoutStrays(overview.garment, 0.5));
  const found = box && offGrid(box, overview.span, overview.garment);
  const closeUp = found ? await read(picture, framed(found, 1, CLOSE_UP_SHARE), reader) : overview;

  // A close-up can crop the wearer away, so both views have a say in whether there is one.
  if (overview.kind.person + closeUp.kind.person > 1) throw new TryOnError('garment-on-model');
  if (!found || closeUp.kind.other > SURELY_NO_TOP) throw new TryOnError('not-a-top');
  return closeUp;
}

async function read(picture: Picture, span: Rect, reader: Network): Promise<Reading> {
  const outputs = await reader.run({ picture: toPlanes(resample(picture, span, reader.inputSize('picture')), 3) });
  const masks = fromPlanes(outputs.masks);
  const [top, other, person] = fromPlanes(outputs.kind).data;
  return { span, garment: pickChannels(masks, [0]), collar: pickChannels(masks, [1]), kind: { top, other, person } };
}
