import { compose } from './compose/compose.ts';
import { readLayers } from './compose/layers.ts';
import { atScreenSize } from './compose/preview.ts';
import { decode } from './decode/decode.ts';
import type { Downloads } from './downloads.ts';
import { prepareGarment, type Garment } from './garment/garment.ts';
import type { Backend } from './network/backend.ts';
import { loadNetworks, type Networks } from './network/networks.ts';
import { onFirstUse } from './on-first-use.ts';
import { locate, type Located } from './person/locate.ts';
import { preparePerson, type Person } from './person/person.ts';
import { loadDetector, type DetectPeople } from './pose/detector.ts';
import { PreparedCache } from './prepared-cache.ts';
import type { Picture } from './raster/raster.ts';
import type { Stopwatch } from './stopwatch.ts';

/** A file, with a number that stands for it: a `Blob` loses its identity on the way into a worker. */
export interface Source {
  key: number;
  file: Blob;
}

const PEOPLE_BYTES = 200e6;
const GARMENT_BYTES = 100e6;

/** The stages in order, with what each has loaded or prepared so far. It runs one job at a time. */
export class Pipeline {
  readonly #detector: () => Promise<DetectPeople>;
  readonly #networks: () => Promise<Networks>;
  readonly #people = new PreparedCache<Person>(
    PEOPLE_BYTES,
    ({ photo, mattes }) => photo.data.byteLength + mattes.masks.data.byteLength,
  );
  readonly #garments = new PreparedCache<Garment>(GARMENT_BYTES, ({ texture }) => texture.byteLength);

  constructor(downloads: Downloads, backend?: Backend) {
    this.#detector = onFirstUse(() => loadDetector(downloads));
    this.#networks = onFirstUse(() => loadNetworks(downloads, backend));
  }

  async load(): Promise<Backend> {
    const [{ backend }] = await Promise.all([this.#networks(), this.#detector()]);
    return backend;
  }

  async locate(file: Blob, watch: Stopwatch): Promise<Located> {
    const photo = await decode(file, 'white');
    watch.lap('decode photo');
    const located = locate(photo, await this.#detector());
    watch.lap('pose');
    return located;
  }

  async dress(photo: Source, top: Source, size: 'screen' | 'full', watch: Stopwatch): Promise<Picture> {
    const networks = await this.#networks();
    const person = await this.#people.get(photo.key, async () =>
      preparePerson(await this.locate(photo.file, watch), networks, watch),
    );
    const garment = await this.#garments.get(top.key, async () => {
      const picture = await decode(top.file);
      watch.lap('decode garment');
      return prepareGarment(picture, networks, watch);
    });
    const layers = readLayers(await networks.tryon.run({}, { ...person.features, ...garment.features }));
    watch.lap('try-on network');
    const picture = compose(size === 'screen' ? atScreenSize(person) : person, layers, garment.texture);
    watch.lap('compose');
    return picture;
  }
}
