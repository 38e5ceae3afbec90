// Watches the system calls of every process of the application, so it sees Node's requests as well as Chromium's.
import { spawnSync } from 'node:child_process';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeTinyModel } from '../electron/engine/testing/tiny-model.ts';
import { ELECTRON } from './support/launch.ts';
import { expect, test, turn, turnFile } from './support/test.ts';

test.skip(spawnSync('strace', ['true']).status !== 0, 'It needs strace, and leave to use it.');

const ADDRESS = 'http://127.0.0.1:9/a';
const SCRIPT = 'window.ran = true';
const HOSTILE = [
  `Lure <script>${SCRIPT}</script>`,
  `<img src="${ADDRESS}" onerror="${SCRIPT}">`,
  `<iframe src="${ADDRESS}"></iframe>`,
  `<meta http-equiv="refresh" content="0;url=${ADDRESS}">`,
  `![a](${ADDRESS}) [b](${ADDRESS}) [c](javascript:${SCRIPT}) ${ADDRESS}`,
].join(' ');
const NOTE = 'kb/notes/tuning-only-goes-one-way.md';

/** Puts the text into a record of each family. */
function poison(sample) {
  const inJson = JSON.stringify(HOSTILE).slice(1, -1);
  for (const [path, key] of [
    [turnFile(1), 'spoken_text'],
    ['chat/visitor-questions.jsonl', 'content'],
    ['enquiries/enquiries.jsonl', 'question'],
    ['interviews/positions.jsonl', 'position_text'],
    ['counselors/sounding-line/charter.json', 'lens'],
  ]) {
    const text = readFileSync(join(sample, path), 'utf8').replace('{', `{"$schema": "${ADDRESS}",`);
    writeFileSync(
      join(sample, path),
      text.replace(`"${key}": "`, (start) => start + inJson),
    );
  }
  appendFileSync(join(sample, NOTE), `\n${HOSTILE}\n`);
}

test('a journey through hostile records runs none of them, and makes no network request', async ({
  open,
  sample,
  folder,
  winnow,
}) => {
  poison(sample);
  expect(winnow(['model', 'use', writeTinyModel(join(folder, 'tiny'))]).status).toBe(0);
  const [executable, log] = [join(folder, 'traced'), join(folder, 'calls')];
  const traced = `exec strace -f --seccomp-bpf -e trace=connect,sendto,sendmsg,sendmmsg -o "${log}" "${ELECTRON}" "$@"`;
  writeFileSync(executable, `#!/bin/sh\n${traced}\n`, { mode: 0o755 });
  const window = await open([sample], { executable });
  const { page, press } = window;
  const expectInert = async () => {
    await expect(page.getByRole('main')).toContainText('Lure');
    await expect(page.locator('main :is(img, iframe, script, meta, a[href])')).toHaveCount(0);
  };

  await expect(window.messages).toContainText('added');
  await window.button('Other records').click();
  for (const section of [
    'Conversations',
    'Enquiries',
    'Positions',
    'Counselors',
    'Typed documents',
    'Captures',
  ]) {
    await window.section(section).click();
    await expect(window.heading).toHaveText(section);
    await window.search('lure');
    await expect(window.rows).toHaveCount(1);
    await press('Enter');
    await expect(window.header).toBeVisible();
    await expectInert();
  }
  await expect(window.heading).toHaveText(turn(1));
  await press('n');
  await page.keyboard.insertText(`Misspeled ${HOSTILE}`);
  await press('Enter', 'e');
  await expect(window.editor).toContainText('$schema');
  await window.writeBack(1);
  await expect(window.messages).toContainText('Wrote 1 record');
  await window.section('Export').click();
  await window.button('Clear it').click();
  await window.answerDialog(join(folder, 'out'));
  await page.getByRole('button', { name: /^Export \d+ rows/ }).click();
  await expect(page.getByText(/^Exported \d+ rows/)).toBeVisible();
  expect(await page.evaluate(() => [window.ran, location.href])).toEqual([
    undefined,
    'winnow://app/',
  ]);
  expect(readFileSync(join(folder, 'out/README.md'), 'utf8')).toContain('by the model tiny');
  await window.app.close();

  const calls = readFileSync(log, 'utf8').split('\n');
  // That it saw the window reach its display shows that it was watching.
  expect(calls).toContainEqual(expect.stringMatching(/connect\(.*sa_family=AF_UNIX/));
  expect(calls.filter((call) => call.includes('sa_family=AF_INET'))).toEqual([]);
});
