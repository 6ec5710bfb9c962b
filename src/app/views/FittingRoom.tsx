import type { ReactElement } from 'react';
import { DEMO_MODELS, DEMO_TOPS } from '../state/choices.ts';
import { useFittingRoom } from '../state/fitting-room.ts';
import { Picker } from './Picker.tsx';
import { Stage } from './Stage.tsx';

const BACKEND_NAMES = { webgpu: 'your graphics chip (WebGPU)', wasm: 'your processor (WebAssembly)' };

export function FittingRoom(): ReactElement {
  const backend = useFittingRoom((state) => state.backend);
  return (
    <div className="page">
      <header>
        <h1>Weft</h1>
        <p>See it on you first.</p>
      </header>
      <main>
        <Stage />
        <div className="pickers">
          <Picker
            slot="top"
            heading="Pick a top"
            choices={DEMO_TOPS}
            hint="Your own works best laid flat or on a hanger."
          />
          <Picker
            slot="photo"
            heading="Who wears it"
            choices={DEMO_MODELS}
            hint="Face the camera, with both shoulders in view."
          />
        </div>
      </main>
      <footer>
        <p>Your photo stays on this device. This previews the look, not the size.</p>
        {backend && <p>Running on {BACKEND_NAMES[backend]}</p>}
      </footer>
    </div>
  );
}
