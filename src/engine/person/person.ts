import { fromPlanes, toPlanes, type Values } from '../network/layout.ts';
import type { Networks } from '../network/networks.ts';
import type { Features } from '../network/runtime.ts';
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
  const inView = landmarks.map((point) => ({ ...point, ...onGrid({ ...point, width: 0, height: 0 }, window, view) }));
  const mattes = makeMattes(photo, window, withSkirtKept(classes, view, inView));
  watch.lap('mattes');
  const features = await networks.person.run({ ...inputs, classes: toPlanes(classes) });
  watch.lap('person pyramid');
  return { photo, fullSize, window, landmarks, mattes, features };
}

export function windowInputs({ photo, window, silhouette, landmarks }: Located, size: Size): Record<string, Values> {
  // The photo is opaque, so its alpha becomes the mask of where the window lies inside it.
  const view = resample(photo, window, size, 'zero');
  const points = landmarks.flatMap(({ x, y }) => [(x - window.x) / window.width, (y - window.y) / window.height]);
  return {
    photo: toPlanes(view, 3),
    inside: toPlanes(pickChannels(view, [3])),
    silhouette: toPlanes(resample(silhouette, onGrid(window, whole(photo), silhouette), size, 'zero')),
    landmarks: { dims: [1, landmarks.length, 2], data: Float32Array.from(points) },
  };
}
