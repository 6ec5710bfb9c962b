import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { choosePerson } from '../../src/engine/pose/choose.ts';
import type { Detection } from '../../src/engine/pose/detector.ts';
import { ARM_JOINTS, LEFT_HIP, RIGHT_HIP, type Landmark } from '../../src/engine/pose/landmarks.ts';
import { midShoulder, withUnseenJoints } from '../../src/engine/pose/torso.ts';
import { contains, whole, type Point } from '../../src/engine/raster/geometry.ts';
import { createRaster } from '../../src/engine/raster/raster.ts';
import { placeWindow } from '../../src/engine/window/window.ts';

const PHOTO = { width: 1000, height: 1000 };
// A person of median build facing the camera, in torso lengths from mid-shoulder.
const BUILD: Partial<Record<number, [number, number]>> = {
  0: [0, -0.43],
  11: [0.33, 0],
  12: [-0.33, 0],
  13: [0.4, 0.58],
  14: [-0.4, 0.58],
  15: [0.42, 1.1],
  16: [-0.42, 1.1],
  23: [0.19, 1],
  24: [-0.19, 1],
};

function standing(neck: Point, torso: number, facing = 1): Landmark[] {
  return Array.from({ length: 33 }, (_, index) => {
    const [x, y] = BUILD[index] ?? [0, 0];
    return { x: neck.x + facing * x * torso, y: neck.y + y * torso, visibility: 1 };
  });
}

const detected = (landmarks: Landmark[]): Detection => ({
  landmarks,
  silhouette: createRaster({ width: 1, height: 1 }, 1),
});

describe('the window', () => {
  test('is placed by the torso when the arms hang down', () => {
    const { x, y, width, height } = placeWindow(standing({ x: 500, y: 300 }, 200), PHOTO);
    expect([x, y, width, height].map((value) => value.toFixed(2))).toEqual(['346.25', '170.00', '307.50', '410.00']);
  });

  test('stays 3:4 and holds every arm joint that is in the photo, with a margin', async () => {
    const coordinate = fc.integer({ min: -300, max: 1300 });
    const joints = fc.array(fc.record({ x: coordinate, y: coordinate }), { minLength: 4, maxLength: 4 });
    await fc.assert(
      fc.property(joints, fc.integer({ min: 50, max: 600 }), (arms, torso) => {
        const landmarks = standing({ x: 500, y: 300 }, torso);
        arms.forEach((point, n) => Object.assign(landmarks[13 + n], point));
        const window = placeWindow(landmarks, PHOTO);
        expect(window.width / window.height).toBeCloseTo(0.75, 9);
        for (const { x, y } of ARM_JOINTS.map((n) => landmarks[n]).filter((joint) => contains(whole(PHOTO), joint))) {
          const room = [x - window.x, y - window.y, window.x + window.width - x, window.y + window.height - y];
          expect(Math.min(...room)).toBeGreaterThan(0.199 * torso);
        }
      }),
    );
  });
});

describe('hips', () => {
  test('that were seen are kept', () => {
    const landmarks = standing({ x: 500, y: 300 }, 200).with(LEFT_HIP, { x: 560, y: 590, visibility: 0.9 });
    expect(withUnseenJoints(landmarks, PHOTO)).toEqual(landmarks);
  });

  test.each([
    ['out of frame', { x: 700, y: 4000, visibility: 1 }],
    ['unsure', { x: 700, y: 900, visibility: 0.1 }],
  ])('that are %s go where the shoulders and face imply', (_, guess) => {
    const truth = standing({ x: 500, y: 800 }, 600);
    const mended = withUnseenJoints(truth.with(LEFT_HIP, guess).with(RIGHT_HIP, guess), PHOTO);
    for (const hip of [LEFT_HIP, RIGHT_HIP]) {
      expect(mended[hip].x).toBeCloseTo(truth[hip].x);
      expect(mended[hip].y).toBeCloseTo(truth[hip].y);
    }
  });
});

describe('an elbow that is guessed too near its shoulder', () => {
  const drawnIn = (neck: Point, visibility: number): Landmark[] =>
    standing(neck, 400).with(13, { x: neck.x + 132, y: neck.y + 120, visibility });

  test('goes out of frame to its usual length, and takes the hand along', () => {
    const guessed = drawnIn({ x: 500, y: 850 }, 0.2);
    const mended = withUnseenJoints(guessed, PHOTO);
    expect(mended[13].x).toBeCloseTo(632);
    expect(mended[13].y).toBeCloseTo(850 + 0.55 * 400);
    expect(mended[15].y - guessed[15].y).toBeCloseTo(100);
  });

  test.each([
    ['seen', { x: 500, y: 850 }, 0.9],
    ['hidden within the photo', { x: 500, y: 300 }, 0.2],
  ])('stays if it is %s', (_, neck, visibility) => {
    expect(withUnseenJoints(drawnIn(neck, visibility), PHOTO)[13].y).toBe(neck.y + 120);
  });
});

describe('choosing a person', () => {
  test('takes the largest, and of equals the one nearer the middle', () => {
    const people = [
      standing({ x: 500, y: 300 }, 100),
      standing({ x: 150, y: 300 }, 300),
      standing({ x: 650, y: 300 }, 300),
    ];
    expect(midShoulder(choosePerson(people.map(detected), PHOTO).landmarks).x).toBeCloseTo(650);
  });

  test('accepts a portrait whose shoulders just pass the frame', () => {
    const portrait = detected(standing({ x: 500, y: 1030 }, 1600));
    expect(midShoulder(choosePerson([portrait], PHOTO).landmarks).y).toBeCloseTo(1030);
  });

  test('accepts a person who is turned far, but shows some chest', () => {
    const turned = detected(standing({ x: 500, y: 300 }, 200, 0.2));
    expect(midShoulder(choosePerson([turned], PHOTO).landmarks).x).toBeCloseTo(500);
  });

  test.each([
    ['no-person', []],
    ['back-turned', [standing({ x: 500, y: 300 }, 200, -1)]],
    ['back-turned', [standing({ x: 500, y: 300 }, 200, 0)]],
    ['shoulders-out-of-frame', [standing({ x: 500, y: 1400 }, 1600)]],
    ['shoulders-out-of-frame', [standing({ x: 0, y: 300 }, 400)]],
  ])('refuses with %s', (code, people) => {
    expect(() => choosePerson(people.map(detected), PHOTO)).toThrow(expect.objectContaining({ code }));
  });
});
