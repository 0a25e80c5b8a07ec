// Bundles the command line. Its dependencies stay outside the bundle, where Node finds them.
import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { defineConfig, type Plugin } from 'vite';

/** npm marks a bin as executable only when it links it, and a rebuild would lose the mark. */
const executable: Plugin = {
  name: 'executable',
  writeBundle: ({ dir }) => chmod(join(dir!, 'main.js'), 0o755),
};

export default defineConfig({
  plugins: [executable],
  publicDir: false,
  build: {
    ssr: true,
    outDir: 'dist/cli',
    target: 'node20',
    // src/cli/folders.ts counts on every chunk lying directly in the output folder.
    rolldownOptions: {
      input: ['src/cli/main.ts', 'src/cli/helper.ts'],
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
