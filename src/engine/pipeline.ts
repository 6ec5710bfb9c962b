import { LRUCache } from 'lru-cache';
import { composeOnCanvas } from './compose/full-size.ts';
import { readLayers } from './compose/layers.ts';
import type { Texture } from './compose/texture.ts';
import { thumbnailOf } from './compose/thumbnail.ts';
import { freeCanvas, requireCanvas } from './decode/canvas.ts';
import { decode, decodeOnCanvas, type Decoded } from './decode/decode.ts';
import { Downloads } from './downloads.ts';
import { CUT_OUT_SIZE, extractGarment, prepareGarment, type PreparedGarment } from './garment/garment.ts';
import { scoreShot } from './garment/score.ts';
import type { Host } from './host.ts';
import { chooseBackend, type Backend } from './network/backend.ts';
import { usedOnce } from './network/features.ts';
import { startNetworks, type Networks, type Started } from './network/networks.ts';
import type { Features } from './network/runtime.ts';
import { onFirstUse } from './on-first-use.ts';
import { locate, type Located } from './person/locate.ts';
import { preparePerson, type Person } from './person/person.ts';
import { loadDetector, type DetectPeople } from './pose/detector.ts';
import { PreparedCache } from './prepared-cache.ts';
import type { Picture } from './raster/raster.ts';
import type { Pair, Source, Still, TopSource } from './sources.ts';
import { Stopwatch } from './stopwatch.ts';

interface Fitting {
  person: Person;
  outputs: Features;
  texture: Texture;
}

/** Browsing works at this size. Only `render` goes back to the file for more. */
const PHOTO = { limit: 1600, backdrop: 'white' };
/** Enough that a garment which fills half of its picture still gets a cut-out of full size. */
const PRODUCT_PICTURE = { limit: 2 * CUT_OUT_SIZE };
const MOST_PHOTOS = 2;
const PEOPLE_BYTES = 64e6;
const GARMENT_BYTES = 40e6;

/** The stages in order, with what each has loaded or prepared so far. Only `photo` may run beside another job. */
export class Pipeline {
  readonly detector: () => Promise<DetectPeople>;
  readonly #start: () => Promise<Started>;
  readonly #photos = new LRUCache<number, Promise<Decoded>>({ max: MOST_PHOTOS });
  readonly #people = new PreparedCache<Person>(PEOPLE_BYTES, ({ photo, mattes }) =>
    [photo, mattes.masks, mattes.grain, mattes.backdrop].reduce((sum, { data }) => sum + data.byteLength, 0),
  );
  readonly #garments = new PreparedCache<PreparedGarment>(GARMENT_BYTES, ({ texture }) => texture.byteLength);
  #started: Started | undefined;

  constructor(forced: Backend | undefined, host: Host, live: boolean) {
    const downloads = new Downloads((progress) => {
      host.progress(progress);
    });
    this.detector = onFirstUse(() => loadDetector(downloads, live ? 'VIDEO' : 'IMAGE'));
    this.#start = onFirstUse(async () => {
      requireCanvas();
      const backend = await chooseBackend(forced);
      const [started] = await Promise.all([startNetworks(backend, downloads, host), live || this.detector()]);
      return (this.#started = started);
    });
  }

  /** Runs a job that needs the models. Its result, or its refusal, stands only if the back end was sound throughout. */
  async withModels<Value>(job: (started: Started) => Promise<Value>): Promise<Value> {
    const started = await this.#start();
    try {
      return await job(started);
    } finally {
      await started.confirm();
    }
  }

  photo({ key, file }: Source): Promise<Decoded> {
    const decoding = this.#photos.get(key) ?? decode(file, PHOTO);
    this.#photos.set(key, decoding);
    decoding.catch(() => this.#photos.delete(key));
    return decoding;
  }

  async pose(file: Blob): Promise<Located> {
    requireCanvas();
    return locate(await decode(file, PHOTO), await this.detector());
  }

  person(source: Source | Still, networks: Networks, watch: Stopwatch): Promise<Person> {
    return this.#people.get(source.key, async () => {
      if ('located' in source) return preparePerson(source.located, networks, watch);
      const photo = await this.photo(source);
      watch.lap('decode photo');
      const located = locate(photo, await this.detector());
      watch.lap('pose');
      return preparePerson(located, networks, watch);
    });
  }

  garment(top: TopSource, networks: Networks, watch: Stopwatch): Promise<PreparedGarment> {
    return this.#garments.get(`${top.key} ${String(top.isCutOut)}`, async () => {
      const cutout = top.isCutOut
        ? (await decode(top.file, { limit: CUT_OUT_SIZE })).picture
        : await this.cutOut(top.file, networks, watch);
      return prepareGarment(cutout, networks.garment, watch);
    });
  }

  async inspect(file: Blob, { reader }: Networks): Promise<number> {
    return scoreShot((await decode(file, PRODUCT_PICTURE)).picture, reader);
  }

  async cutOut(file: Blob, { reader }: Networks, watch: Stopwatch): Promise<Picture> {
    const { picture } = await decode(file, PRODUCT_PICTURE);
    watch.lap('decode garment');
    return extractGarment(picture, reader, watch);
  }

  async show(
    pair: Pair<Source | Still>,
    view: 'whole' | 'thumbnail',
    { networks, screen }: Started,
  ): Promise<ImageBitmap> {
    const { person, outputs, texture } = await this.#fit(pair, networks, new Stopwatch());
    return usedOnce(outputs, (layers) => screen.draw(view === 'whole' ? person : thumbnailOf(person), layers, texture));
  }

  /** Always composed on the CPU: a photo can be larger than a GPU's largest texture. */
  async render(pair: Pair, networks: Networks, watch: Stopwatch): Promise<Blob> {
    const { person, outputs, texture } = await this.#fit(pair, networks, watch);
    const layers = await usedOnce(outputs, readLayers);
    watch.lap('try-on network');
    const context = await decodeOnCanvas(pair.photo.file, PHOTO.backdrop);
    watch.lap('decode at full size');
    composeOnCanvas(context, person, layers, texture);
    watch.lap('compose');
    const png = await context.canvas.convertToBlob({ type: 'image/png' });
    freeCanvas(context);
    watch.lap('encode');
    return png;
  }

  forget(): void {
    this.#photos.clear();
    this.#people.clear();
    this.#started?.screen.forget();
  }

  async #fit({ photo, top }: Pair<Source | Still>, networks: Networks, watch: Stopwatch): Promise<Fitting> {
    const person = await this.person(photo, networks, watch);
    const { features, texture } = await this.garment(top, networks, watch);
    return { person, outputs: await networks.tryon.run({}, { ...person.features, ...features }), texture };
  }
}
