// Winnow as npm installs it, outside the checkout and under the system's own Node.
import { execFileSync } from 'node:child_process';
import { readdirSync, readlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeFiles } from '../../electron/engine/testing/folders.ts';
import { PROJECT } from '../support/launch.ts';
import { expect, readLines, test } from '../support/test.ts';

const PATH = process.env.PATH.split(delimiter)
  .filter((each) => !each.includes('node_modules'))
  .join(delimiter);

const SOURCES = {
  'npm pack': (run, folder) => {
    // The checkout is built already, and the other tests are using that build.
    const [{ filename }] = JSON.parse(run('npm', 'pack', PROJECT, '--json', '--ignore-scripts'));
    // npm 12 runs no install scripts of dependencies, so nothing may depend on one.
    return [join(folder, filename), '--ignore-scripts'];
  },
  'a Git URL': () => [`git+${pathToFileURL(PROJECT)}`, '--allow-git=all'],
};

for (const [name, sourceOf] of Object.entries(SOURCES)) {
  test(`from ${name}, winnow imports, exports and opens the window`, async ({
    folder,
    home,
    sample,
  }) => {
    const inherited = Object.entries(process.env).filter(
      ([key]) => !/^npm_(package|lifecycle|config_(local_prefix|allow))/.test(key),
    );
    const env = { ...Object.fromEntries(inherited), PATH, WINNOW_HOME: home };
    const run = (program, ...args) =>
      execFileSync(program, args, { cwd: folder, env, encoding: 'utf8', stdio: 'pipe' });
    writeFiles(folder, { 'package.json': { private: true } });
    run('npm', 'install', ...sourceOf(run, folder));
    const winnow = (...args) => run(join(folder, 'node_modules/.bin/winnow'), ...args);

    winnow('import', sample);
    winnow('export', 'out');
    expect(readLines(join(folder, 'out/data/train.jsonl'))).toHaveLength(7);
    expect(winnow('kb', 'types', '--root', sample)).toContain('types/note.md');

    winnow('open');
    // Chromium's lock names its process, and only a page that has loaded stores anything.
    const pid = Number(readlinkSync(join(home, 'window/SingletonLock')).split('-').at(-1));
    try {
      await expect.poll(() => readdirSync(join(home, 'window'))).toContain('Local Storage');
    } finally {
      process.kill(pid);
      await expect.poll(() => readdirSync('/proc')).not.toContain(String(pid));
    }
  });
}
