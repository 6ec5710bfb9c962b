import sharp, { type Sharp } from 'sharp';
import type { Size } from '../src/engine/raster/geometry.ts';
import type { Picture } from '../src/engine/raster/raster.ts';

/** SVG shapes as a picture, whose every edge and colour is therefore known. */
export function drawing({ width, height }: Size, shapes: string): Sharp {
  return sharp(
    Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}">${shapes}</svg>`),
  );
}

export const backdrop = (colour: string): string => `<rect width="100%" height="100%" fill="${colour}"/>`;

export async function pixelsOf(image: Sharp | string): Promise<Picture> {
  const source = typeof image === 'string' ? sharp(image) : image;
  const { data, info } = await source.ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return { width: info.width, height: info.height, channels: 4, data: new Uint8ClampedArray(data) };
}

export const colourAt = ({ width, data }: Picture, x: number, y: number): number[] => [
  ...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3),
];

/** For each pixel, the largest difference in any channel. */
export function differences(a: Picture, b: Picture): Uint8Array {
  return new Uint8Array(a.width * a.height).map((_, pixel) =>
    Math.max(...[0, 1, 2].map((c) => Math.abs(a.data[4 * pixel + c] - b.data[4 * pixel + c]))),
  );
}

export const shareAbove = (values: Uint8Array, limit: number): number =>
  values.filter((value) => value > limit).length / values.length;
