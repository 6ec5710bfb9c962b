import { existsSync, statSync } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { lockSync } from 'proper-lockfile';
import { glob } from 'tinyglobby';
import writeFileAtomic from 'write-file-atomic';
import { CATALOG_FILE, parseCatalog, type Catalog } from '../../catalog/catalog.ts';
import { digest } from '../digest.ts';
import { IDS_FILE, idsScript, picturesOf, readCatalog } from '../published.ts';

export const REVIEW_FILE = 'review.html';
const PRIVATE = '.weft';
const KINDS = ['cutouts', 'thumbnails', 'covers'] as const;
const OUR_PICTURE = new RegExp(`(^|/)(${KINDS.join('|')})/[0-9a-f]{20}\\.webp$`);

/** Whether a path is that of a picture which `weft catalog` wrote. */
export const isOurPicture = (file: string): boolean => OUR_PICTURE.test(file);

/**
 * A catalogue's folder, locked until the process ends. Pictures are named by their contents and so never replaced, and
 * `catalog.json` changes by one rename: wherever a run stops, the folder holds a whole catalogue.
 */
export class OutFolder {
  readonly path: string;
  readonly earlier: Catalog | undefined;

  private constructor(folder: string) {
    this.path = folder;
    this.earlier = existsSync(this.at(CATALOG_FILE)) ? readCatalog(folder) : undefined;
  }

  static async open(folder: string): Promise<OutFolder> {
    refuseIfForeign(folder);
    const own = path.join(folder, PRIVATE);
    await mkdir(own, { recursive: true });
    try {
      const release = lockSync(own, { lockfilePath: path.join(own, 'lock') });
      // The lock's own exit hook is undone by write-file-atomic's, which patches the same methods of `process`.
      process.once('exit', () => {
        release();
      });
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== 'ELOCKED') throw cause;
      throw new Error(`Another \`weft catalog\` is writing to ${folder}. If it was killed, try again in ten seconds.`, {
        cause,
      });
    }
    await writeFileAtomic(path.join(own, '.gitignore'), '*\n');
    return new OutFolder(folder);
  }

  get cacheFolder(): string {
    return this.at(PRIVATE, 'cache');
  }

  at(...names: string[]): string {
    return path.join(this.path, ...names);
  }

  /** Gives the picture's path in the catalogue. */
  async addPicture(kind: (typeof KINDS)[number], webp: Buffer): Promise<string> {
    const name = `${kind}/${digest(webp)}.webp`;
    await mkdir(this.at(kind), { recursive: true });
    if (!existsSync(this.at(name))) await writeFileAtomic(this.at(name), webp);
    return name;
  }

  /** Replaces the catalogue, then removes those of Weft's pictures that it does not name. */
  async publish(catalog: Catalog): Promise<void> {
    await writeFileAtomic(this.at(CATALOG_FILE), `${JSON.stringify(parseCatalog(catalog), null, 1)}\n`);
    await writeFileAtomic(this.at(IDS_FILE), idsScript(catalog));
    const named = new Set(picturesOf(catalog));
    for (const file of await glob(`{${KINDS.join(',')}}/*`, { cwd: this.path })) {
      if (isOurPicture(file) && !named.has(file)) await rm(this.at(file));
    }
  }
}

/** Other files may share the folder, as long as none has the name of one that a run replaces. */
function refuseIfForeign(folder: string): void {
  if (statSync(folder, { throwIfNoEntry: false })?.isFile())
    throw new Error(`${folder} is a file. Give --out a folder.`);
  const has = (name: string): boolean => existsSync(path.join(folder, name));
  const clash = [CATALOG_FILE, REVIEW_FILE, IDS_FILE].find(has);
  if (!clash || has(PRIVATE)) return;
  try {
    if (picturesOf(readCatalog(folder)).every(isOurPicture)) return;
  } catch {
    // It is not a catalogue at all.
  }
  throw new Error(`${path.join(folder, clash)} was not written by \`weft catalog\`. Move it, or choose another --out.`);
}
