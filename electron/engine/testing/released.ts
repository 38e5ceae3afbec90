import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const RELEASED = join(import.meta.dirname, 'released');

/** Copies the released workspace and its source files. The workspace still looks for them elsewhere. */
export function copyReleased(workspacePath, root, from = RELEASED) {
  writeFileSync(workspacePath, gunzipSync(readFileSync(join(from, 'workspace.winnow.gz'))));
  cpSync(join(from, 'corpus'), root, { recursive: true });
}
