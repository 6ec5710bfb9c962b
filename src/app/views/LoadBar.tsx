import type { ReactElement } from 'react';
import type { LoadProgress } from '../../engine/downloads.ts';

export function LoadBar({ progress }: { progress?: LoadProgress }): ReactElement {
  const known = progress && progress.loaded <= progress.total;
  return (
    <>
      Getting the fitting room ready
      {/* Hidden from the live region, which would read out every change. */}
      {progress && <span aria-hidden="true"> · {(progress.loaded / 1e6).toFixed(0)} MB</span>}
      <progress aria-label="Loading" value={known ? progress.loaded / progress.total : undefined} />
    </>
  );
}
