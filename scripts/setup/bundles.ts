import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import react from '@vitejs/plugin-react';
import { build, type InlineConfig } from 'vite';
import { PROJECT } from './run.ts';

const inProject = (path: string): string => join(PROJECT, path);
/** Of the libraries that a bundle holds. */
const LICENCES = { fileName: 'LICENCES.md' };
/** The local model runs on this. The engine reads it from beside the bundle. */
const ONNX_RUNTIME = 'ort-wasm-simd-threaded.wasm';
const common: InlineConfig = { configFile: false, root: PROJECT, logLevel: 'warn' };

/** Main process, engine process and command line. Only SQLite's native module stays outside. */
const nodeBundle: InlineConfig = {
  ...common,
  ssr: {
    noExternal: true,
    external: ['electron', 'better-sqlite3'],
    resolve: { mainFields: ['module', 'main'] },
  },
  build: {
    ssr: true,
    license: LICENCES,
    target: 'node24',
    outDir: inProject('dist/node'),
    rolldownOptions: {
      input: {
        main: inProject('electron/main/main.ts'),
        engine: inProject('electron/main/engine-process.ts'),
        worker: inProject('electron/engine/threads/worker.ts'),
        'light-worker': inProject('electron/engine/threads/light-worker.ts'),
        cli: inProject('electron/cli/main.ts'),
      },
      // Chunks sit beside the entries, so that paths from `import.meta` mean the same in both.
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
};

/** A sandboxed preload script must be a single CommonJS file. */
const preloadBundle: InlineConfig = {
  ...common,
  build: {
    outDir: inProject('dist/preload'),
    minify: false,
    lib: { entry: inProject('electron/preload/preload.ts'), formats: ['cjs'], fileName: 'preload' },
    rolldownOptions: { external: ['electron'] },
  },
};

const rendererBundle: InlineConfig = {
  ...common,
  root: inProject('renderer'),
  plugins: [react()],
  worker: { format: 'es' },
  build: {
    outDir: inProject('dist/renderer'),
    emptyOutDir: true,
    license: LICENCES,
    // The content security policy allows no data: URLs for fonts.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 8000,
  },
};

export async function buildAll(): Promise<void> {
  for (const bundle of [nodeBundle, preloadBundle, rendererBundle]) await build(bundle);
  copyFileSync(
    new URL(import.meta.resolve(`onnxruntime-web/${ONNX_RUNTIME}`)),
    inProject(`dist/node/${ONNX_RUNTIME}`),
  );
}
