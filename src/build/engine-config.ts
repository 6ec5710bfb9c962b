import { defaultClientConditions, type UserConfig } from 'vite';
import { poseModel } from './pose-model.ts';

/** The Vite settings that any page which starts the engine needs. */
export const engineConfig = {
  base: './',
  plugins: [poseModel()],
  worker: { format: 'es', plugins: () => [poseModel()] },
  // The engine names ONNX Runtime's wasm files itself, so that only the build in use is fetched.
  resolve: { conditions: ['onnxruntime-web-use-extern-wasm', ...defaultClientConditions] },
  optimizeDeps: { exclude: ['onnxruntime-web'] },
  build: { assetsInlineLimit: 0, reportCompressedSize: false },
} satisfies UserConfig;
