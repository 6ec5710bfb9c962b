import type { ReactElement } from 'react';
import { refresh, save, useFittingRoom } from '../state/fitting-room.ts';
import { LoadBar } from './LoadBar.tsx';
import { LookCanvas } from './LookCanvas.tsx';
import { Preview } from './Preview.tsx';

const WORTH_RETRYING = new Set(['download-failed', 'engine-stopped', 'internal']);

export function Stage(): ReactElement {
  const { chosen, look, busy, saving, failure, backend, progress } = useFittingRoom();
  return (
    <section className="stage" aria-label="Result">
      <div className="mirror" aria-busy={busy}>
        {look ? <LookCanvas look={look} /> : chosen.photo && <Preview url={chosen.photo.url} />}
      </div>
      <div className="overlay">
        <div role="status">
          {busy && <div className="note">{backend ? 'Fitting…' : <LoadBar progress={progress} />}</div>}
        </div>
        {failure && (
          <div className="note failure">
            <p role="alert">{failure.message}</p>
            {WORTH_RETRYING.has(failure.code) && (
              <button className="action" onClick={() => void refresh()}>
                Try again
              </button>
            )}
          </div>
        )}
      </div>
      {look && (
        <button className="action save" disabled={saving || busy} onClick={() => void save()}>
          {saving ? 'Saving…' : 'Download'}
        </button>
      )}
    </section>
  );
}
