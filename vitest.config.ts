import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 60_000,
    // No test may meet the keys or the local model of whoever runs it.
    env: { WINNOW_HOME: join(tmpdir(), `winnow-test-home-${process.pid}`) },
    // Loading the engine anew for each file would take a third of the run.
    isolate: false,
    maxWorkers: '100%',
    // Left to itself, V8 would collect the whole heap several times a second, because of buffers.
    execArgv: [
      '--external-memory-accounted-in-global-limit',
      '--initial-old-space-size=512',
      '--min-semi-space-size=32',
    ],
    projects: [
      {
        extends: true,
        test: {
          name: 'engine',
          include: ['{shared,electron}/**/*.test.ts'],
          // Node runs the source as it is, and faster than Vite's rewriting of it.
          experimental: { viteModuleRunner: false, nodeLoader: false },
        },
      },
      { extends: true, test: { name: 'renderer', include: ['renderer/**/*.test.ts'], css: true } },
    ],
  },
});
