// Installs the npm dependencies when they are absent or out of date. This is plain JavaScript
// because it runs on the system's Node; every later script runs on the Node that it installs.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const project = fileURLToPath(new URL('..', import.meta.url));
const stamp = `${project}node_modules/.winnow-lock-hash`;
const lockHash = createHash('sha256')
  .update(readFileSync(`${project}package-lock.json`))
  .digest('hex');

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { cwd: project, shell: true, stdio: ['ignore', 2, 2] });
  if (status === 0) return;
  console.error(`"${command}" failed, so Winnow's dependencies are not installed.`);
  process.exit(2);
}

if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== lockHash) {
  console.error('Installing dependencies…');
  // SQLite ships prebuilt, but npm would still start node-gyp for it, which needs a compiler.
  run('npm ci --include=dev --ignore-scripts --loglevel=error');
  run('npm rebuild node --ignore-scripts=false --loglevel=error');
  writeFileSync(stamp, lockHash);
}
