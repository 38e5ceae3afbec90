import type { SpawnSyncOptions } from 'node:child_process';
import { resolve } from 'node:path';
import spawn from 'cross-spawn';

export const PROJECT = resolve(import.meta.dirname, '../..');

/** Runs a program with the terminal attached, and tells whether it succeeded. */
export function run(program: string, args: string[], options: SpawnSyncOptions = {}): boolean {
  // npm's shims are batch files on Windows. This starts them through cmd.exe, with quoted arguments.
  return spawn.sync(program, args, { cwd: PROJECT, stdio: 'inherit', ...options }).status === 0;
}

export function stop(message: string): never {
  console.error(message);
  process.exit(2);
}
