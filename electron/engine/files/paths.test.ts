import { join } from 'node:path';
import { expect, test } from 'vitest';
import { pathIn } from './paths.ts';

test.each(['a.json', 'a/b-1.json', '../a', 'a/../b', './a', 'a//b', 'a/', 'é', ''])(
  'the path "%s" in a folder is what joining them gives',
  (path) => {
    for (const folder of ['/', '/corpus', '/corpus/one two'])
      expect(pathIn(folder, path)).toBe(join(folder, path));
  },
);
