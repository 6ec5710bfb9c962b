export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

/** In pixels, with pixel centres at +0.5. It may be fractional, and may reach past its picture. */
export interface Rect extends Point, Size {}

export const midpoint = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export function distanceToSegment(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy + 1e-9);
  const share = Math.min(1, Math.max(0, along));
  return distance(point, { x: from.x + share * dx, y: from.y + share * dy });
}

export const whole = ({ width, height }: Size): Rect => ({ x: 0, y: 0, width, height });

export const contains = (rect: Rect, { x, y }: Point): boolean =>
  x >= rect.x && x <= rect.x + rect.width && y >= rect.y && y <= rect.y + rect.height;

/** The size in whole pixels after dividing by `factor`. It never grows. */
export function shrunk({ width, height }: Size, factor: number): Size {
  const shrink = (length: number): number => Math.max(1, Math.round(length / Math.max(1, factor)));
  return { width: shrink(width), height: shrink(height) };
}

/** A size of the same shape whose longer side is at most `limit`. */
export const capped = (size: Size, limit: number): Size => shrunk(size, Math.max(size.width, size.height) / limit);

/** The rectangle of the given width-to-height ratio, centred on `box`, whose width or height `box` fills by `share`. */
export function framed(box: Rect, aspect: number, share = 1): Rect {
  const height = Math.max(box.height, box.width / aspect) / share;
  const width = height * aspect;
  return { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
}

/** `rect`, shrunk if it must be and then slid until it lies inside the picture. Its shape is kept. */
export function keptInside(rect: Rect, picture: Size): Rect {
  const scale = Math.min(1, picture.width / rect.width, picture.height / rect.height);
  const [width, height] = [rect.width * scale, rect.height * scale];
  const x = Math.max(0, Math.min(picture.width - width, rect.x + (rect.width - width) / 2));
  return { x, y: Math.max(0, Math.min(picture.height - height, rect.y)), width, height };
}

/** The whole pixels of a picture that `rect` touches. */
export function clipped(rect: Rect, picture: Size): Rect {
  const x = Math.max(0, Math.floor(rect.x));
  const y = Math.max(0, Math.floor(rect.y));
  const right = Math.min(picture.width, Math.ceil(rect.x + rect.width));
  const bottom = Math.min(picture.height, Math.ceil(rect.y + rect.height));
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

/** `rect` in the pixels of a grid that spans `span`. Both rectangles are in the same units. */
export function onGrid(rect: Rect, span: Rect, grid: Size): Rect {
  const across = grid.width / span.width;
  const down = grid.height / span.height;
  return {
    x: (rect.x - span.x) * across,
    y: (rect.y - span.y) * down,
    width: rect.width * across,
    height: rect.height * down,
  };
}

/** The inverse of `onGrid`. */
export function offGrid(rect: Rect, span: Rect, grid: Size): Rect {
  const across = span.width / grid.width;
  const down = span.height / grid.height;
  return {
    x: span.x + rect.x * across,
    y: span.y + rect.y * down,
    width: rect.width * across,
    height: rect.height * down,
  };
}

/** Where a pixel's centre falls among those of `count` others that span `extent` from `origin`, held inside them. */
export function position(pixel: number, origin: number, extent: number, count: number): number {
  return Math.min(count - 1, Math.max(0, ((pixel + 0.5 - origin) / extent) * count - 0.5));
}
