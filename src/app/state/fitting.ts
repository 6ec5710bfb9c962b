import { Failed, valueOf, type Outcome } from '../../engine/errors.ts';
import { uploadedTop, type Top } from '../catalog/tops.ts';
import { paint } from '../photo/paint.ts';
import { engine, isRefusal, toSetback } from './engine.ts';
import { dropPicturesOf, lookKey, showLook } from './looks.ts';
import { MODELS, type Person } from './people.ts';
import { getState, setState } from './store.ts';

/** The photo is at fault, not the top or the device. */
class PhotoRefused extends Failed {}

const PORTRAIT_WIDTH = 128;

let latest = new AbortController();

export function wear(person: Person, top = getState().top): void {
  setState({ person, top, cart: undefined, notice: undefined });
  void refresh();
}

/** A refused photo stays on show with its message only until the next choice. */
export function chooseTop(top: Top | undefined): void {
  const { person, shopper, candidate } = getState();
  const usable = [shopper, candidate, ...MODELS].includes(person);
  setState({ top });
  wear(usable ? person : (shopper ?? MODELS[0]));
}

export function uploadTop(file: Blob): void {
  const ownTop = uploadedTop(file);
  setState({ ownTop });
  chooseTop(ownTop);
}

/** Shows the chosen top on the chosen person. A later call overtakes an earlier one. */
export async function refresh(): Promise<void> {
  latest.abort();
  const { signal } = (latest = new AbortController());
  const { person, top, look, before, shopper, candidate } = getState();
  const cleared = { look: undefined, fading: undefined };
  setState({ busy: true, setback: undefined, ...((look?.person !== person || !top) && cleared) });
  if (![person, shopper, candidate].includes(before?.person)) dropPicturesOf(before?.person);
  try {
    await fit(person, top, signal);
    if (!signal.aborted) setState({ busy: false });
  } catch (error) {
    if (signal.aborted) return;
    setState({ ...cleared, busy: false, setback: toSetback(error, refresh) });
    if (error instanceof PhotoRefused) refuse(person);
  }
}

async function fit(person: Person, top: Top | undefined, signal: AbortSignal): Promise<void> {
  const loading = engine.load();
  const fetching = top?.garment();
  // It downloads beside the models, and its failure is met below.
  fetching?.catch(() => undefined);
  const photo = await person.file();
  if (!person.url && getState().before?.person !== person) {
    showBefore(person, unlessOvertaken(photoValue(await engine.original(photo, signal)), signal));
  }
  setState({ backend: valueOf(await loading) });
  signal.throwIfAborted();

  const known = top && getState().looks.find(({ key }) => key === lookKey(person, top));
  if (known) {
    showLook(known);
    return;
  }
  photoValue(await engine.prepare(photo, signal));
  accept(person);
  if (!top || !fetching) return;
  const bitmap = unlessOvertaken(valueOf(await engine.preview(photo, await fetching, signal)), signal);
  showLook({ key: lookKey(person, top), person, top, bitmap });
}

function photoValue<Value>(outcome: Outcome<Value>): Value {
  if (outcome.error && isRefusal(outcome.error)) throw new PhotoRefused(outcome.error);
  return valueOf(outcome);
}

function unlessOvertaken(bitmap: ImageBitmap, signal: AbortSignal): ImageBitmap {
  if (signal.aborted) bitmap.close();
  signal.throwIfAborted();
  return bitmap;
}

function showBefore(person: Person, bitmap: ImageBitmap): void {
  const canvas = paint(document.createElement('canvas'), bitmap, PORTRAIT_WIDTH);
  setState(({ portraits }) => ({
    before: { person, bitmap },
    portraits: { ...portraits, [person.key]: canvas.toDataURL() },
  }));
}

function accept(person: Person): void {
  const { shopper, candidate } = getState();
  if (person !== candidate) return;
  setState({ shopper: candidate, candidate: undefined });
  dropPicturesOf(shopper);
}

function refuse(person: Person): void {
  if (person.url) return;
  setState(person === getState().shopper ? { shopper: undefined } : { candidate: undefined });
  const { shopper, setback } = getState();
  const remedy = {
    label: shopper ? 'Back to my last photo' : 'Back to the model',
    run: () => {
      wear(shopper ?? MODELS[0]);
    },
  };
  setState({ setback: setback && { ...setback, remedy } });
}
