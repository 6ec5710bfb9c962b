import { boxBlur } from '../raster/blur.ts';
import { flood } from '../raster/flood.ts';
import type { Size } from '../raster/geometry.ts';
import { nearest } from '../raster/nearest.ts';
import { maskOf, type Raster } from '../raster/raster.ts';
import { findSlits } from './slits.ts';

/** What a plain backdrop gives away about each pixel. Where it is neither, the backdrop has no say. */
export interface PlainBackdrop {
  /** It has the backdrop's very colour, and joins up with it or lies between two straps. */
  isBackdrop(pixel: number): boolean;
  /** An edge, however faint, shuts it off from the backdrop, and it is no hanger. */
  isCloth(pixel: number): boolean;
  /** Backdrop may show here although cloth lies all round it. */
  mayBeGap(pixel: number): boolean;
}

const LEVEL = 1 / 255;
const SAME_COLOUR = 1.8 * LEVEL;
const SIMILAR_COLOUR = 4 * LEVEL;
const PALE = 30 * LEVEL;
/** The change across two pixels that a soft shadow or a vignette stays under. */
const GENTLE = 2.5 * LEVEL;
/** JPEG rings for about this many pixels round an edge, and stops the flood short of it. */
const RINGING = 7;
/** A radius over which stripes average out. */
const BROAD = 12;
const SURELY_OUTSIDE = 0.03;
const UNLIKELY_CLOTH = 0.04;
const GAP = 0.3;
const SURELY_INSIDE = 0.97;
/** A backdrop is plain if this share of it is within this much of one colour. */
const PLAIN_SHARE = 0.8;
const PLAIN_SPREAD = 8 * LEVEL;
const CAMOUFLAGE_SHARE = 0.12;
/** With more pale cloth than this, a pale line may be one of its stripes. */
const RARELY_PALE = 0.05;
/**
 * Straps are where the garment fills less than this share of a square, whose radius is this share of the picture.
 * A sliver between two of them runs on towards the bodice by at most `reach` of the picture.
 */
const STRAPS = { fill: 0.36, radius: 1 / 10, reach: 1 / 16 };

/**
 * Floods in from the backdrop, as a retoucher's magic wand does, or returns nothing if the backdrop is not plain.
 * This mends the reader's slips on white cloth and on stripes, which lie too far from its edge for snapping to reach.
 */
export function readPlainBackdrop(colours: Raster, garment: Raster): PlainBackdrop | undefined {
  const smooth = boxBlur(colours, 1);
  const outside = (pixel: number): boolean => garment.data[pixel] < SURELY_OUTSIDE;
  const surroundings = sample(garment, (pixel) => outside(pixel) && colours.data[4 * pixel + 3] > 0.99);
  const differences = differenceFrom(medianColour(smooth, surroundings), smooth);
  const difference = differences.data;
  if (shareOf(surroundings, (pixel) => difference[pixel] < PLAIN_SPREAD) < PLAIN_SHARE) return undefined;

  // Cloth that matches the backdrop needs care. A flood would run all over it through one gap in its faint edge, and
  // the reader takes patches of it for backdrop, so only the picture's border may start one.
  const broadDifference = boxBlur(differences, BROAD).data;
  const cloth = sample(garment, (pixel) => garment.data[pixel] > 0.5);
  const camouflaged = shareOf(cloth, (pixel) => broadDifference[pixel] < SIMILAR_COLOUR) > CAMOUFLAGE_SHARE;
  const onBorder = (pixel: number): boolean => pixel < colours.width || (pixel + 1) % colours.width < 2;
  const floodLimit = camouflaged ? 0.5 : SURELY_INSIDE;

  const slope = steepness(smooth).data;
  const passable = (pixel: number): boolean => slope[pixel] < GENTLE && garment.data[pixel] < floodLimit;
  const gentle = flood(colours, camouflaged ? onBorder : outside, passable);
  const same = flood(colours, outside, (pixel) => !camouflaged && difference[pixel] < SAME_COLOUR);
  const flooded = maskOf(colours, (pixel) => gentle[pixel] | same[pixel]);
  const floodedNear = boxBlur(flooded, RINGING).data;

  // A front and a back strap shut in a sliver of backdrop, which no flood reaches and the reader takes for cloth.
  const fill = boxBlur(garment, Math.round(STRAPS.radius * colours.height)).data;
  const shutIn = (pixel: number): boolean => !camouflaged && fill[pixel] < STRAPS.fill && floodedNear[pixel] < 0.02;
  const isSliver = (pixel: number): boolean => shutIn(pixel) && difference[pixel] < SIMILAR_COLOUR;
  const fromSliver = nearest(colours, isSliver).distance;
  const slivers = flood(
    colours,
    isSliver,
    (pixel) => fromSliver[pixel] < STRAPS.reach * colours.height && difference[pixel] < PALE,
  );
  const shows = shareOf(cloth, (pixel) => difference[pixel] < PALE) < RARELY_PALE;
  const isSlit = shows ? findSlits(garment, fill, differences, SIMILAR_COLOUR) : () => false;

  return {
    isBackdrop: (pixel) => same[pixel] === 1 || slivers[pixel] === 1 || isSlit(pixel),
    mayBeGap: (pixel) =>
      garment.data[pixel] < GAP || fill[pixel] < STRAPS.fill || flooded.data[pixel] === 1 || isSlit(pixel),
    isCloth(pixel) {
      if (floodedNear[pixel] > 0.02) return false;
      const pale = difference[pixel] < PALE;
      if (pale && camouflaged) return true;
      // A narrow pale patch is more likely a gap, such as the one between two straps.
      return garment.data[pixel] > UNLIKELY_CLOTH && (!pale || broadDifference[pixel] < PALE);
    },
  };
}

function differenceFrom(colour: number[], picture: Raster): Raster {
  const { channels, data } = picture;
  return maskOf(picture, (pixel) => {
    let largest = 0;
    for (let c = 0; c < 3; c++) largest = Math.max(largest, Math.abs(data[pixel * channels + c] - colour[c]));
    return largest;
  });
}

function steepness(colours: Raster): Raster {
  const { width, channels, data } = colours;
  const stride = width * channels;
  return maskOf(colours, (pixel) => {
    let steepest = 0;
    for (let i = pixel * channels, end = i + 3; i < end; i++) {
      if (i < stride || i + stride >= data.length) continue;
      const across = Math.abs(data[i + channels] - data[i - channels]);
      steepest = Math.max(steepest, across, Math.abs(data[i + stride] - data[i - stride]));
    }
    return steepest;
  });
}

/** Statistics need no more than every so many pixels. A prime, so that the samples do not fall in columns. */
const SAMPLE_STEP = 37;

function sample({ width, height }: Size, among: (pixel: number) => boolean): number[] {
  return Array.from({ length: Math.ceil((width * height) / SAMPLE_STEP) }, (_, n) => n * SAMPLE_STEP).filter(among);
}

const shareOf = (pixels: number[], test: (pixel: number) => boolean): number =>
  pixels.filter(test).length / Math.max(1, pixels.length);

function medianColour({ channels, data }: Raster, pixels: number[]): number[] {
  return [0, 1, 2].map(
    (c) => Float32Array.from(pixels, (pixel) => data[pixel * channels + c]).sort()[pixels.length >> 1],
  );
}
