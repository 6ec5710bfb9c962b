import { Downloads } from '../../engine/downloads.ts';
import { onFirstUse } from '../../engine/on-first-use.ts';

/** Filled in by vite.config.ts from the files in `public/demo`. */
declare const DEMO_PICTURES: Record<'tops' | 'models', string[]>;

/** A photo or a top that can be picked. */
export interface Choice {
  title: string;
  url: string;
  /** The same `Blob` every time, which is how the engine knows that it has prepared it. */
  file: () => Promise<Blob>;
}

export const DEMO_TOPS = DEMO_PICTURES.tops.map((path) => builtIn(path, titleOf(path)));
export const DEMO_MODELS = DEMO_PICTURES.models.map((path, index) => builtIn(path, `Model ${index + 1}`));

export function uploaded(file: File, title: string): Choice {
  return { title, url: URL.createObjectURL(file), file: () => Promise.resolve(file) };
}

function builtIn(path: string, title: string): Choice {
  const url = import.meta.env.BASE_URL + path;
  return { title, url, file: onFirstUse(async () => new Blob([await new Downloads().fetch(url)])) };
}

function titleOf(path: string): string {
  const words = path.slice(path.lastIndexOf('/') + 1, path.lastIndexOf('.')).replaceAll('-', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}
