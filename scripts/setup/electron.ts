import { join } from 'node:path';
import { cachedElectronFolder, findElectron } from '../../electron/cli/electron-binary.ts';
import { canUseConda, installFromConda } from './conda-electron.ts';
import { PROJECT, run, stop } from './run.ts';
import { ensureSystemPackages, WINDOW_PACKAGES } from './system-packages.ts';

const DOWNLOAD_TIMEOUT_MS = 300_000;

const WAYS = `Electron could not be found or fetched. Any one of these will do:

  1. Set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds Electron 41 or later.
  2. Connect to the internet and run this again, to download the official build.
  3. On x64 Linux, put micromamba on the PATH and run this again, to use conda-forge's build.
`;

function fetchElectron(): void {
  console.error('Downloading Electron…');
  const installer = join(PROJECT, 'node_modules/electron/install.js');
  if (run(process.execPath, [installer], { stdio: 'ignore', timeout: DOWNLOAD_TIMEOUT_MS })) return;
  if (!canUseConda()) return;

  console.error('The official download is out of reach. Trying conda-forge…');
  try {
    installFromConda(cachedElectronFolder());
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
  }
}

/** Makes sure that Electron can start here, and returns its executable. */
export function ensureElectron(): string {
  ensureSystemPackages(WINDOW_PACKAGES);
  if (!findElectron(PROJECT)) fetchElectron();
  const found = findElectron(PROJECT) ?? stop(WAYS);
  console.error(`Using Electron from ${found.origin}.`);
  return found.executable;
}
