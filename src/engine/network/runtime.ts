import type { InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import gpuScript from 'onnxruntime-web/ort-wasm-simd-threaded.jspi.mjs?url';
import gpuBinary from 'onnxruntime-web/ort-wasm-simd-threaded.jspi.wasm?url';
import cpuScript from 'onnxruntime-web/ort-wasm-simd-threaded.mjs?url';
import cpuBinary from 'onnxruntime-web/ort-wasm-simd-threaded.wasm?url';
import type { Downloads } from '../downloads.ts';
import type { Size } from '../raster/geometry.ts';
import type { Backend } from './backend.ts';
import type { Values } from './layout.ts';

const BUILDS = {
  webgpu: { module: () => import('onnxruntime-web/jspi'), script: gpuScript, binary: gpuBinary },
  wasm: { module: () => import('onnxruntime-web/wasm'), script: cpuScript, binary: cpuBinary },
};

/** One network's outputs on their way to another. On WebGPU they never leave the GPU. */
export type Features = Readonly<Record<string, Tensor>>;

export function releaseFeatures(features: Features): void {
  for (const tensor of Object.values(features)) tensor.dispose();
}

export interface Network {
  /** The height and width of an NCHW input, as the file declares them. */
  inputSize(name: string): Size;
  /** Inputs that the graph does not name are ignored. */
  run(inputs: Record<string, Values>, features?: Features): Promise<Features>;
}

/** `keepOnDevice` is for outputs that only feed another network. */
export type OpenNetwork = (model: Uint8Array, keepOnDevice: boolean) => Promise<Network>;

/** Fetches the one build of ONNX Runtime that the back end needs. No other module calls it. */
export async function loadRuntime(backend: Backend, downloads: Downloads): Promise<OpenNetwork> {
  const build = BUILDS[backend];
  const [ort, wasmBinary] = await Promise.all([build.module(), downloads.fetch(build.binary)]);
  ort.env.wasm.wasmPaths = { mjs: build.script, wasm: build.binary };
  ort.env.wasm.wasmBinary = wasmBinary;

  return async (model, keepOnDevice) => {
    const onGpu: InferenceSession.SessionOptions = {
      // In the default layout, a 3×3 Conv is wrong if its input channels are a multiple of 3 but not of 4 (6, 9, 150…).
      executionProviders: [{ name: 'webgpu', preferredLayout: 'NCHW' }],
      preferredOutputLocation: keepOnDevice ? 'gpu-buffer' : 'cpu',
      extra: { session: { disable_cpu_ep_fallback: '1' } },
    };
    const session = await ort.InferenceSession.create(
      model,
      backend === 'webgpu' ? onGpu : { executionProviders: ['wasm'] },
    );
    return {
      inputSize(name) {
        const input = session.inputMetadata.find((declared) => declared.name === name);
        if (!input?.isTensor) throw new Error(`the network has no input named ${name}`);
        return { height: Number(input.shape[2]), width: Number(input.shape[3]) };
      },
      run(inputs, features = {}) {
        const tensor = (name: string): Tensor =>
          name in inputs ? new ort.Tensor('float32', inputs[name].data, inputs[name].dims) : features[name];
        return session.run(Object.fromEntries(session.inputNames.map((name) => [name, tensor(name)])));
      },
    };
  };
}
