import path from 'node:path';

export const ROOT = path.join(import.meta.dirname, '..', '..');
export const CACHE = path.join(ROOT, 'node_modules', '.cache', 'weft');
