import { imageSize } from 'image-size';
import { TryOnError } from '../errors.ts';
import type { Size } from '../raster/geometry.ts';
import type { Picture } from '../raster/raster.ts';
import { drawingContext } from './canvas.ts';

const MAX_BYTES = 50e6;
const MAX_PIXELS = 100e6;

/** The upright sRGB pixels of a picture file, laid on `backdrop` if one is given. Limits are checked before decoding. */
export async function decode(file: Blob, backdrop?: string): Promise<Picture> {
  if (file.size === 0) throw new TryOnError('empty-file');
  if (file.size > MAX_BYTES) throw new TryOnError('file-too-large');
  const declared = await readSize(file).catch(unreadable);
  if (declared.width * declared.height > MAX_PIXELS) throw new TryOnError('too-many-pixels');

  const bitmap = await createImageBitmap(file, { imageOrientation: 'from-image' }).catch(unreadable);
  const { width, height } = bitmap;
  const context = drawingContext(bitmap);
  if (backdrop) {
    context.fillStyle = backdrop;
    context.fillRect(0, 0, width, height);
  }
  context.drawImage(bitmap, 0, 0);
  bitmap.close();
  return { width, height, channels: 4, data: context.getImageData(0, 0, width, height).data };
}

async function readSize(file: Blob): Promise<Size> {
  return imageSize(new Uint8Array(await file.arrayBuffer()));
}

function unreadable(cause: unknown): never {
  throw new TryOnError('not-a-picture', { cause });
}
