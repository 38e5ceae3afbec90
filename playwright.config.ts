import { defineConfig } from '@playwright/test';

/** These need data that is no part of the project, and skip without it. */
const ON_REAL_DATA = ['real-data.spec.ts', 'public-agreement.spec.ts'];

export default defineConfig({
  testDir: 'e2e',
  // Each window is several processes, so more at once only slow each other down.
  workers: 2,
  fullyParallel: true,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  // Real windows on a busy machine can miss a click. A second try is reported, by name.
  retries: 1,
  forbidOnly: true,
  // Node runs the engine's source as it is.
  build: { external: ['**/electron/**', '**/shared/**'] },
  projects: [
    { name: 'main', testIgnore: ['packages/**', ...ON_REAL_DATA] },
    { name: 'real-data', testMatch: ON_REAL_DATA },
    // These need `npm run package` and the npm registry, so they are no part of `npm test`.
    { name: 'packages', testMatch: 'packages/*.spec.ts', timeout: 600_000 },
  ],
  reporter: 'list',
});
