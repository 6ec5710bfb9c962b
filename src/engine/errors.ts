const MESSAGES = {
  'empty-file': 'This file is empty. Choose the picture again, or save a fresh copy of it.',
  'file-too-large': 'This file is over 50 MB. Save a smaller copy of the picture and try that.',
  'too-many-pixels': 'This picture is over 100 megapixels. Save a smaller copy and try that.',
  'not-a-picture': 'This file is not a picture that can be read. Choose a JPEG, PNG, HEIC, WebP or AVIF file.',
  'no-person': 'No person was found in this photo. Choose a well-lit one that shows your face and shoulders.',
  'back-turned': 'The person in this photo is turned away. Retake it upright and facing the camera.',
  'shoulders-out-of-frame':
    'The shoulders are out of frame. Retake the photo from a step further back, with both shoulders and the chest in view.',
  'not-a-top': 'This garment picture shows no top. Choose one of a single top, laid flat or on a hanger.',
  'garment-on-model':
    'This garment picture shows the top on a person. Choose one of the top alone, laid flat or on a hanger.',
  'no-webgpu': 'This browser cannot run the try-on on WebGPU. Use the wasm back end.',
  'gpu-failed': 'WebGPU failed, or gave a wrong result, on this device. Use the wasm back end.',
  'old-browser': 'This browser is too old for the try-on. Update it, or use another browser.',
  'download-failed': 'A file that the try-on needs could not be loaded. Check the connection and try again.',
  'engine-stopped': 'The try-on stopped unexpectedly. Check the connection and try again.',
  cancelled: 'The try-on was cancelled.',
} as const;

export type ErrorCode = keyof typeof MESSAGES;

/** Causes that a caller handles like a broader code, but that the user is told of in words of their own. */
const NARROWER = {
  truncated: ['not-a-picture', 'This picture is cut short: part of the file is missing. Download or save it again.'],
  'file-gone': [
    'not-a-picture',
    'This file can no longer be read. It may have been moved or changed. Choose it again.',
  ],
  'no-room': ['too-many-pixels', 'This picture is too large for this device. Save a smaller copy and try that.'],
  'damaged-download': [
    'download-failed',
    'A file that the try-on needs arrived damaged. Check the connection, or use another network, and try again.',
  ],
} as const satisfies Record<string, [ErrorCode, string]>;

const isCode = (reason: string): reason is ErrorCode => reason in MESSAGES;

/** A failure as plain data, which survives the trip out of the worker. */
export interface Failure {
  code: ErrorCode | 'internal';
  message: string;
}

/** A failure that the user can put right; its message says how. */
export class TryOnError extends Error {
  readonly code: ErrorCode;

  constructor(reason: ErrorCode | keyof typeof NARROWER, options?: ErrorOptions) {
    const [code, message] = isCode(reason) ? [reason, MESSAGES[reason]] : NARROWER[reason];
    super(message, options);
    this.code = code;
  }
}

export type Outcome<Value> = { value: Value; error?: undefined } | { value?: undefined; error: Failure };

/** Carries a failure up through several steps. */
export class Failed<Reason extends { message: string } = Failure> extends Error {
  readonly failure: Reason;

  constructor(failure: Reason) {
    super(failure.message);
    this.failure = failure;
  }
}

export function valueOf<Value>(outcome: Outcome<Value>): Value {
  if (outcome.error) throw new Failed(outcome.error);
  return outcome.value;
}

export async function attempt<Value>(job: () => Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await job() };
  } catch (error) {
    return { error: toFailure(error) };
  }
}

export function toFailure(error: unknown): Failure {
  if (error instanceof Failed) return error.failure as Failure;
  if (error instanceof TryOnError) return { code: error.code, message: error.message };
  return { code: 'internal', message: `The try-on failed: ${error instanceof Error ? error.message : String(error)}` };
}
