import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { ABSENCE_MS, Attendant, TOUCH_MS, WARNING_MS } from '../../src/kiosk/visitor/attendant.ts';
import { figureOf, type Figure } from '../../src/kiosk/visitor/figure.ts';
import { Pace } from '../../src/kiosk/visitor/pace.ts';
import { greyFrame, standing } from './landmarks.ts';

const IDLE_MS = 60_000;
const [RED, BLUE] = [[0.8, 0.1, 0.1], [0.1, 0.2, 0.7]]; // prettier-ignore

/** In a frame that is as wide as it is high. */
function person(x: number, more: Partial<Figure> = {}): Figure {
  const neck = { x, y: 0.4 };
  return { neck, size: 0.3, offCentre: Math.abs(2 * x - 1), breadth: 0.66, extremities: [], colour: RED, ...more };
}

/** An attendant with a clock of its own, that sees ten frames a second. */
class Floor {
  readonly events: string[] = [];
  now = 0;
  warning: number | undefined;
  readonly attendant = new Attendant({
    idleMs: () => IDLE_MS,
    began: () => this.events.push('began'),
    locked: () => this.events.push('locked'),
    released: () => this.events.push('released'),
    ended: () => this.events.push('ended'),
    signalled: (hand) => this.events.push(hand),
  });

  /** `scene` is given the seconds since this call. Returns whom the attendant chose in each frame. */
  watch(ms: number, scene: (seconds: number) => Figure[]): (Figure | undefined)[] {
    return Array.from({ length: ms / 100 }, (_, n) => {
      const chosen = this.attendant.see(scene(n / 10), (this.now += 100));
      this.warning = this.attendant.tick(this.now);
      return chosen;
    });
  }

  take(): string[] {
    return this.events.splice(0);
  }
}

function withVisitor(visitor = person(0.5)): Floor {
  const floor = new Floor();
  floor.watch(1500, () => [visitor]);
  expect(floor.take()).toEqual(['began', 'locked']);
  return floor;
}

const between = (min: number, max: number): fc.Arbitrary<number> => fc.double({ min, max, noNaN: true });
/** In torso lengths a second: a stroll is 2. */
const walk = fc.record({ speed: between(0.5, 4), way: fc.constantFrom(1, -1), size: between(0.16, 0.6) });
const walking = (
  { speed, way, size }: { speed: number; way: number; size: number },
  seconds: number,
  colour = BLUE,
): Figure[] => {
  const x = 0.5 + way * (speed * size * seconds - 0.5);
  return x >= 0 && x <= 1 ? [person(x, { size, colour })] : [];
};

test('no one who walks past wakes the kiosk, even looking at it', async () => {
  await fc.assert(
    fc.property(walk, (passer) => {
      const floor = new Floor();
      floor.watch(15_000, (seconds) => walking(passer, seconds));
      expect(floor.events).toEqual([]);
    }),
  );
});

test.each([{ size: 0.1 }, { breadth: 0.1 }, { breadth: -0.6 }, { offCentre: 0.9 }])(
  'nor does one who stands with %o',
  (how) => {
    const floor = new Floor();
    floor.watch(5000, () => [person(0.5, how)]);
    expect(floor.events).toEqual([]);
  },
);

test('a passer-by never takes the top, even in the same colour and while hiding the visitor', async () => {
  await fc.assert(
    fc.property(
      walk.filter(({ speed }) => speed > 1),
      fc.constantFrom(RED, BLUE),
      fc.boolean(),
      (passer, colour, first) => {
        // At the visitor's own distance and in their colour, the two would be one.
        fc.pre(colour === BLUE || Math.abs(Math.log(passer.size / 0.3)) > 0.25);
        const visitor = person(0.5);
        const floor = withVisitor(visitor);
        const chosen = floor.watch(7000, (seconds) => {
          const others = walking(passer, seconds, colour);
          if (others.some(({ neck }) => Math.abs(neck.x - 0.5) < 0.06)) return others;
          return first ? [...others, visitor] : [visitor, ...others];
        });
        expect(chosen.filter((figure) => figure && figure !== visitor)).toEqual([]);
        expect([chosen.at(-1), floor.events]).toEqual([visitor, []]);
      },
    ),
  );
});

test('the visitor keeps the top while they sway and come nearer, with a taller friend beside them', () => {
  const floor = withVisitor();
  const chosen = floor.watch(6000, (seconds) => [
    person(0.6, { size: 0.5, colour: BLUE }),
    person(0.5 + 0.25 * Math.sin(2 * seconds), { size: 0.3 + 0.03 * seconds }),
  ]);
  expect(chosen.every((figure) => figure?.colour === RED)).toBe(true);
});

test('a visitor who leaves is wiped, and whoever takes their place gets a visit of their own', () => {
  const floor = withVisitor();
  const next = [person(0.5, { colour: BLUE })];
  expect(floor.watch(ABSENCE_MS, () => next).filter(Boolean)).toEqual([]);
  expect(floor.take()).toEqual(['released', 'ended']);
  floor.watch(1500, () => next);
  expect(floor.take()).toEqual(['began', 'locked']);
});

test('touches keep a visit going, but not the picture of someone who has gone', () => {
  const floor = withVisitor();
  floor.attendant.touch(floor.now);
  floor.watch(TOUCH_MS - 100, () => []);
  expect(floor.take()).toEqual(['released']);
  floor.watch(100, () => []);
  expect(floor.take()).toEqual(['ended']);
});

test('a minute without movement brings a warning, which movement ends; unheeded, it ends in a wipe', () => {
  const trembling = (x: number) => (seconds: number) => [person(x + 0.01 * Math.sin(40 * seconds))];
  const floor = withVisitor();
  floor.watch(IDLE_MS - 1000, trembling(0.5));
  expect(floor.warning).toBeUndefined();
  floor.watch(2000, trembling(0.5));
  expect(floor.warning).toBeGreaterThan(0);
  floor.watch(100, trembling(0.6));
  expect([floor.warning, floor.events]).toEqual([undefined, []]);
  floor.watch(IDLE_MS + WARNING_MS, trembling(0.6));
  expect(floor.take()).toEqual(['released', 'ended']);

  // What never moves is a dummy. It wakes nothing, and does not keep out someone who steps in.
  floor.watch(IDLE_MS, trembling(0.6));
  expect(floor.events).toEqual([]);
  const chosen = floor.watch(3000, (seconds) => [
    person(0.6),
    person(Math.min(0.3, 0.3 * seconds), { size: 0.2, colour: BLUE }),
  ]);
  expect(chosen.at(-1)?.colour).toBe(BLUE);
});

test("a held hand signals once and then every two seconds; a wave in passing and another's hand do not", () => {
  const floor = withVisitor();
  floor.watch(400, () => [person(0.5, { raised: 'right' })]);
  floor.watch(2000, () => [person(0.5), person(0.8, { raised: 'left', colour: BLUE })]);
  expect(floor.events).toEqual([]);
  floor.watch(3000, (seconds) => [person(0.5, { raised: seconds === 0.3 ? undefined : 'left' })]);
  expect(floor.events).toEqual(['left', 'left']);
});

test('a hand is raised when it is above the chin and clear of the face, on its side of the screen', () => {
  const raised = (moved: Record<number, [number, number]>): unknown =>
    figureOf(standing({ x: 30, y: 30 }, moved), greyFrame()).raised;
  expect(raised({})).toBeUndefined();
  expect(raised({ 15: [18, -12] })).toBe('right');
  expect(raised({ 16: [-18, -12] })).toBe('left');
  expect(raised({ 15: [18, -12], 16: [-18, -12] })).toBe('both');
  expect(raised({ 15: [4, -12] })).toBeUndefined();
  expect(raised({ 15: [18, -2] })).toBeUndefined();
});

test('the mirror is too slow below 10 frames or 3 fits a second, but not for one hiccup', () => {
  const isSlow = (frames: (second: number) => number, fits: number): boolean => {
    const pace = new Pace();
    const counts = Array.from({ length: 10 }, (_, second) => [
      ...Array.from({ length: frames(second) }, (__, n) => ['frames', second + n / frames(second)] as const),
      ...Array.from({ length: fits }, (__, n) => ['fits', second + n / fits] as const),
    ]);
    return counts
      .flat()
      .sort((a, b) => a[1] - b[1])
      .some(([what, at]) => pace.count(what, 1000 * at));
  };
  expect(isSlow(() => 11, 4)).toBe(false);
  expect(isSlow(() => 9, 4)).toBe(true);
  expect(isSlow(() => 30, 2)).toBe(true);
  expect(isSlow((second) => (second === 5 ? 1 : 12), 4)).toBe(false);
});
