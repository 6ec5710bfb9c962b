import { valueOf } from '../engine/errors.ts';
import type { Engine, Garment, Timings } from '../engine/index.ts';

/** The waits that a shopper meets, each from the call to a finished picture at screen size. */
export const WAITS = {
  newPhoto: 'new photo, to its first picture',
  seenTop: 'switch to a top seen before',
  catalogTop: 'switch to a new catalogue top',
  ownTop: "switch to the shopper's own product picture",
};

/**
 * Median milliseconds for each stage and each of the `WAITS`. The engine knows a file by its `Blob`, so a slice of the
 * whole is a file that it has not prepared.
 */
export async function timeEngine(engine: Engine, photo: Blob, top: Blob, runs: number): Promise<Timings> {
  const { cutout } = valueOf(await engine.cutOut(top));
  const wait = async (person: Blob, garment: Garment): Promise<number> => {
    const start = performance.now();
    valueOf(await engine.preview(person, garment)).close();
    return performance.now() - start;
  };
  const samples: Timings[] = [];
  while (samples.length < runs) {
    const [first, second, seen] = [photo.slice(), photo.slice(), top.slice()];
    samples.push({
      ...valueOf(await engine.render(first, seen)).timings,
      [WAITS.newPhoto]: await wait(second, seen),
      [WAITS.catalogTop]: await wait(second, { cutout: cutout.slice() }),
      [WAITS.seenTop]: await wait(second, seen),
      [WAITS.ownTop]: await wait(second, top.slice()),
    });
  }
  return Object.fromEntries(Object.keys(samples[0]).map((name) => [name, median(samples.map((run) => run[name]))]));
}

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];
