// Starts the built application in real Electron. Tests, the benchmark and the screenshots share it.
import { resolve } from 'node:path';
import { _electron, type ElectronApplication, type Page } from 'playwright';
import { electronArguments, findElectron } from '../../electron/cli/window/find-electron.ts';

export const PROJECT = resolve(import.meta.dirname, '../..');
export const ELECTRON = findElectron(PROJECT)?.executable;

export interface RunningApp {
  app: ElectronApplication;
  page: Page;
  resize(width: number, height: number): Promise<void>;
  /** Makes the next file dialog answer with a path, since Playwright cannot drive native dialogs. */
  answerDialog(path: string): Promise<void>;
  /** Gives the path at which the last save dialog was told to start. */
  savePathOffered(): Promise<string>;
}

/** `home` stands in for the user's data folder. */
export function environmentOf(home: string): Record<string, string> {
  const { WINNOW_WORKSPACE: _, ELECTRON_RUN_AS_NODE: __, ...env } = process.env;
  return { ...env, WINNOW_HOME: home };
}

/**
 * The display's own pointer reports itself whenever another window opens or closes above it, which
 * ends a drag or a hover that a test has begun. Playwright's mouse does not go through the display.
 */
function ignoreRealPointer(app: ElectronApplication): Promise<void> {
  return app.evaluate(({ BrowserWindow }) => {
    for (const window of BrowserWindow.getAllWindows()) window.setIgnoreMouseEvents(true);
  });
}

export async function launchApp(
  home: string,
  args: string[] = [],
  executablePath = ELECTRON,
): Promise<RunningApp> {
  const app = await _electron.launch({
    executablePath,
    args: [...electronArguments(PROJECT), ...args],
    env: environmentOf(home),
  });
  const page = await app.firstWindow();
  await ignoreRealPointer(app);
  return {
    app,
    page,
    async resize(width, height) {
      await app.evaluate(
        ({ BrowserWindow }, size) =>
          BrowserWindow.getAllWindows()[0]?.setContentSize(size.width, size.height),
        { width, height },
      );
      await page.waitForFunction(
        (wanted) => Math.round(window.innerWidth * devicePixelRatio) === wanted,
        width,
      );
    },
    answerDialog: (path) =>
      app.evaluate(({ dialog }, chosen) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [chosen] });
        dialog.showSaveDialog = async (...given: unknown[]) => {
          Reflect.set(dialog, 'lastOptions', given.at(-1));
          return { canceled: false, filePath: chosen };
        };
      }, path),
    savePathOffered: () =>
      app.evaluate(({ dialog }) => Reflect.get(dialog, 'lastOptions').defaultPath),
  };
}
