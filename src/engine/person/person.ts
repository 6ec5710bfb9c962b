import { fromPlanes, toPlanes, type Values } from '../network/layout.ts';
import type { Networks } from '../network/networks.ts';
import type { Features } from '../network/runtime.ts';
import type { Landmark } from '../pose/landmarks.ts';
import { onGrid, whole, type Size } from '../raster/geometry.ts';
import { pickChannels } from '../raster/raster.ts';
import { resample } from '../raster/resample.ts';
import type { Stopwatch } from '../stopwatch.ts';
import type { Located } from './locate.ts';
import { withSkirtKept } from './long-garment.ts';
import { withoutLooseEnds } from './loose-ends.ts';
import { makeMattes, type Mattes } from './mattes.ts';
import { withShredsReclaimed } from './shreds.ts';

/** Everything about a photo that is the same whichever top is tried on. */
export interface Person extends Omit<Located, 'silhouette'> {
  mattes: Mattes;
  features: Features;
}

export async function preparePerson(located: Located, networks: Networks, watch: Stopwatch): Promise<Person> {
  const { photo, fullSize, window, landmarks } = located;
  const inputs = windowInputs(located, networks.parser.inputSize('photo'));
  const parsed = await networks.parser.run(inputs);
  watch.lap('parser');
  const tidied = withoutLooseEnds(fromPlanes(parsed.classes));
  const view = fromPlanes(inputs.photo);
  const classes = withShredsReclaimed(tidied, view, inputs.inside.data);
  const mattes = makeMattes(photo, window, withSkirtKept(classes, view, landmarksOn(view, located)));
  watch.lap('mattes');
  const features = await networks.person.run({ ...inputs, classes: toPlanes(classes) });
  watch.lap('person pyramid');
  return { photo, fullSize, window, landmarks, mattes, features };
}

/** In the pixels of a grid that spans the window. */
const landmarksOn = (grid: Size, { landmarks, window }: Located): Landmark[] =>
  landmarks.map((point) => ({ ...point, ...onGrid({ ...point, width: 0, height: 0 }, window, grid) }));

export function windowInputs(located: Located, size: Size): Record<string, Values> {
  const { photo, window, silhouette, landmarks } = located;
  // The photo is opaque, so its alpha becomes the mask of where the window lies inside it.
  const view = resample(photo, window, size, 'zero');
  const points = landmarksOn({ width: 1, height: 1 }, located).flatMap(({ x, y }) => [x, y]);
  return {
    photo: toPlanes(view, 3),
    inside: toPlanes(pickChannels(view, [3])),
    silhouette: toPlanes(resample(silhouette, onGrid(window, whole(photo), silhouette), size, 'zero')),
    landmarks: { dims: [1, landmarks.length, 2], data: Float32Array.from(points) },
  };
}
