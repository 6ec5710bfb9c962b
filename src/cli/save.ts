import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { ItemError } from './failure.ts';

export async function save(file: string, contents: string, encoding: 'base64' | 'utf8'): Promise<void> {
  try {
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, contents, encoding);
  } catch (error) {
    const reason = (error as NodeJS.ErrnoException).code ?? 'unknown cause';
    throw new ItemError({
      code: 'unwritable-file',
      message: `Cannot write ${file} (${reason}). Choose another --out.`,
    });
  }
}
