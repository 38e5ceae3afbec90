// The Linux archive as it ships, unpacked elsewhere and run by a user who is not root.
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { listPackage } from '@electron/asar';
import { FuseState, getCurrentFuseWire } from '@electron/fuses';
import { accepted, jsonLines, linkedFiles } from '../../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../../electron/engine/testing/folders.ts';
import { FUSES } from '../../scripts/package/fuses.ts';
import { startApp } from '../support/attach.ts';
import { PROJECT } from '../support/launch.ts';
import { test as base, expect, readLines, screenOf, turn, turnFile } from '../support/test.ts';

const NOBODY = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {};

const test = base.extend({
  unpacked: async ({ folder }, use) => {
    const [archive] = globSync(join(PROJECT, 'release/winnow-*-linux-*.tar.gz'));
    execFileSync(
      'tar',
      ['-xzf', archive, '--strip-components=1', '--no-same-owner', '--one-top-level=app'],
      { cwd: folder },
    );
    await use(join(folder, 'app'));
  },
  /** Options to run a program with: a bare environment, without Node on its path. */
  asUser: async ({ folder, home }, use) => {
    chmodSync(folder, 0o777);
    const authority = join(folder, 'Xauthority');
    if (process.env.XAUTHORITY) {
      copyFileSync(process.env.XAUTHORITY, authority);
      chmodSync(authority, 0o644);
    }
    const env = {
      PATH: '/usr/bin:/bin',
      HOME: folder,
      WINNOW_HOME: home,
      DISPLAY: process.env.DISPLAY,
      XAUTHORITY: authority,
    };
    await use({ ...NOBODY, cwd: folder, env, encoding: 'utf8' });
  },
});

test('it has its fuses set, and no development files', async ({ unpacked }) => {
  const wire = await getCurrentFuseWire(join(unpacked, 'winnow-desktop'));
  expect(Object.keys(FUSES).map((index) => wire[index] === FuseState.ENABLE)).toEqual(
    Object.values(FUSES),
  );
  const files = [
    ...listPackage(join(unpacked, 'resources/app.asar')),
    ...globSync('resources/**', { cwd: unpacked }),
  ];
  expect(
    files.filter((path) => /\.(tsx?|map|c|cpp|h|gyp)$|\b(e2e|bench|scripts|testing)\//.test(path)),
  ).toEqual([]);
  const named = (pattern) => [...new Set(files.flatMap((path) => pattern.exec(path)?.[1] ?? []))];
  expect([named(/node_modules\/([^/]+)/), named(/([^/]+\.node)$/)]).toEqual([
    ['better-sqlite3'],
    [`linux-${process.arch}.node`],
  ]);
});

test('the sample is audited, written back and exported', async ({
  unpacked,
  asUser,
  home,
  folder,
}) => {
  const winnow = (...args) => spawnSync(join(unpacked, 'winnow'), args, asUser);
  await using app = await startApp([join(unpacked, 'winnow-desktop')], asUser.env, NOBODY);
  const page = await app.attach();
  const window = screenOf(page);
  await page.getByRole('button', { name: 'Open the whole sample' }).click();
  await page.getByRole('textbox', { name: 'Your name' }).fill('reviewer-a');
  await window.press('Enter');
  await expect(window.section('To audit')).toContainText('26');
  const status = readFileSync(`/proc/${await app.pidOf('renderer')}/status`, 'utf8');
  expect(status, "Chromium's sandbox is on").toMatch(/^Seccomp:\s+2$/m);

  await window.openRecord(turn(1));
  await window.press('e');
  await expect(window.editor).toContainText('capture_id');
  await page.getByRole('tab', { name: 'Audit' }).click();
  await window.press('a');
  await window.writeBack(1);
  await expect(window.messages).toContainText('Wrote 1 record');
  expect(readFileSync(join(home, 'Sample', turnFile(1)), 'utf8')).toContain(
    '"review_status": "accepted"',
  );
  await window.section('Knowledge base').click();
  await window.button('New from type…').click();
  await page.getByLabel('Type', { exact: true }).selectOption('types/note.md');
  await window.press('Escape');

  expect(winnow('export', 'out', '--audited-only', '-w', join(home, 'Sample.winnow')).status).toBe(
    0,
  );
  expect(readLines(join(folder, 'out/data/train.jsonl'))).toMatchObject([{ id: turn(1) }]);
  expect([
    winnow('verify', 'out').status,
    winnow('validate', join(home, 'Sample/kb/notes')).stderr,
  ]).toEqual([0, expect.not.stringContaining('winnow:')]);

  const rows = Array.from({ length: 3000 }, (_, n) => accepted(`r${n}`));
  writeFiles(join(folder, 'more'), { ...linkedFiles(), 'experiments/r.jsonl': jsonLines(rows) });
  expect(winnow('open', 'more').status).toBe(0);
  await expect(window.section('Captures')).toContainText('3,000');
});
