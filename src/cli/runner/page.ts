import { Engine } from '../../engine/engine.ts';
import type { Outcome } from '../../engine/errors.ts';
import { backendFromQuery } from '../../engine/network/backend.ts';
import type { Runner, WithBase64 } from './protocol.ts';

const engine = new Engine({ backend: backendFromQuery(location.search) });
const files: File[] = [];

const runner: Runner = {
  keepChosenFile: () => files.push(...(document.querySelector('input')?.files ?? [])) - 1,
  load: () => engine.load(),
  render: async (photo, garment) => withBase64(await engine.render(files[photo], files[garment])),
  pose: async (photo) => withBase64(await engine.pose(files[photo])),
};
window.runner = runner;

async function withBase64<Value extends { png: Blob }>(outcome: Outcome<Value>): Promise<Outcome<WithBase64<Value>>> {
  if (outcome.error) return outcome;
  const reader = new FileReader();
  await new Promise((resolve, reject) => {
    reader.onload = resolve;
    reader.onerror = reject;
    reader.readAsDataURL(outcome.value.png);
  });
  const url = reader.result as string;
  return { value: { ...outcome.value, png: url.slice(url.indexOf(',') + 1) } };
}
