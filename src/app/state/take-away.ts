import { valueOf } from '../../engine/errors.ts';
import { nameOf } from '../catalog/tops.ts';
import { engine, toSetback } from './engine.ts';
import { getState, setState, showDialog, type Look } from './store.ts';

/** Safari reads the URL some time after the click. */
const KEEP_URL_MS = 60_000;
/** Apps' own browsers drop a download without a word, so nothing but their names can tell. */
const IN_APP = /; wv\)|FBAN|FBAV|Instagram|Line\/|MicroMessenger|Pinterest|Snapchat|musical_ly|Bytedance|GSA\//;

/** Saves the look on show, at the photo's own size. */
export async function download(): Promise<void> {
  const { look, saving } = getState();
  if (!look || saving) return;
  if (IN_APP.test(navigator.userAgent)) {
    showDialog('picture');
    return;
  }
  setState({ saving: true, setback: undefined });
  try {
    const href = URL.createObjectURL(await fullSize(look));
    Object.assign(document.createElement('a'), { href, download: fileName(look, 'png') }).click();
    setTimeout(() => {
      URL.revokeObjectURL(href);
    }, KEEP_URL_MS);
    setState({ saving: false, notice: { text: 'Downloaded.', offersPicture: true } });
  } catch (error) {
    setState({ saving: false, setback: toSetback(error, download) });
  }
}

/** Shares the look at screen size: a browser allows sharing only just after a tap, which a full render would outlast. */
export async function share(): Promise<void> {
  const { look } = getState();
  if (!look) return;
  try {
    await navigator.share({ files: [await screenSize(look)], title: nameOf(look.top) });
  } catch (error) {
    const dismissed = error instanceof DOMException && error.name === 'AbortError';
    if (!dismissed) showDialog('picture');
  }
}

export async function fullSize({ person, top }: Look, signal?: AbortSignal): Promise<Blob> {
  return valueOf(await engine.render(await person.file(), await top.garment(), signal)).png;
}

/** Encoded from bare pixels, so it has none of the photo's metadata. */
export async function screenSize(look: Look): Promise<File> {
  const canvas = new OffscreenCanvas(look.bitmap.width, look.bitmap.height);
  canvas.getContext('2d')?.drawImage(look.bitmap, 0, 0);
  const jpeg = await canvas.convertToBlob({ type: 'image/jpeg', quality: 0.92 });
  return new File([jpeg], fileName(look, 'jpg'), { type: jpeg.type });
}

function fileName({ top }: Look, extension: string): string {
  const words = `weft ${nameOf(top)}`.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${words.join('-').slice(0, 60)}.${extension}`;
}
