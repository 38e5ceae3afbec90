// Installs the npm dependencies when they are absent or out of date. This is plain JavaScript
// because at first it runs on the system's Node; every later script runs on the Node that it installs.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { NODE_PACKAGE } from '../bin/node-package.js';

const REQUIRED_NODE = 24;
const project = fileURLToPath(new URL('..', import.meta.url));
const modules = join(project, 'node_modules');
const oldNodes = join(project, '.old-node');
const stamp = join(modules, '.winnow-lock-hash');
const lockHash = createHash('sha256')
  .update(readFileSync(join(project, 'package-lock.json')))
  .digest('hex');

/** @param {string} message @returns {never} */
function stop(message) {
  console.error(message);
  process.exit(2);
}

/**
 * Once there is a Node in `node_modules`, npm runs this script on it, and `npm ci` is about to
 * delete it. Windows lets a running program be moved, but not deleted.
 */
function moveOwnNodeAside() {
  if (!process.execPath.startsWith(modules + sep)) return;
  // Without its links, npm and a later try both find the system's Node.
  rmSync(join(modules, '.bin'), { recursive: true, force: true });
  mkdirSync(oldNodes, { recursive: true });
  renameSync(process.execPath, join(oldNodes, String(process.pid)));
}

function removeOldNodes() {
  try {
    rmSync(oldNodes, { recursive: true, force: true });
  } catch {
    // On Windows it is still running, and the next run of this script removes it.
  }
}

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { cwd: project, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) stop(`"${command}" failed, so Winnow's dependencies are not installed.`);
}

/** Asks the Node that the next script will run on, which need not be this one. */
function hasRequiredNode() {
  const { stdout } = spawnSync('node --version', { shell: true, encoding: 'utf8' });
  return Number.parseInt(stdout.slice(1), 10) >= REQUIRED_NODE;
}

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lockHash) {
  console.error('Installing dependencies…');
  moveOwnNodeAside();
  // SQLite ships prebuilt, but npm would still start node-gyp for it, which needs a compiler.
  run('npm ci --include=dev --include=optional --ignore-scripts --loglevel=error');
  writeFileSync(stamp, lockHash);
}
removeOldNodes();

// npm 10 removes the link to Node when it discards the packages for other systems.
if (!hasRequiredNode()) run(`npm rebuild ${NODE_PACKAGE} --ignore-scripts --loglevel=error`);
// npm says nothing when an optional package cannot be fetched, or none suits the system.
if (!hasRequiredNode()) {
  rmSync(stamp);
  stop(
    `npm could not fetch ${NODE_PACKAGE}. Try again, or install Node ${REQUIRED_NODE} yourself.`,
  );
}
