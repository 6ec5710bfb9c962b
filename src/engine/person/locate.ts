import { choosePerson } from '../pose/choose.ts';
import type { Detection, DetectPeople } from '../pose/detector.ts';
import type { Rect } from '../raster/geometry.ts';
import type { Picture } from '../raster/raster.ts';
import { placeWindow } from '../window/window.ts';

export interface Located extends Detection {
  photo: Picture;
  window: Rect;
}

/** Finds whom to dress. Training photos go through this too, so the networks learn from what the app will give them. */
export function locate(photo: Picture, detectPeople: DetectPeople): Located {
  const person = choosePerson(detectPeople(photo), photo);
  return { ...person, photo, window: placeWindow(person.landmarks, photo) };
}
