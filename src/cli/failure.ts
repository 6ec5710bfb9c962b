import { toFailure, type Failure, type Outcome } from '../engine/errors.ts';

export interface CommandFailure {
  code: Failure['code'] | 'unreadable-file' | 'unwritable-file' | 'bad-line' | 'name-taken';
  message: string;
}

/** A failure of one pair or photo. The command reports it and goes on to the next. */
export class ItemError extends Error {
  readonly failure: CommandFailure;

  constructor(failure: CommandFailure) {
    super(failure.message);
    this.failure = failure;
  }
}

export function unwrap<Value>(outcome: Outcome<Value>): Value {
  if (outcome.error) throw new ItemError(outcome.error);
  return outcome.value;
}

export const describeFailure = (error: unknown): CommandFailure =>
  error instanceof ItemError ? error.failure : toFailure(error);
