import { create } from 'zustand';
import type { LoadProgress } from '../../engine/downloads.ts';
import { Engine } from '../../engine/engine.ts';
import { toFailure, type Failure, type Outcome } from '../../engine/errors.ts';
import { backendFromQuery, type Backend } from '../../engine/network/backend.ts';
import { download } from './download.ts';
import { DEMO_MODELS, DEMO_TOPS, uploaded, type Choice } from './choices.ts';

export type Slot = 'photo' | 'top';

export interface Look extends Record<Slot, Choice> {
  bitmap: ImageBitmap;
}

interface FittingRoomState {
  chosen: Partial<Record<Slot, Choice>>;
  uploads: Partial<Record<Slot, Choice>>;
  /** The last finished picture. It stays up while the next top is fitted to the same photo. */
  look?: Look;
  busy: boolean;
  saving: boolean;
  failure?: Failure;
  progress?: LoadProgress;
  /** Known once the engine has loaded. */
  backend?: Backend;
}

export const useFittingRoom = create<FittingRoomState>(() => ({
  chosen: { photo: DEMO_MODELS.at(0), top: DEMO_TOPS.at(0) },
  uploads: {},
  busy: false,
  saving: false,
}));
const { getState, setState } = useFittingRoom;

const engine = new Engine({
  backend: backendFromQuery(location.search),
  onProgress: (progress) => {
    setState({ progress });
  },
});
let latest = new AbortController();

export function choose(slot: Slot, choice: Choice): void {
  setState(({ chosen }) => ({ chosen: { ...chosen, [slot]: choice } }));
  void refresh();
}

export function upload(slot: Slot, file: File): void {
  const { uploads } = getState();
  if (uploads[slot]) URL.revokeObjectURL(uploads[slot].url);
  const choice = uploaded(file, `Your ${slot}`);
  setState({ uploads: { ...uploads, [slot]: choice } });
  choose(slot, choice);
}

/** Shows the chosen top on the chosen photo. A later call overtakes an earlier one. */
export async function refresh(): Promise<void> {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const { chosen, look } = getState();
  if (look?.photo !== chosen.photo) show(undefined);
  setState({ busy: true, failure: undefined });

  const { value, error } = await fit(chosen, signal).catch(failed);
  if (signal.aborted) {
    value?.bitmap.close();
    return;
  }
  show(value);
  setState({ busy: false, failure: error });
}

/** Saves the look on show, at the photo's own size. */
export async function save(): Promise<void> {
  const { look } = getState();
  if (!look) return;
  setState({ saving: true });
  const { value, error } = await engine.render(await look.photo.file(), await look.top.file());
  setState({ saving: false, failure: error });
  if (value) download(value.png, `weft-${look.top.title.toLowerCase().replaceAll(' ', '-')}.png`);
}

async function fit(
  { photo, top }: FittingRoomState['chosen'],
  signal: AbortSignal,
): Promise<Outcome<Look | undefined>> {
  const loaded = await engine.load();
  if (loaded.error) return loaded;
  setState({ backend: loaded.value });
  if (!photo || !top) return { value: undefined };
  const files = await Promise.all([photo.file(), top.file()]);
  const drawn = await engine.preview(...files, signal);
  return drawn.error ? drawn : { value: { photo, top, bitmap: drawn.value } };
}

const failed = (error: unknown): Outcome<never> => ({ error: toFailure(error) });

function show(look: Look | undefined): void {
  const previous = getState().look;
  setState({ look });
  previous?.bitmap.close();
}
