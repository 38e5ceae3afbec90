import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { pretty } from './fixtures.ts';

export const newFolder = () => realpathSync(mkdtempSync(join(tmpdir(), 'winnow-test-')));

/** Text and bytes are written as they are, and anything else as indented JSON. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(
      join(root, path),
      typeof content === 'string' || Buffer.isBuffer(content) ? content : pretty(content),
    );
  }
  return root;
}
