import type { Outcome } from '../../engine/errors.ts';
import type { Backend } from '../../engine/network/backend.ts';
import type { Pose, Rendered } from '../../engine/worker.ts';

/** Only JSON crosses from the page to the command. */
export type WithBase64<Value> = Omit<Value, 'png'> & { png: string };

/** What the command can ask of the page. Files go in through the page's file input, and are then named by number. */
export interface Runner {
  keepChosenFile(): number;
  load(): Promise<Outcome<Backend>>;
  render(photo: number, garment: number): Promise<Outcome<WithBase64<Rendered>>>;
  pose(photo: number): Promise<Outcome<WithBase64<Pose>>>;
}

declare global {
  interface Window {
    runner: Runner;
  }
}
