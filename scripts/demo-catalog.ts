// Makes `public/catalog` from the demo shop's feed, with `weft catalog`.
import { execFileSync } from 'node:child_process';
import { cp, rm } from 'node:fs/promises';
import path from 'node:path';
import { CACHE, ROOT } from '../src/build/paths.ts';
import { publishedFiles } from '../src/cli/published.ts';

const FEED = path.join(ROOT, 'public', 'demo', 'tops', 'feed.tsv');
const TARGET = path.join(ROOT, 'public', 'catalog');
// Everything in `public` is published, and the review page and the cache must not be.
const work = path.join(CACHE, 'demo-catalog');

const weft = path.join(ROOT, 'src', 'cli', 'main.ts');
execFileSync(process.execPath, [weft, 'catalog', FEED, '--out', work], { stdio: 'inherit' });
await rm(TARGET, { recursive: true, force: true });
for (const name of publishedFiles(work).keys()) await cp(path.join(work, name), path.join(TARGET, name));
