import { defineConfig } from 'vite';

export default defineConfig({
  // So that the built page works from any folder of any server.
  base: './',
  worker: { format: 'es' },
  // three.js is most of one chunk, and the first frame needs all of it.
  build: { chunkSizeWarningLimit: 1000 },
  // These allow memory to be shared with workers, so that a bake can be asked to stop. The page works without them.
  preview: {
    headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
  },
});
