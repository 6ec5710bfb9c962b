import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Outcome } from '../../src/engine/errors.ts';
import type { Scene } from '../../src/engine/live/calls.ts';
import { Feed } from '../../src/engine/live/feed.ts';
import { SteadyClasses } from '../../src/engine/live/steady-classes.ts';
import { SteadyPose } from '../../src/engine/live/steady-pose.ts';
import { midShoulder } from '../../src/engine/pose/torso.ts';
import { createRaster } from '../../src/engine/raster/raster.ts';
import { greyFrame, standing } from './landmarks.ts';

const FRAME_MS = 33;
const ROOM = { width: 400, height: 80 };
const travel = (values: number[]): number =>
  values.slice(1).reduce((sum, value, n) => sum + Math.abs(value - values[n]), 0);

test('smoothing takes out most of the jitter of someone who stands still', async () => {
  const noise = fc.array(fc.integer({ min: -50, max: 50 }), { minLength: 60, maxLength: 60 });
  await fc.assert(
    fc.property(noise, (hundredths) => {
      const pose = new SteadyPose();
      const xs = hundredths.map((value, n) => 30 + (n % 2) / 2 + value / 100);
      const stances = xs.map((x, n) => pose.next(standing({ x, y: 30 }), ROOM, n * FRAME_MS));
      expect(travel(stances.map(({ landmarks }) => midShoulder(landmarks).x))).toBeLessThan(travel(xs) / 3);
      expect(travel(stances.map(({ window }) => window.x))).toBeLessThan(travel(xs) / 3);
    }),
  );
});

test('at any speed, landmarks and window trail by under a twentieth of the torso', async () => {
  await fc.assert(
    fc.property(fc.double({ min: 0, max: 4, noNaN: true }), (step) => {
      const pose = new SteadyPose();
      const stances = Array.from({ length: 30 }, (_, n) =>
        pose.next(standing({ x: 30 + n * step, y: 30 }), ROOM, n * FRAME_MS),
      );
      const { landmarks, window } = stances[29];
      expect(30 + 29 * step - midShoulder(landmarks).x).toBeLessThan(1.5);
      expect(30 + 29 * step - (window.x + window.width / 2)).toBeLessThan(1.5);
    }),
  );
});

test('a mask holds where the picture stayed the same, and follows at once where it changed', () => {
  const planes = (count: number, valueAt: (x: number) => number): { dims: number[]; data: Float32Array } => ({
    dims: [1, count, 4, 20],
    data: new Float32Array(count * 80).map((_, i) => valueAt(i % 20)),
  });
  const classes = new SteadyClasses();
  classes.next(
    planes(3, () => 0.5),
    planes(2, () => 0),
  );
  const { data } = classes.next(
    planes(3, (x) => (x < 10 ? 0.505 : 0.9)),
    planes(2, () => 1),
  );
  expect([data[2], data[17], data[82], data[97]]).toEqual([0.25, 1, 0.25, 1]);
});

/** A feed on a mirror whose calls end only when the test says so. */
function heldFeed(): {
  feed: Feed;
  calls: string[];
  shown: unknown[];
  offer: (x: number) => void;
  finish: (lane: string) => Promise<void>;
} {
  const calls: string[] = [];
  const shown: unknown[] = [];
  const pending = new Map<string, () => void>();
  const hold = <Value>(lane: string, name: number, value: Value): Promise<Outcome<Value>> => {
    calls.push(`${lane} ${name}`);
    return new Promise((resolve) =>
      pending.set(lane, () => {
        resolve({ value });
      }),
    );
  };
  const scene = (width: number): Scene => ({
    picture: { ...greyFrame(), width },
    people: [{ landmarks: standing({ x: 30, y: 30 }), silhouette: createRaster(ROOM, 1) }],
  });
  const feed = new Feed(
    {
      look: ({ width }) => hold('look', width, scene(width)),
      fit: ({ photo }) => hold('fit', photo.width, undefined),
      paint: (frame) => hold('paint', frame.width, frame),
    },
    {
      choose: ({ people }) => people[0],
      show: ({ width }, garment) => shown.push(garment ? `dressed ${width}` : width),
      fitted: () => undefined,
      failed: ({ message }) => expect.unreachable(message),
    },
  );
  feed.garment = new Blob();
  return {
    feed,
    calls,
    shown,
    offer(width) {
      // A frame is known by its width.
      const take = (): ImageBitmap => ({ width, height: 1, close: () => undefined });
      feed.track(take, width * FRAME_MS);
      feed.paint(take, 100);
    },
    finish(lane) {
      pending.get(lane)?.();
      return new Promise((resolve) => setTimeout(resolve));
    },
  };
}

test('frames that find a lane busy are dropped, and no picture waits for pose or parser', async () => {
  const { calls, shown, offer, finish } = heldFeed();
  for (const frame of [1, 2, 3, 4]) {
    offer(frame);
    if (frame > 1) await finish('look');
  }
  await finish('fit');
  for (const frame of [5, 6, 7]) offer(frame);
  await finish('paint');
  expect(calls).toEqual(['look 1', 'fit 1', 'look 3', 'look 4', 'fit 4', 'look 5', 'paint 5']);
  expect(shown).toEqual([1, 2, 3, 4, 'dressed 5']);
});

test('nothing that was under way for a forgotten visitor is shown or fitted', async () => {
  const { feed, calls, shown, offer, finish } = heldFeed();
  offer(1);
  await finish('look');
  await finish('fit');
  offer(2);
  feed.forget();
  await finish('paint');
  await finish('look');
  offer(3);
  expect(calls).toEqual(['look 1', 'fit 1', 'look 2', 'paint 2', 'look 3']);
  expect(shown).toEqual([1, 3]);
});
