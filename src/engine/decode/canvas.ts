import type { Size } from '../raster/geometry.ts';

/** A canvas kept on the CPU, where pixels come back exactly as they went in. */
export function drawingContext({ width, height }: Size): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error(`the browser has no room for a ${width}×${height} canvas`);
  return context;
}
