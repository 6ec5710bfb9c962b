import { ramp, type Picture, type Raster } from '../raster/raster.ts';

const NEAR_WHITE = 215;
const MID_GREY = 128;

/**
 * Lays a picture's colours on white, or on grey if they are near white themselves, in place. Its alpha is kept.
 * Returns the backdrop's level, from 0 to 1, if enough is transparent for the alpha to be an outline.
 */
export function layOnBackdrop({ data }: Picture): number | undefined {
  let opacity = 0;
  let darkestChannel = 0;
  for (let i = 0; i < data.length; i += 4) {
    opacity += data[i + 3];
    darkestChannel += data[i + 3] * Math.min(data[i], data[i + 1], data[i + 2]);
  }
  const opaqueShare = opacity / (255 * (data.length / 4));
  if (opaqueShare === 1) return undefined;

  const backdrop = darkestChannel / opacity > NEAR_WHITE ? MID_GREY : 255;
  for (let i = 0; i < data.length; i += 4) {
    const alpha = data[i + 3] / 255;
    for (let c = i; c < i + 3; c++) data[c] = backdrop + (data[c] - backdrop) * alpha;
  }
  return opaqueShare < 0.98 ? backdrop / 255 : undefined;
}

/** Takes that backdrop out of the half-transparent pixels again, in place. */
export function liftOffBackdrop({ data }: Raster, backdrop: number): void {
  for (let i = 0; i < data.length; i += 4) {
    if (data[i + 3] === 0) continue;
    for (let c = i; c < i + 3; c++) data[c] = ramp(backdrop + (data[c] - backdrop) / data[i + 3], 0, 1);
  }
}
