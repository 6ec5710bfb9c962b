import { useId, type ChangeEvent, type ReactElement } from 'react';
import type { Choice } from '../state/choices.ts';
import { choose, upload, useFittingRoom, type Slot } from '../state/fitting-room.ts';
import { Preview } from './Preview.tsx';

interface PickerProps {
  slot: Slot;
  heading: string;
  hint: string;
  choices: Choice[];
}

const UPLOAD_LABELS = { photo: 'Your photo', top: 'Your own top' };

export function Picker({ slot, heading, hint, choices }: PickerProps): ReactElement {
  const chosen = useFittingRoom((state) => state.chosen[slot]);
  const own = useFittingRoom((state) => state.uploads[slot]);
  const id = useId();

  function takeFile({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.item(0);
    if (file) upload(slot, file);
    // Otherwise choosing the same file again would fire no event.
    target.value = '';
  }

  return (
    <section aria-labelledby={id}>
      <h2 id={id}>{heading}</h2>
      <div className="tiles">
        <label className="tile upload">
          <input type="file" accept="image/*" aria-describedby={`${id}-hint`} onChange={takeFile} />
          <span className="frame" aria-hidden="true" />
          {UPLOAD_LABELS[slot]}
        </label>
        {(own ? [own, ...choices] : choices).map((choice) => (
          <button
            key={choice.url}
            className="tile"
            aria-pressed={choice === chosen}
            onClick={() => {
              choose(slot, choice);
            }}
          >
            <span className="frame">
              <Preview url={choice.url} />
            </span>
            {choice === own ? 'Uploaded' : choice.title}
          </button>
        ))}
      </div>
      <p className="hint" id={`${id}-hint`}>
        {hint}
      </p>
    </section>
  );
}
