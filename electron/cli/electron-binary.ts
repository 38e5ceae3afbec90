// Finds an Electron to open the window with. It never downloads one: `npm start` does that.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

export interface ElectronBinary {
  executable: string;
  origin: string;
}

const EXECUTABLES: Partial<Record<NodeJS.Platform, string>> = {
  darwin: 'Electron.app/Contents/MacOS/Electron',
  win32: 'electron.exe',
};

export function cachedElectronFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'winnow', 'electron');
}

export function findElectron(project: string): ElectronBinary | undefined {
  const places: [origin: string, folder: string | undefined][] = [
    ['ELECTRON_OVERRIDE_DIST_PATH', process.env.ELECTRON_OVERRIDE_DIST_PATH],
    ['the official download', join(project, 'node_modules/electron/dist')],
    ['conda-forge', cachedElectronFolder()],
  ];
  for (const [origin, folder] of places) {
    if (!folder) continue;
    const executable = join(folder, EXECUTABLES[process.platform] ?? 'electron');
    if (existsSync(executable)) return { executable, origin: `${origin}${versionIn(folder)}` };
  }
  return undefined;
}

function versionIn(folder: string): string {
  const file = join(folder, 'version');
  return existsSync(file) ? ` (${readFileSync(file, 'utf8').trim()})` : '';
}

export function hasDisplay(): boolean {
  return (
    process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY)
  );
}

export function electronArguments(project: string): string[] {
  // Chromium refuses to start its sandbox as root.
  return process.getuid?.() === 0 ? ['--no-sandbox', project] : [project];
}
