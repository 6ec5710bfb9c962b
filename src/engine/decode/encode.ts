import { toImageData, type Picture } from '../raster/raster.ts';
import { drawingContext } from './canvas.ts';

export function encodePng(picture: Picture): Promise<Blob> {
  const context = drawingContext(picture);
  context.putImageData(toImageData(picture), 0, 0);
  return context.canvas.convertToBlob({ type: 'image/png' });
}
