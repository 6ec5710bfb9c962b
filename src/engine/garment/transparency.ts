import type { Picture } from '../raster/raster.ts';

const NEAR_WHITE = 215;
const MID_GREY = 128;

/**
 * Lays a picture's colours on white, or on grey if they are near white themselves, in place. Its alpha is kept.
 * Returns whether enough of it is transparent for the alpha to be an outline.
 */
export function layOnBackdrop({ data }: Picture): boolean {
  let opacity = 0;
  let darkestChannel = 0;
  for (let i = 0; i < data.length; i += 4) {
    opacity += data[i + 3];
    darkestChannel += data[i + 3] * Math.min(data[i], data[i + 1], data[i + 2]);
  }
  const opaqueShare = opacity / (255 * (data.length / 4));
  if (opaqueShare === 1) return false;

  const backdrop = darkestChannel / opacity > NEAR_WHITE ? MID_GREY : 255;
  for (let i = 0; i < data.length; i += 4) {
    const alpha = data[i + 3] / 255;
    for (let c = i; c < i + 3; c++) data[c] = backdrop + (data[c] - backdrop) * alpha;
  }
  return opaqueShare < 0.98;
}
