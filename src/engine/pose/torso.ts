import { contains, distance, midpoint, whole, type Point, type Size } from '../raster/geometry.ts';
import {
  ELBOWS,
  INDEX_FINGERS,
  LEFT_HIP,
  LEFT_SHOULDER,
  NOSE,
  RIGHT_HIP,
  RIGHT_SHOULDER,
  WRISTS,
  type Landmark,
} from './landmarks.ts';

// Upper quartiles on real photos, as shares of the distance from mid-shoulder to mid-hip.
const SHOULDER_WIDTH = 0.68;
const NOSE_TO_SHOULDERS = 0.43;
// Medians.
const HIP_WIDTH = 0.38;
const UPPER_ARM = 0.55;
const SURE = 0.5;

export const midShoulder = (landmarks: Landmark[]): Point =>
  midpoint(landmarks[LEFT_SHOULDER], landmarks[RIGHT_SHOULDER]);

export const midHip = (landmarks: Landmark[]): Point => midpoint(landmarks[LEFT_HIP], landmarks[RIGHT_HIP]);

export const torsoLength = (landmarks: Landmark[]): number => distance(midShoulder(landmarks), midHip(landmarks));

/** MediaPipe guesses wildly at joints that lie outside the photo. */
export const withUnseenJoints = (landmarks: Landmark[], photo: Size): Landmark[] =>
  withElbows(withHips(landmarks, photo), photo);

const isSeen = (joint: Landmark, photo: Size): boolean => joint.visibility >= SURE && contains(whole(photo), joint);

/** It draws an unseen elbow in towards the photo, which would squeeze the sleeve's print and lift its cuff. */
function withElbows(landmarks: Landmark[], photo: Size): Landmark[] {
  const mended = [...landmarks];
  [LEFT_SHOULDER, RIGHT_SHOULDER].forEach((index, side) => {
    const [shoulder, elbow] = [landmarks[index], landmarks[ELBOWS[side]]];
    const short = (UPPER_ARM * torsoLength(landmarks)) / Math.max(1, distance(shoulder, elbow)) - 1;
    const [dx, dy] = [short * (elbow.x - shoulder.x), short * (elbow.y - shoulder.y)];
    const moved = (joint: Landmark): Landmark => ({ ...joint, x: joint.x + dx, y: joint.y + dy });
    // One that would still lie within the photo is hidden, not out of frame.
    if (short <= 0 || isSeen(elbow, photo) || contains(whole(photo), moved(elbow))) return;
    const arm = isSeen(landmarks[WRISTS[side]], photo) ? [ELBOWS] : [ELBOWS, WRISTS, INDEX_FINGERS];
    for (const pair of arm) mended[pair[side]] = moved(landmarks[pair[side]]);
  });
  return mended;
}

/** Unseen hips are put where the shoulders and face imply. */
function withHips(landmarks: Landmark[], photo: Size): Landmark[] {
  if (isSeen(landmarks[LEFT_HIP], photo) && isSeen(landmarks[RIGHT_HIP], photo)) return landmarks;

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
