const MESSAGES = {
  'empty-file': 'This file is empty. Choose the picture again, or save a fresh copy of it.',
  'file-too-large': 'This file is over 50 MB. Save a smaller copy of the picture and try that.',
  'too-many-pixels': 'This picture is over 100 megapixels. Save a smaller copy and try that.',
  'not-a-picture': 'This file is not a picture that can be read. Choose a whole JPEG, PNG, WebP or AVIF file.',
  'no-person': 'No person was found in this photo. Choose a well-lit one that shows your face and shoulders.',
  'back-turned': 'The person in this photo is turned away. Retake it upright and facing the camera.',
  'shoulders-out-of-frame':
    'The shoulders are out of frame. Retake the photo from a step further back, with both shoulders and the chest in view.',
  'not-a-top': 'This garment picture shows no top. Choose one of a single top, laid flat or on a hanger.',
  'garment-on-model':
    'This garment picture shows the top on a person. Choose one of the top alone, laid flat or on a hanger.',
  'no-webgpu': 'This browser cannot run the try-on on WebGPU. Use the wasm back end.',
  'download-failed': 'A file that the try-on needs could not be loaded. Check the connection and try again.',
  'engine-stopped': 'The try-on stopped unexpectedly. Check the connection and try again.',
  cancelled: 'The try-on was cancelled.',
} as const;

export type ErrorCode = keyof typeof MESSAGES;

/** A failure as plain data, which survives the trip out of the worker. */
export interface Failure {
  code: ErrorCode | 'internal';
  message: string;
}

/** A failure that the user can put right; its message says how. */
export class TryOnError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, options?: ErrorOptions) {
    super(MESSAGES[code], options);
    this.code = code;
  }
}

export type Outcome<Value> = { value: Value; error?: undefined } | { value?: undefined; error: Failure };

export async function attempt<Value>(job: () => Promise<Value>): Promise<Outcome<Value>> {
  try {
    return { value: await job() };
  } catch (error) {
    return { error: toFailure(error) };
  }
}

export function toFailure(error: unknown): Failure {
  if (error instanceof TryOnError) return { code: error.code, message: error.message };
  return { code: 'internal', message: `The try-on failed: ${error instanceof Error ? error.message : String(error)}` };
}
