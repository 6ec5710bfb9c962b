import type { Point } from '../raster/geometry.ts';

/** One of MediaPipe's 33 body points, in the upright photo's pixels. */
export interface Landmark extends Point {
  visibility: number;
}

// Left and right are the person's own.
export const NOSE = 0;
export const LEFT_SHOULDER = 11;
export const RIGHT_SHOULDER = 12;
export const ELBOWS = [13, 14];
export const WRISTS = [15, 16];
export const INDEX_FINGERS = [19, 20];
export const ARM_JOINTS = [LEFT_SHOULDER, RIGHT_SHOULDER, ...ELBOWS, ...WRISTS];
export const LEFT_HIP = 23;
export const RIGHT_HIP = 24;
