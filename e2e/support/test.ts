// Gives each test a folder of its own, the built command line, and real windows.

import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { Engine } from '../../electron/engine/engine.ts';
import { newFolder, writeFiles } from '../../electron/engine/testing/folders.ts';
import { launchApp, PROJECT } from './launch.ts';

// Playwright forces colour on its workers. Their commands would warn of that wherever NO_COLOR is set.
delete process.env.FORCE_COLOR;

export { expect };
export const REVIEWER = 'reviewer-a';
export const CLI = join(PROJECT, 'bin/winnow.js');
/** Imitating a graphics card takes a tenth of the tests' time. */
const NO_GRAPHICS_CARD = ['--disable-gpu', '--disable-software-rasterizer'];
export const turn = (number) => `short-weight.turn-${String(number).padStart(2, '0')}`;
export const turnFile = (number) =>
  `experiments/captures/turn-${String(number).padStart(2, '0')}.capture.json`;
export const parseLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
export const readLines = (path) => parseLines(readFileSync(path, 'utf8'));

/** The things on screen that tests keep looking for. */
export function screenOf(page) {
  const screen = {
    heading: page.getByRole('heading', { level: 1 }),
    header: page.locator('.record-header'),
    rows: page.getByRole('rowgroup').getByRole('row'),
    messages: page.getByRole('status', { name: 'Messages' }),
    editor: page.locator('.monaco-editor .view-lines'),
    section: (name) => page.getByRole('navigation').getByTitle(name, { exact: true }),
    button: (name) => page.getByRole('button', { name, exact: true }),
    async press(...keys) {
      for (const key of keys) await page.keyboard.press(key);
    },
    async search(query) {
      await page.keyboard.press('/');
      await expect(page.getByRole('combobox', { name: 'Search' })).toBeFocused();
      await page.keyboard.type(query);
      await page.keyboard.press('Enter');
    },
    async openRecord(id) {
      await screen.search(`id:${id}`);
      await expect(screen.rows).toHaveCount(1);
      await expect(screen.rows).toContainText(id);
      await page.keyboard.press('Enter');
      await expect(screen.heading).toHaveText(id);
    },
    async writeBack(count) {
      await screen.button(`Write back ${count}`).click();
      await page.getByRole('button', { name: `Write ${count} record` }).click();
    },
    /** Selects text in the editor through its own Find. */
    async selectInEditor(text) {
      await expect(page.locator('.monaco-editor.focused')).toBeVisible();
      await screen.press('Control+Home', 'Control+f');
      await expect(page.getByRole('textbox', { name: 'Find' })).toBeFocused();
      await page.keyboard.insertText(text);
      await expect(page.locator('.matchesCount')).toContainText('1 of');
      await page.keyboard.press('Escape');
    },
  };
  return screen;
}

// biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
async function temporaryFolder({}, use) {
  const folder = newFolder();
  await use(folder);
  rmSync(folder, { recursive: true, force: true });
}

export const test = base.extend({
  folder: temporaryFolder,
  home: ({ folder }, use) => use(join(folder, 'home')),

  /** A copy of the sample corpus. */
  sample: ({ folder }, use) => {
    cpSync(join(PROJECT, 'resources/sample'), join(folder, 'sample'), { recursive: true });
    return use(join(folder, 'sample'));
  },

  /** Runs the command line on the same default workspace as the window. */
  winnow: ({ folder, home }, use) =>
    use((args, { env, ...options } = {}) => {
      const environment = { ...process.env, WINNOW_HOME: home, WINNOW_WORKSPACE: '', ...env };
      const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
        cwd: folder,
        env: environment,
        ...options,
      });
      return {
        status,
        bytes: stdout,
        stdout: String(stdout),
        stderr: String(stderr),
        json: () => JSON.parse(stdout),
      };
    }),

  /** A worker's windows share their compiled code, as a user's launches do. */
  codeCache: [temporaryFolder, { scope: 'worker' }],

  /** Opens a window. A test fails if a page that it opened throws. */
  open: async ({ home, codeCache }, use) => {
    const [apps, errors] = [[], []];
    mkdirSync(join(home, 'window'), { recursive: true });
    symlinkSync(codeCache, join(home, 'window/Code Cache'), 'junction');
    await use(async (args = [], { isFirstRun = false, executable } = {}) => {
      if (!isFirstRun && apps.length === 0)
        writeFiles(home, { 'settings.json': { reviewer: REVIEWER } });
      const running = await launchApp(home, [...args, ...NO_GRAPHICS_CARD], executable);
      apps.push(running.app);
      running.page.on('pageerror', (error) => errors.push(error.stack || error.message));
      return { ...running, ...screenOf(running.page) };
    });
    for (const app of apps) await app.close().catch(() => {});
    expect(errors).toEqual([]);
  },

  /** Imports the sample into the default workspace, here, where the engine is loaded already. */
  imported: async ({ home, sample }, use) => {
    mkdirSync(home, { recursive: true });
    {
      using engine = new Engine(join(home, 'Default.winnow'));
      await engine.run('importFiles', { paths: [sample] }, { author: '' });
      // A window would do the same in the background, at several times the cost.
      await engine.run('countRecords', { query: 'has:evidence has:near-duplicate signal:*' });
    }
    await use();
  },

  /** A window on the imported sample. */
  desk: async ({ open, imported: _ }, use) => {
    const window = await open();
    await expect(window.rows.first()).toBeVisible();
    // A window takes seconds to start, so checks that do not disturb each other share one.
    const step = (title, body) =>
      base.step(title, async () => {
        await window.section('Captures').click();
        await expect(window.rows.nth(1)).toBeVisible();
        await body();
      });
    await use({ ...window, step });
  },
});
