#!/usr/bin/env node
// SQLite's native module crashes an older Node outright, so the version is checked before any of
// the program loads, and the command is handed to the Node that was installed with Winnow.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import nodeModule, { createRequire } from 'node:module';
import { constants } from 'node:os';
import { dirname, join } from 'node:path';
import { NODE_PACKAGE } from './node-package.js';

const REQUIRED_NODE = 24;
const program = new URL('../dist/node/cli.js', import.meta.url);

/** @param {string} message @returns {never} */
function stop(message) {
  console.error(`winnow: ${message}`);
  process.exit(2);
}

function bundledNode() {
  try {
    const folder = dirname(createRequire(import.meta.url).resolve(`${NODE_PACKAGE}/package.json`));
    const executable = join(folder, 'bin', process.platform === 'win32' ? 'node.exe' : 'node');
    return existsSync(executable) && executable !== process.execPath ? executable : undefined;
  } catch {
    return undefined;
  }
}

function handOver() {
  const node =
    bundledNode() ??
    stop(`Node ${REQUIRED_NODE} or later is needed, and this is ${process.version}. Install it.`);
  const child = spawn(node, process.argv.slice(1), { stdio: 'inherit' });
  for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
    process.on(signal, () => {
      // On Windows the console tells the child itself, and `kill` would end it before it cleans up.
      if (process.platform !== 'win32') child.kill(signal);
    });
  }
  child.on('error', (error) => stop(`${node} could not start: ${error.message}`));
  child.on('exit', (code, signal) => {
    process.exit(signal ? 128 + constants.signals[signal] : code);
  });
}

if (!existsSync(program)) stop('The command line is not built yet. Run "npm run build".');
if (Number.parseInt(process.versions.node, 10) >= REQUIRED_NODE) {
  // Compiling the program anew would take a third of a short command's time.
  nodeModule.enableCompileCache();
  await import(program.href);
} else handOver();
