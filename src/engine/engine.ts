import { proxy, wrap, type Remote } from 'comlink';
import pLimit from 'p-limit';
import type { LoadProgress } from './downloads.ts';
import { toFailure, TryOnError, type Outcome } from './errors.ts';
import type { Backend } from './network/backend.ts';
import type { Source } from './pipeline.ts';
import type { EngineWorker, Pose, Rendered } from './worker.ts';

export interface EngineOptions {
  /** Forces a back end. Left out, it is WebGPU on a real GPU and wasm elsewhere. */
  backend?: Backend;
  onProgress?: (progress: LoadProgress) => void;
}

interface Connection {
  remote: Promise<Remote<EngineWorker>>;
  /** Rejects if the worker fails to start, or dies. */
  lost: Promise<never>;
}

/**
 * The try-on engine, which runs in a worker of its own. Calls run one at a time, in order, and report failures in
 * their outcome. Pass the same `Blob` again, and its preparation is not repeated.
 *
 * @example
 * const { value, error } = await new Engine().render(photo, garment);
 */
export class Engine {
  readonly #options: EngineOptions;
  readonly #queue = pLimit(1);
  readonly #keys = new WeakMap<Blob, number>();
  #nextKey = 0;
  #connection: Connection | undefined;

  constructor(options: EngineOptions = {}) {
    this.#options = options;
  }

  /** Fetches and starts the models ahead of their first use, and says where they run. */
  load(): Promise<Outcome<Backend>> {
    return this.#call((worker) => worker.load());
  }

  /** The try-on at screen size. If `signal` aborts while the call waits its turn, no work is done for it. */
  preview(photo: Blob, garment: Blob, signal?: AbortSignal): Promise<Outcome<ImageBitmap>> {
    return this.#call((worker) => worker.preview(this.#source(photo), this.#source(garment)), signal);
  }

  /** The try-on as a PNG of the upright photo's size. */
  render(photo: Blob, garment: Blob, signal?: AbortSignal): Promise<Outcome<Rendered>> {
    return this.#call((worker) => worker.render(this.#source(photo), this.#source(garment)), signal);
  }

  /** The pose and window that the networks would get for this photo. It needs none of them. */
  pose(photo: Blob): Promise<Outcome<Pose>> {
    return this.#call((worker) => worker.pose(photo));
  }

  #call<Value>(
    job: (worker: Remote<EngineWorker>) => Promise<Outcome<Value>>,
    signal?: AbortSignal,
  ): Promise<Outcome<Value>> {
    return this.#queue(() => {
      if (signal?.aborted) throw new TryOnError('cancelled');
      const { remote, lost } = (this.#connection ??= this.#connect());
      return Promise.race([remote.then(job), lost]);
    }).catch((error: unknown) => ({ error: toFailure(error) }));
  }

  #connect(): Connection {
    const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const lost = new Promise<never>((_, reject) => {
      worker.onerror = (cause) => {
        worker.terminate();
        this.#connection = undefined;
        reject(new TryOnError('engine-stopped', { cause }));
      };
    });
    const { backend, onProgress } = this.#options;
    const report = proxy((progress: LoadProgress) => onProgress?.(progress));
    return { remote: new (wrap<typeof EngineWorker>(worker))(backend, report), lost };
  }

  #source(file: Blob): Source {
    const key = this.#keys.get(file) ?? this.#nextKey++;
    this.#keys.set(file, key);
    return { key, file };
  }
}
