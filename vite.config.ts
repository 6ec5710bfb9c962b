import react from '@vitejs/plugin-react';
import { defineConfig, mergeConfig } from 'vite';
import { demoPictures } from './src/build/demo-pictures.ts';
import { engineConfig } from './src/build/engine-config.ts';
import { HEADERS } from './src/build/headers.ts';

export default mergeConfig(
  engineConfig,
  defineConfig({
    plugins: [react()],
    define: { DEMO_PICTURES: JSON.stringify({ tops: demoPictures('tops'), models: demoPictures('models') }) },
    server: { headers: HEADERS, watch: { ignored: ['**/models/training/**'] } },
    optimizeDeps: { entries: ['index.html', 'src/engine/worker.ts'] },
  }),
);
