import { ELBOWS, INDEX_FINGERS, WRISTS, type Landmark } from '../pose/landmarks.ts';
import { midHip, torsoLength } from '../pose/torso.ts';
import { boxBlur } from '../raster/blur.ts';
import { flood } from '../raster/flood.ts';
import { distance, distanceToSegment } from '../raster/geometry.ts';
import { maskOf, pickChannels, ramp, type Raster } from '../raster/raster.ts';
import { Label } from './labels.ts';

// In torso lengths.
const WAIST_ABOVE_HIPS = 0.08;
const SLEEVE_RADIUS = 0.13;
// In the parser's pixels.
const PATCH = 4;
const NEIGHBOURS = 6;
/** The vote of cloth that leaves the window. It is small, so that a tie belt does not pass for a coat. */
const OUT_OF_SIGHT = 0.4;
/** The mean vote at which cloth runs on by itself, and at which it does beside such cloth. */
const POLL = { sure: 0.2, beside: -0.6 };
/** The distance in RGB within which cloth above and below the parser's hem is one piece. */
const ALIKE = { from: 0.13, to: 0.2 };

/**
 * The parser's classes, with a dress or a long coat counted as the lower garment from the waist down. The parser ends such a
 * top under the hips, so that a new one may hang there. What the new one leaves of it then stays as it was, and is not painted in.
 * The landmarks are in the parser's pixels.
 */
export function withSkirtKept(classes: Raster, view: Raster, landmarks: Landmark[]): Raster {
  const { width, height, channels } = classes;
  const [hips, torso] = [midHip(landmarks).y, torsoLength(landmarks)];
  const waist = Math.max(0, Math.round(hips - WAIST_ABOVE_HIPS * torso));
  const share = (x: number, y: number, label: number): number => classes.data[(y * width + x) * channels + label];
  const colours = boxBlur(view, PATCH).data;

  /** For the lowest cloth of the top in each column: 1 if it runs on, -1 if another garment begins, and 0 if neither shows. */
  const votes = maskOf({ width, height: 1 }, (x) => {
    let hem = height - 1;
    while (hem > hips && share(x, hem, Label.top) < 0.5) hem--;
    if (hem <= hips) return share(x, Math.min(height - 1, hem + 1), Label.lower) > 0.5 ? -1 : 0;
    if (hem >= height - 1 - PATCH) return OUT_OF_SIGHT;
    const [above, below] = [Math.max(0, hem - PATCH - 1), Math.min(height - 1, hem + PATCH + 2)];
    if (share(x, below, Label.lower) < 0.5) return 0;
    const steps = [0, 1, 2].map((c) => colours[3 * (above * width + x) + c] - colours[3 * (below * width + x) + c]);
    return 1 - 2 * ramp(Math.hypot(...steps), ALIKE.from, ALIKE.to);
  });
  const polls = boxBlur(boxBlur(votes, NEIGHBOURS), NEIGHBOURS).data;
  const runsOn = flood(
    votes,
    (x) => polls[x] > POLL.sure,
    (x) => polls[x] > POLL.beside,
  );
  if (!runsOn.includes(1)) return classes;

  const hands = pickChannels(classes, [Label.hand]).data;
  const showsHand = (finger: Landmark): boolean =>
    hands.some((hand, i) => hand > 0.5 && distance(finger, { x: i % width, y: i / width }) < SLEEVE_RADIUS * torso);
  // A hand that the old top hides is drawn, and so needs room too.
  const forearms = ELBOWS.map((elbow, side) => {
    const finger = landmarks[INDEX_FINGERS[side]];
    return [landmarks[elbow], showsHand(finger) ? landmarks[WRISTS[side]] : finger] as const;
  });
  const data = classes.data.slice();
  for (let y = waist; y < height; y++) {
    for (let x = 0, i = y * width * channels; x < width; x++, i += channels) {
      if (!runsOn[x] || forearms.some((bone) => distanceToSegment({ x, y }, ...bone) < SLEEVE_RADIUS * torso)) continue;
      data[i + Label.lower] += data[i + Label.top];
      data[i + Label.top] = 0;
    }
  }
  return { ...classes, data };
}
