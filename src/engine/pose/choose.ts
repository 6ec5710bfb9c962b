import { TryOnError } from '../errors.ts';
import { contains, type Size } from '../raster/geometry.ts';
import type { Detection } from './detector.ts';
import { LEFT_SHOULDER, RIGHT_SHOULDER, type Landmark } from './landmarks.ts';
import { midShoulder, torsoLength, withUnseenJoints } from './torso.ts';

// How far a shoulder may pass the frame, in torso lengths. In a head-to-chest portrait both usually do, a little.
const PAST_SIDE = 0.2;
const PAST_BOTTOM = 0.12;
/** In torso lengths. Where the shoulders are closer than this, no chest shows, and a print would land on the back. */
const SIDE_ON = 0.04;

/** The most prominent person, hips filled in. Throws if there is none, or if that one cannot be dressed. */
export function choosePerson(people: Detection[], photo: Size): Detection {
  const person = people
    .map((found) => ({ ...found, landmarks: withUnseenJoints(found.landmarks, photo) }))
    .sort((a, b) => prominence(b.landmarks, photo) - prominence(a.landmarks, photo))
    .at(0);
  if (!person) throw new TryOnError('no-person');

  const length = torsoLength(person.landmarks);
  const left = person.landmarks[LEFT_SHOULDER];
  const right = person.landmarks[RIGHT_SHOULDER];
  const allowed = {
    x: -PAST_SIDE * length,
    y: 0,
    width: photo.width + 2 * PAST_SIDE * length,
    height: photo.height + PAST_BOTTOM * length,
  };
  if (!contains(allowed, left) || !contains(allowed, right)) throw new TryOnError('shoulders-out-of-frame');
  if (left.x - right.x < SIDE_ON * length) throw new TryOnError('back-turned');
  return person;
}

/** Size counts most; of two people of a size, the one nearer the middle wins. */
function prominence(landmarks: Landmark[], photo: Size): number {
  const offCentre = Math.abs(midShoulder(landmarks).x / photo.width - 0.5);
  return torsoLength(landmarks) * (1 - offCentre);
}
