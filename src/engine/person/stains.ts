import type { Guide } from '../matting/guide.ts';
import { Enlarged } from '../raster/enlarged.ts';
import { nearest } from '../raster/nearest.ts';
import { maskOf, ramp, type Raster } from '../raster/raster.ts';

/** What the parser found of each, in the guide's cells. */
export interface HairAndTop {
  hair: Raster;
  top: Raster;
  /** The size of the parser's pixels, in cells. */
  pixel: number;
}

/** In the parser's pixels: how far from the old top a stain may lie. */
const REACH = 9;
/** In standard deviations of the hair's hue. */
const ODD = { from: 3, to: 5 };
const LEAST_SPREAD = 0.014;
const FEWEST_CELLS = 150;

/**
 * The front, less what the parser took for hair, beside the old top, in a hue that the rest of the hair has not. Mostly that is a
 * collar's trim, which is too small and in too much shade to count among the top's colours.
 */
export function withoutStains(front: Raster, { colours, coarse }: Guide, parsed: HairAndTop): Raster {
  const [hair, top, reach] = [parsed.hair.data, parsed.top.data, REACH * parsed.pixel];
  const { distance } = nearest(coarse, (cell) => top[cell] > 0.5);
  const typical = [...distance.keys()].filter((cell) => hair[cell] > 0.85 && distance[cell] > reach);
  if (typical.length < FEWEST_CELLS) return front;

  const [greenness, warmth] = HUES.map((hue) => {
    const values = typical.map((cell) => hue(coarse, cell));
    const middle = average(values);
    const spread = Math.sqrt(average(values.map((value) => (value - middle) ** 2)) + LEAST_SPREAD ** 2);
    return (pixel: number): number => (hue(colours, pixel) - middle) / spread;
  });
  const inDoubt = new Enlarged(
    maskOf(coarse, (cell) => ramp(hair[cell], 0.1, 0.3) * (1 - ramp(distance[cell], 0.7 * reach, reach))),
    colours,
  );
  const data = front.data.map((share, pixel) => {
    const doubt = share > 0.1 ? inDoubt.at(pixel) : 0;
    return doubt > 0
      ? share * (1 - doubt * ramp(Math.hypot(greenness(pixel), warmth(pixel)), ODD.from, ODD.to))
      : share;
  });
  return { ...front, data };
}

/** Two opposite pairs of colours. Dark pixels, whose hue is mostly noise, count as grey. */
const HUES = [
  [-1, 2, -1],
  [0.67, 0, -0.67],
].map(([red, green, blue]) => ({ channels, data }: Raster, pixel: number): number => {
  const i = pixel * channels;
  return (red * data[i] + green * data[i + 1] + blue * data[i + 2]) / (0.4 + data[i] + data[i + 1] + data[i + 2]);
});

const average = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
