import { contains, distance, midpoint, whole, type Point, type Size } from '../raster/geometry.ts';
import { LEFT_HIP, LEFT_SHOULDER, NOSE, RIGHT_HIP, RIGHT_SHOULDER, type Landmark } from './landmarks.ts';

// Upper quartiles on real photos, as shares of the distance from mid-shoulder to mid-hip.
const SHOULDER_WIDTH = 0.68;
const NOSE_TO_SHOULDERS = 0.43;
// A median.
const HIP_WIDTH = 0.38;
const SURE = 0.5;

export const midShoulder = (landmarks: Landmark[]): Point =>
  midpoint(landmarks[LEFT_SHOULDER], landmarks[RIGHT_SHOULDER]);

export const midHip = (landmarks: Landmark[]): Point => midpoint(landmarks[LEFT_HIP], landmarks[RIGHT_HIP]);

export const torsoLength = (landmarks: Landmark[]): number => distance(midShoulder(landmarks), midHip(landmarks));

/** MediaPipe guesses wildly at hips that it cannot see. Those are put where the shoulders and face imply. */
export function withHips(landmarks: Landmark[], photo: Size): Landmark[] {
  const seen = (hip: Landmark): boolean => hip.visibility >= SURE && contains(whole(photo), hip);
  if (seen(landmarks[LEFT_HIP]) && seen(landmarks[RIGHT_HIP])) return landmarks;

  const left = landmarks[LEFT_SHOULDER];
  const right = landmarks[RIGHT_SHOULDER];
  const neck = midShoulder(landmarks);
  // A turn shortens the one and a lowered chin the other, so the longer estimate is the better.
  const length = Math.max(distance(left, right) / SHOULDER_WIDTH, distance(landmarks[NOSE], neck) / NOSE_TO_SHOULDERS);
  // A tilted shoulder line is partly a lean and partly a shrug, so the spine follows only half of it.
  const lean = Math.atan2(left.y - right.y, Math.abs(left.x - right.x)) / 2;
  const hip = (index: number, side: number): Landmark => ({
    x: neck.x + length * (side * Math.cos(lean) - Math.sin(lean)),
    y: neck.y + length * (side * Math.sin(lean) + Math.cos(lean)),
    visibility: landmarks[index].visibility,
  });
  return landmarks.with(LEFT_HIP, hip(LEFT_HIP, HIP_WIDTH / 2)).with(RIGHT_HIP, hip(RIGHT_HIP, -HIP_WIDTH / 2));
}
