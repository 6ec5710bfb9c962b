import type { Downloads } from '../downloads.ts';
import { chooseBackend, type Backend } from './backend.ts';
import { loadRuntime, type Network } from './runtime.ts';

const NAMES = ['parser', 'reader', 'person', 'garment', 'tryon'] as const;
type Name = (typeof NAMES)[number];

export interface Networks extends Record<Name, Network> {
  backend: Backend;
}

// A glob, so that the engine builds without them: `weft prepare` makes the data that they are trained on.
const URLS = import.meta.glob<string | undefined>('../../../models/*.onnx', {
  query: '?url',
  import: 'default',
  eager: true,
});

export async function loadNetworks(downloads: Downloads, forced?: Backend): Promise<Networks> {
  const backend = await chooseBackend(forced);
  const models = Promise.all(NAMES.map((name) => fetchModel(name, downloads)));
  try {
    return await openAll(backend, models, downloads);
  } catch (error) {
    if (forced || backend === 'wasm') throw error;
    console.warn('WebGPU could not start; using wasm.', error);
    return openAll('wasm', models, downloads);
  }
}

async function fetchModel(name: Name, downloads: Downloads): Promise<Uint8Array> {
  const url = URLS[`../../../models/${name}.onnx`];
  if (!url) throw new Error(`models/${name}.onnx is missing`);
  return downloads.fetch(url);
}

async function openAll(backend: Backend, models: Promise<Uint8Array[]>, downloads: Downloads): Promise<Networks> {
  const [open, [parser, reader, person, garment, tryon]] = await Promise.all([loadRuntime(backend, downloads), models]);
  return {
    backend,
    parser: await open(parser, false),
    reader: await open(reader, false),
    person: await open(person, true),
    garment: await open(garment, true),
    tryon: await open(tryon, false),
  };
}
