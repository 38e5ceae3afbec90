// A guard exists once, in the engine, so both front ends have to meet it.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { generateKey } from '../electron/engine/signing/private-key.ts';
import { jsonLines } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { CLI, expect, test } from './support/test.ts';

const PHRASE = 'a long enough phrase';
const NOTE = 'kb/notes/tides.md';
const NOTE_TEXT =
  '---\ntype: types/note.md\ndescription: A sentence that is long enough to tell this note from all of the others.\n---\n# Tides\n\nThe sea rises.\n';

const ask = (page, name, request) =>
  page.evaluate((call) => window.winnow.call(...call), [name, request]);

async function choose(window, path) {
  await window.answerDialog(path);
  return (await ask(window.page, 'choose', { what: 'file' })).value[0];
}

test('the window and the command line refuse the same requests', async ({
  open,
  winnow,
  folder,
}) => {
  const rows = jsonLines([{ ticket: 'a', question: 'Why?', reply: 'Because.' }]);
  const project = writeFiles(join(folder, 'project'), { [NOTE]: NOTE_TEXT });
  writeFiles(folder, { 'first/rows.jsonl': rows, 'second/rows.jsonl': rows });
  const note = join(project, NOTE);
  const { definition } = winnow(['kind', 'first/rows.jsonl', '--name', 'ticket', '--json']).json();
  expect(winnow(['import', 'first', note]).status).toBe(0);
  const run = winnow(['kb', 'full-pass', note, '--json']).json().id;

  const window = await open();
  const { page } = window;
  await expect(window.rows.first()).toBeVisible();
  const [{ id: root }] = (await ask(page, 'listKnowledgeBases', {})).value;
  const target = (await ask(page, 'findRecord', { id: NOTE })).value;
  await ask(page, 'saveSource', { ...target, text: `${NOTE_TEXT}\nIt falls too.\n` });

  const unwritten = 'has changes that are not in its file yet';
  const long = 'v'.repeat(101);
  const sample = await choose(window, join(folder, 'second/rows.jsonl'));
  const sort = { column: 'id', descending: false };
  const cases = [
    [
      ['kb', 'request', note, 'type'],
      'requestReviews',
      { root, note: NOTE, criteria: ['type'] },
      unwritten,
    ],
    [['kb', 'full-pass', note], 'startFullPass', { root, note: NOTE }, unwritten],
    [['kb', 'revise', note], 'startRevision', { root, note: NOTE }, unwritten],
    [['kb', 'publish', run, '--root', project], 'publish', { root, run }, unwritten],
    [
      ['kind', 'second/rows.jsonl', '--name', 'ticket'],
      'createKind',
      { paths: [sample], definition },
      'has a kind "ticket" already',
    ],
    [
      ['views', '--save', long, 'tides'],
      'saveView',
      { name: long, selection: { query: 'tides' }, sort },
      'The request is not valid',
    ],
  ];
  for (const [args, name, request, cause] of cases) {
    const { failure } = await ask(page, name, request);
    const { status, stderr } = winnow(args);
    expect(failure.message, name).toContain(cause);
    expect(stderr, name).toContain(failure.message);
    expect(status, name).toBe(failure.code === 'usage' ? 2 : 1);
  }
  expect(existsSync(join(folder, 'second/ticket.kind.json'))).toBe(false);
  expect(winnow(['kb', 'revise', note, '--plan', note]).stderr).toContain(unwritten);
  expect(winnow(['remove', '', '--yes'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('<path> cannot be empty'),
  });

  expect(winnow(['write-back']).status).toBe(0);
  expect(winnow(['kb', 'revise', note]).stderr).not.toContain(unwritten);
});

test('a key is read once, and checked before a command changes anything', ({
  winnow,
  folder,
  home,
}) => {
  writeFiles(folder, {
    'rows.jsonl': jsonLines([{ id: 'a', prompt: 'Why?', completion: 'Because.' }]),
    key: generateKey(PHRASE, '', 1).text,
  });
  winnow(['import', 'rows.jsonl']);
  winnow(['review', 'a', '--reviewer', 'one', '--status', 'accepted']);
  const signing = ['--key', 'key', '--signer', 'one'];
  const wrong = { env: { WINNOW_KEY_PASSPHRASE: 'another phrase' } };
  expect(winnow(['sync', 'team', ...signing], wrong).status).toBe(1);
  expect(winnow(['export', 'out', '--save-recipe', 'r', ...signing], wrong).status).toBe(1);
  expect([existsSync(join(folder, 'team')), winnow(['recipes']).stdout]).toEqual([false, '']);

  const piped = 'cat key | "$0" "$1" export out --key /dev/stdin --signer one';
  const env = {
    ...process.env,
    WINNOW_HOME: home,
    WINNOW_WORKSPACE: '',
    WINNOW_KEY_PASSPHRASE: PHRASE,
  };
  execFileSync('sh', ['-c', piped, process.execPath, CLI], { cwd: folder, env });
  expect(existsSync(join(folder, 'out/manifest.json.sig'))).toBe(true);
});

test('a damaged workspace stops neither a list of keys nor an answer to a run', ({
  winnow,
  folder,
  home,
}) => {
  const project = writeFiles(join(folder, 'project'), { [NOTE]: NOTE_TEXT });
  const run = winnow(['kb', 'request', join(project, NOTE), 'type', '--json']).json().id;
  writeFiles(home, { 'Default.winnow': 'This is no database, though it has the name of one.' });
  const input = '---\ntype: types/review-result.md\nfindings: []\noutcome: pass\n---\n# Review\n';
  expect(winnow(['kb', 'submit', run, '-', '--root', project], { input })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Accepted, and stored'),
  });
  expect(winnow(['keys']).status).toBe(0);
});
