import { Engine } from '../../engine/engine.ts';
import { toFailure, type Failure } from '../../engine/errors.ts';
import { backendFromQuery } from '../../engine/network/backend.ts';
import { setState, type Setback } from './store.ts';

export const engine = new Engine({
  backend: backendFromQuery(location.search),
  onProgress: (progress) => {
    setState({ progress });
  },
});

const WORTH_RETRYING = new Set<Failure['code']>(['download-failed', 'engine-stopped', 'internal']);
const REFUSALS = new Set<Failure['code']>([
  'empty-file',
  'file-too-large',
  'too-many-pixels',
  'not-a-picture',
  'no-person',
  'back-turned',
  'shoulders-out-of-frame',
  'not-a-top',
  'garment-on-model',
]);

/** Whether the picture is at fault, and not the device or the connection. */
export const isRefusal = ({ code }: Failure): boolean => REFUSALS.has(code);

export function toSetback(error: unknown, retry: () => Promise<void>): Setback {
  const failure = toFailure(error);
  return WORTH_RETRYING.has(failure.code)
    ? { ...failure, remedy: { label: 'Try again', run: () => void retry() } }
    : failure;
}
