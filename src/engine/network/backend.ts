import { TryOnError } from '../errors.ts';

export const BACKENDS = ['webgpu', 'wasm'] as const;
export type Backend = (typeof BACKENDS)[number];

/** WebGPU on a real GPU, else wasm: a software adapter is right, but many times slower than wasm. */
export async function chooseBackend(forced?: Backend): Promise<Backend> {
  if (forced === 'wasm') return forced;
  // ONNX Runtime's WebGPU build that we ship suspends wasm through JSPI.
  const capable = 'gpu' in navigator && 'Suspending' in WebAssembly;
  const adapter = capable ? await navigator.gpu.requestAdapter({ powerPreference: 'high-performance' }) : null;
  if (forced && !adapter) throw new TryOnError('no-webgpu');
  return forced ?? (adapter && !adapter.info.isFallbackAdapter ? 'webgpu' : 'wasm');
}

/** The back end that a page's address forces, as in `?backend=wasm`. */
export function backendFromQuery(query: string): Backend | undefined {
  const forced = new URLSearchParams(query).get('backend');
  return BACKENDS.find((backend) => backend === forced);
}
