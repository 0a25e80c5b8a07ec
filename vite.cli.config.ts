// Bundles the command line. Its dependencies stay outside the bundle, where Node finds them.
import { defineConfig } from 'vite';

export default defineConfig({
  publicDir: false,
  build: {
    ssr: 'src/cli/main.ts',
    outDir: 'dist/cli',
    target: 'node20',
    // src/cli/folders.ts counts on every chunk lying directly in the output folder.
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
});
