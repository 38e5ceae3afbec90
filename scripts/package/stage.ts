// What goes into a package is listed here, so that nothing gets in by lying in the checkout.
import { cpSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { NODE_PACKAGE } from '../../bin/node-package.js';
import { PROJECT } from '../setup/run.ts';

const SQLITE = 'node_modules/better-sqlite3';
const SYSTEM = `${process.platform}-${process.arch}`;

const ENGINE = [
  'LICENSE',
  'dist/node',
  'schemas/commonplace',
  `${SQLITE}/LICENSE`,
  `${SQLITE}/lib`,
  `${SQLITE}/prebuilds/${SYSTEM}.node`,
];

function copy(paths: string[], folder: string): void {
  for (const path of paths) cpSync(join(PROJECT, path), join(folder, path), { recursive: true });
}

function copyManifest(path: string, folder: string, keys: string[], more = {}): void {
  const manifest = JSON.parse(readFileSync(join(PROJECT, path), 'utf8'));
  const kept = Object.fromEntries(keys.map((key) => [key, manifest[key]]));
  writeFileSync(join(folder, path), JSON.stringify({ ...kept, ...more }, null, 2));
}

function copyEngine(folder: string): void {
  copy(ENGINE, folder);
  const about = ['name', 'version', 'license', 'main'];
  copyManifest(`${SQLITE}/package.json`, folder, [...about, 'exports']);
  copyManifest(
    'package.json',
    folder,
    [...about, 'productName', 'desktopName', 'description', 'author', 'type', 'imports'],
    { dependencies: { 'better-sqlite3': '*' } },
  );
}

/** Gives the folder that becomes `app.asar`. */
export function stageApplication(): string {
  const folder = join(PROJECT, 'release/app');
  rmSync(folder, { recursive: true, force: true });
  copyEngine(folder);
  copy(['dist/preload', 'dist/renderer', 'resources/icon.png'], folder);
  return folder;
}

/** A fuse keeps Electron from running as Node, so the command line brings the Node that runs this script. */
export function addCommandLine(resources: string): void {
  const folder = join(resources, 'cli');
  copyEngine(folder);
  copy(['bin'], folder);
  const node = realpathSync(process.execPath);
  cpSync(node, join(folder, basename(node)));
  cpSync(join(PROJECT, 'node_modules', NODE_PACKAGE, 'LICENSE'), join(folder, 'LICENSE.node.txt'));

  const launcher = process.platform === 'win32' ? 'winnow.cmd' : 'winnow';
  cpSync(join(import.meta.dirname, launcher), join(folder, launcher));
  if (process.platform === 'linux')
    symlinkSync('resources/cli/winnow', join(resources, '../winnow'));
}
