import { capped, onGrid, whole } from '../raster/geometry.ts';
import { toPicture } from '../raster/raster.ts';
import { resize } from '../raster/resample.ts';
import type { Sitter } from './compose.ts';

const SCREEN_SIZE = 1600;
const previews = new WeakMap<Sitter, Sitter>();

/** The sitter with the photo no larger than a screen needs. It is shrunk once, however many tops are tried. */
export function atScreenSize(sitter: Sitter): Sitter {
  const { photo, window, mattes } = sitter;
  const size = capped(photo, SCREEN_SIZE);
  if (size.width === photo.width && size.height === photo.height) return sitter;
  const preview = previews.get(sitter) ?? {
    photo: toPicture(resize(photo, size)),
    window: onGrid(window, whole(photo), size),
    mattes: { ...mattes, span: onGrid(mattes.span, whole(photo), size) },
  };
  previews.set(sitter, preview);
  return preview;
}
