import { ARM_JOINTS, type Landmark } from '../pose/landmarks.ts';
import { midHip, midShoulder, torsoLength } from '../pose/torso.ts';
import { contains, framed, midpoint, whole, type Rect, type Size } from '../raster/geometry.ts';

export const WINDOW_ASPECT = 3 / 4;

// In torso lengths.
const HEIGHT = 2.05;
const ABOVE_SHOULDERS = 0.65;
const ARM_MARGIN = 0.2;

/** The part of the photo that the networks see: head to thighs, grown to hold the arms. It may reach past the photo. */
export function placeWindow(landmarks: Landmark[], photo: Size): Rect {
  const length = torsoLength(landmarks);
  const neck = midShoulder(landmarks);
  const centre = midpoint(neck, midHip(landmarks)).x;
  const halfWidth = (HEIGHT * length * WINDOW_ASPECT) / 2;
  const top = neck.y - ABOVE_SHOULDERS * length;
  const xs = [centre - halfWidth, centre + halfWidth];
  const ys = [top, top + HEIGHT * length];

  const margin = ARM_MARGIN * length;
  for (const joint of ARM_JOINTS.map((index) => landmarks[index])) {
    if (!contains(whole(photo), joint)) continue;
    xs.push(joint.x - margin, joint.x + margin);
    ys.push(joint.y - margin, joint.y + margin);
  }
  const x = Math.min(...xs);
  const y = Math.min(...ys);
  return framed({ x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y }, WINDOW_ASPECT);
}
