import { execFile, spawnSync } from 'node:child_process';
import { globSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import Database from 'better-sqlite3';
import { electronArguments } from '../electron/cli/window/find-electron.ts';
import { unpack } from '../electron/engine/store/packed-text.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { startApp } from './support/attach.ts';
import { prepareJob } from './support/kills.ts';
import { ELECTRON, environmentOf, PROJECT } from './support/launch.ts';
import { CLI, expect, REVIEWER, screenOf, test, turn, turnFile } from './support/test.ts';

for (const [job, how, when] of [
  ['import', 'database', 0.6],
  ['write-back', 'file', 0.45],
  ['undo-write-back', 'file', 0.5],
  ['upgrade', 'database', 0.5],
]) {
  test(`a kill at ${when} of ${job} loses nothing, and running it again finishes it`, async ({
    folder,
  }) => {
    const killAt = await prepareJob(job, folder);
    expect(await killAt(how, when)).toBe(true);
  });
}

test.describe('on a disk of its own', () => {
  const inNamespace = (script, options) =>
    spawnSync('unshare', ['-rm', 'sh', '-c', script], { encoding: 'utf8', ...options });
  test.skip(
    inNamespace('true').status !== 0,
    'This system does not let a user mount a small disk.',
  );

  /** Runs lines of shell on a copy of the sample, and gives what each printed. */
  function onSmallDisk({ folder, home }, lines) {
    const script = [
      `w() { "${process.execPath}" "${CLI}" "$@" 2>&1; echo "exit $?"; }`,
      'mkdir disk && mount -t tmpfs -o size=16m none disk && cp -r sample disk/ && cd disk',
      ...lines,
    ].join('\necho ===\n');
    const env = { ...process.env, WINNOW_HOME: home, WINNOW_WORKSPACE: 'w.winnow' };
    return inNamespace(script, { cwd: folder, env }).stdout.split('===\n').slice(2);
  }
  const REJECT = `w review ${turn(1)} --reviewer a --status rejected`;

  test('a full disk gives a clear message, and overwrites nothing', ({
    folder,
    home,
    sample: _,
  }) => {
    const said = onSmallDisk({ folder, home }, [
      `w import sample; ${REJECT}; cat /dev/zero > filler; truncate -s -32K filler`,
      `w review ${turn(2)} --reviewer a --status rejected`,
      'cp w.winnow ../w.winnow; cat /dev/zero >> filler; w write-back -w ../w.winnow',
      'w export out --lane packet_only -w ../w.winnow',
      'w backup copy.winnow -w ../w.winnow',
      'diff -r sample ../sample && ls -A | grep -v w.winnow',
      'rm filler; w doctor; w list is:audited',
    ]);
    for (const each of said.slice(1, 5))
      expect(each).toMatch(/the disk is full[\s\S]*exit [12]\n$/);
    expect(said[5]).toBe('filler\nsample\n');
    expect(said[6]).toMatch(/^(ok .*\n){4}exit 0\nshort-weight.turn-01\t.*\nexit 0\n$/);
  });

  test('a read-only source gives a clear message, and keeps the verdict for later', ({
    folder,
    home,
    sample: _,
  }) => {
    const said = onSmallDisk({ folder, home }, [
      `w import sample; ${REJECT}; mount --bind -o ro sample sample`,
      'w write-back',
      'umount sample; w write-back',
    ]);
    expect(said.slice(1)).toEqual([
      expect.stringMatching(/read-only[\s\S]*exit 1/),
      expect.stringMatching(/1 record[\s\S]*exit 0/),
    ]);
  });
});

test('writers in several processes at once lose no update, and the window shows them all', async ({
  desk,
  winnow,
  home,
}) => {
  await desk.openRecord(turn(1));
  const env = { ...process.env, WINNOW_HOME: home, WINNOW_WORKSPACE: '' };
  const note = (text) =>
    promisify(execFile)(
      process.execPath,
      [CLI, 'review', turn(1), '--reviewer', 'b', '--note', text],
      { env },
    ).then(
      () => text,
      // A write from an older revision is refused, and not merged blindly.
      ({ stderr }) =>
        stderr.includes('in the meantime') ? note(text) : Promise.reject(new Error(stderr)),
    );
  const writing = Promise.all(['one', 'two', 'three', 'four'].map(note));
  await desk.press('n');
  await desk.page.keyboard.type('from the window');
  const notes = [...(await writing), 'from the window'];
  const shown = desk.page.getByRole('list', { name: 'Notes' }).getByRole('listitem');
  await expect(shown).toHaveCount(4);
  await desk.press('Enter');
  await expect(shown).toHaveCount(5);
  expect(
    winnow(['show', turn(1), '--json'])
      .json()
      .review.notes.map(({ text }) => text)
      .sort(),
  ).toEqual(notes.sort());

  await desk.step(
    "the window notices the command line's verdict, and outlives its engine",
    async () => {
      await desk.openRecord(turn(2));
      winnow(['review', turn(2), '--reviewer', 'reviewer-b', '--status', 'rejected']);
      await expect(desk.header).toContainText('Rejected');

      const enginePid = () =>
        desk.app.evaluate(
          ({ app }) => app.getAppMetrics().find(({ name }) => name === 'Winnow engine')?.pid,
        );
      const killed = await enginePid();
      process.kill(killed, 'SIGKILL');
      await expect.poll(enginePid).not.toBe(killed);
      await desk.press('3');
      await expect(desk.page.getByRole('checkbox', { name: 'Future branch' })).toBeChecked();
    },
  );
});

test('unsaved text outlives the engine and the page', async ({ imported: _, home }) => {
  writeFiles(home, { 'settings.json': { reviewer: REVIEWER } });
  await using app = await startApp([ELECTRON, ...electronArguments(PROJECT)], environmentOf(home));
  const before = screenOf(await app.attach());
  await expect(before.rows.first()).toBeVisible();
  await before.openRecord(turn(1));
  await before.press('e');
  await before.selectInEditor('short-weight.turn-01');
  await before.press(...'half-');
  process.kill(await app.pidOf('node.mojom.NodeService'), 'SIGKILL');
  await before.press(...'typed');
  const database = new Database(join(home, 'Default.winnow'), { readonly: true });
  const drafts = database.prepare('SELECT body FROM drafts').pluck();
  await expect.poll(() => drafts.all().map(unpack).join()).toContain('"half-typed"');
  database.close();

  const renderer = await app.pidOf('renderer');
  await app.detach();
  process.kill(renderer, 'SIGKILL');
  // Attaching fails until the new page is there.
  await expect(async () => {
    await setTimeout(1000);
    await expect(screenOf(await app.attach()).editor).toContainText('half-typed');
  }).toPass();
});

test('a damaged workspace is explained, and restored from the first screen', async ({
  open,
  winnow,
  sample,
  home,
  imported: _,
}) => {
  winnow(['review', turn(1), '--reviewer', 'a', '--status', 'rejected']);
  winnow(['backup']);
  const path = join(home, 'Default.winnow');
  writeFileSync(path, readFileSync(path).fill(0xff, 100, 40_000));
  expect([winnow(['doctor']).status, winnow(['list']).stderr]).toEqual([
    1,
    expect.stringContaining('it is damaged'),
  ]);

  const window = await open();
  await expect(window.page.getByRole('alert')).toContainText('it is damaged');
  await window.button('Restore…').click();
  await window.button('Restore').click();
  await expect(window.rows.first()).toContainText('Rejected');
  expect(globSync(`${path}.backups/damaged-*.winnow`)).toHaveLength(1);

  await window.section('Sources').click();
  await window.button('Check').click();
  await expect(window.page.getByText('Sound', { exact: true })).toHaveCount(4);
  renameSync(sample, `${sample}-away`);
  await window.button('Remove from the workspace…').click();
  await window.page.getByLabel('I know that this cannot be undone').check();
  await window.button('Remove for good').click();
  const report = window.page.getByRole('dialog', { name: /^Removed \d+ records/ });
  await expect(report).toContainText(/a restore set aside, .*damaged-/);
  await window.button('Done').click();
  const setAside = window.page.locator('.list-row', { hasText: 'Kept until you delete it' });
  await setAside.getByRole('button', { name: /^Delete/ }).click();
  await window.button('Delete for good').click();
  await expect(setAside).toHaveCount(0);
  expect(globSync(`${path}.backups/damaged-*`)).toEqual([]);
  expect([
    winnow(['list', '--count']).stdout,
    readFileSync(join(`${sample}-away`, turnFile(1))).length > 0,
  ]).toEqual(['0\n', true]);
});

test('a preview that is opened again never shows what it said the last time', async ({
  desk,
  winnow,
}) => {
  const { page, press, button, section } = desk;
  const dialog = page.getByRole('dialog');
  const openRemoval = async () => {
    await button('Remove from the workspace…').click();
    await expect(dialog).toContainText('This would remove');
  };
  await section('Sources').click();
  await openRemoval();
  const before = await dialog.textContent();
  await press('Escape');
  await expect(dialog).toHaveCount(0);
  winnow(['review', turn(1), '--reviewer', 'a', '--status', 'rejected']);

  await page.evaluate(() => {
    window.shown = [];
    const note = () =>
      window.shown.push(document.querySelector('[role=dialog], dialog')?.textContent);
    new MutationObserver(note).observe(document.body, { childList: true, subtree: true });
  });
  await openRemoval();
  await expect(dialog).not.toHaveText(before);
  const shown = await page.evaluate(() => window.shown);
  expect(shown).toContain(await dialog.textContent());
  expect(shown).not.toContain(before);
});
