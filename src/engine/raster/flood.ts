import type { Size } from './geometry.ts';

/** Labels the groups of side-by-side pixels that pass a test, counting from 1. Other pixels get 0. */
export function labelGroups({ width, height }: Size, passes: (pixel: number) => boolean): Int32Array {
  const labels = new Int32Array(width * height);
  const stack = new Int32Array(labels.length);
  const UNLABELLED = -1;
  for (let pixel = 0; pixel < labels.length; pixel++) if (passes(pixel)) labels[pixel] = UNLABELLED;

  let label = 0;
  let depth = 0;
  const visit = (pixel: number): void => {
    if (labels[pixel] !== UNLABELLED) return;
    labels[pixel] = label;
    stack[depth++] = pixel;
  };
  for (let first = 0; first < labels.length; first++) {
    if (labels[first] !== UNLABELLED) continue;
    label++;
    visit(first);
    while (depth > 0) {
      const pixel = stack[--depth];
      const x = pixel % width;
      if (x > 0) visit(pixel - 1);
      if (x < width - 1) visit(pixel + 1);
      if (pixel >= width) visit(pixel - width);
      if (pixel + width < labels.length) visit(pixel + width);
    }
  }
  return labels;
}

/** 1 for each pixel that passes the test and is joined to a source by others that pass. */
export function flood(
  size: Size,
  isSource: (pixel: number) => boolean,
  passes: (pixel: number) => boolean,
): Uint8Array {
  const labels = labelGroups(size, passes);
  const wet = new Uint8Array(labels.length + 1);
  for (let pixel = 0; pixel < labels.length; pixel++) {
    if (labels[pixel] > 0 && !wet[labels[pixel]] && isSource(pixel)) wet[labels[pixel]] = 1;
  }
  const reached = new Uint8Array(labels.length);
  for (let pixel = 0; pixel < labels.length; pixel++) reached[pixel] = wet[labels[pixel]];
  return reached;
}
