import { Failed, toFailure, type Failure } from '../engine/errors.ts';

export interface CommandFailure {
  code: Failure['code'] | 'unreadable-file' | 'unwritable-file' | 'bad-line' | 'name-taken';
  message: string;
}

/** A failure of one pair or photo. The command reports it and goes on to the next. */
export class ItemError extends Failed<CommandFailure> {}

export const describeFailure: (error: unknown) => CommandFailure = toFailure;
