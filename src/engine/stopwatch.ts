/** Milliseconds by stage. A stage whose result was at hand is absent. */
export type Timings = Record<string, number>;

export class Stopwatch {
  readonly timings: Timings = {};
  #last = performance.now();

  /** Gives the time since the last lap to `stage`. */
  lap(stage: string): void {
    const now = performance.now();
    this.timings[stage] = now - this.#last;
    this.#last = now;
  }
}
