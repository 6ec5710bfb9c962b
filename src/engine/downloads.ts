import { TryOnError } from './errors.ts';

export interface LoadProgress {
  /** Bytes so far, over every file that has been asked for. */
  loaded: number;
  /** The sizes that the server has declared so far. A compressing server declares less than arrives. */
  total: number;
}

/** Fetches the app's own files, and reports their progress as one figure. */
export class Downloads {
  readonly #progress: LoadProgress = { loaded: 0, total: 0 };
  readonly #report?: (progress: LoadProgress) => void;

  constructor(report?: (progress: LoadProgress) => void) {
    this.#report = report;
  }

  async fetch(url: string): Promise<Uint8Array<ArrayBuffer>> {
    try {
      const response = await fetch(url);
      if (!response.ok || !response.body) throw new Error(`${url} answered ${response.status}`);
      this.#progress.total += Number(response.headers.get('Content-Length'));
      const counter = new TransformStream<Uint8Array, Uint8Array>({
        transform: (chunk, stream) => {
          this.#progress.loaded += chunk.length;
          this.#report?.({ ...this.#progress });
          stream.enqueue(chunk);
        },
      });
      return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
    } catch (cause) {
      throw new TryOnError('download-failed', { cause });
    }
  }
}
