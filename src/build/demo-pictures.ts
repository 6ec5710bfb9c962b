import path from 'node:path';
import { globSync } from 'tinyglobby';
import { ROOT } from './paths.ts';

export const PUBLIC = path.join(ROOT, 'public');

/** The built-in pictures of one kind, as paths inside `public/`, in order of name. */
export const demoPictures = (kind: 'tops' | 'models'): string[] =>
  globSync(`demo/${kind}/*.jpg`, { cwd: PUBLIC }).sort();
