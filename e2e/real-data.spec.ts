// Extra checks on Ghostlight's own files, which have no licence and so are not part of this project.

import { chmodSync, cpSync, existsSync, globSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { measureDetection } from '../bench/planted-leaks.ts';
import { PROJECT } from './support/launch.ts';
import { expect, parseLines, readLines, test } from './support/test.ts';

const CORPUS = resolve(PROJECT, process.env.GHOSTLIGHT_CORPUS ?? '../shared/data/ghostlight');
const readJson = (path) =>
  JSON.parse(readFileSync(join(CORPUS, path), 'utf8').replace(/^\uFEFF/, ''));

test.skip(!existsSync(CORPUS), "Ghostlight's files are not at hand.");

test("Ghostlight's captures import cleanly, and export only as drafts, exactly", ({
  winnow,
  folder,
}) => {
  expect(winnow(['import', CORPUS]).status).toBe(0);
  const captures = parseLines(winnow(['list', 'kind:responder-output', '--json']).stdout);
  expect(captures).toHaveLength(18);
  expect(
    ['has:error', 'rule:undeclared-intervention'].map(
      (query) => winnow(['list', query, 'kind:responder-output', '--count']).stdout,
    ),
  ).toEqual(['0\n', '11\n']);

  const gold = winnow(['export', 'out']);
  expect([gold.status, gold.stderr]).toEqual([
    1,
    expect.stringContaining('None of the 18 selected records is gold'),
  ]);
  winnow(['export', 'out', '--include-draft']);
  const rows = readLines(join(folder, 'out/data/train.jsonl'));
  expect(
    rows.map(({ id, prompt, completion }) => [id, prompt[0].content, completion[0].content]),
  ).toEqual(
    captures
      .map(({ path }) => readJson(path))
      .map((capture) => [
        capture.capture_id,
        readJson(capture.packet_ref).packet_prompt_text,
        capture.raw_output,
      ]),
  );
  expect(rows.filter((row) => row.completion_form === 'normalised')).toHaveLength(11);
});

test("Ghostlight's other organs export where their bundle marks them ready", ({ winnow }) => {
  winnow(['import', CORPUS]);
  const rowsOf = (organ) =>
    winnow(['export', 'out', '--organ', organ, '--include-draft', '--preview', '--json']).json()
      .rows;
  expect(
    [
      'projector',
      'event_resolver',
      'participant_appraiser',
      'state_mutator',
      'relationship_perception_updater',
      'coordinator_story_runtime',
    ].map(rowsOf),
  ).toEqual([15, 18, 54, 18, 3, 18]);
});

test("a verdict on one of Ghostlight's captures changes two lines, and marks the earlier notes", ({
  winnow,
  folder,
}) => {
  const copy = join(folder, 'copy');
  cpSync(CORPUS, copy, { recursive: true });
  winnow(['import', copy]);
  const [{ id, path }] = parseLines(
    winnow(['list', 'kind:responder-output', '--json', '--limit', '1']).stdout,
  );
  chmodSync(join(copy, path), 0o644);
  winnow(['review', id, '--reviewer', 'reviewer-b', '--status', 'accepted']);
  winnow(['write-back']);
  const [before, after] = [CORPUS, copy].map((root) =>
    readFileSync(join(root, path), 'utf8').split('\n'),
  );
  const unmarked = after.map((line) => line.replace(' [note by Codex coordinator]', ''));
  expect(unmarked).not.toEqual(after);
  expect(unmarked.filter((line, at) => line !== before[at]).map((line) => line.trim())).toEqual([
    '"review_status": "accepted",',
    '"reviewer": "reviewer-b",',
  ]);
});

test("Ghostlight's only errors are eight refs to files that it does not publish", ({ winnow }) => {
  const { findings } = winnow(['validate', CORPUS, '--json']).json();
  const counts = Object.entries(
    Object.groupBy(findings, ({ severity, rule }) => `${severity} ${rule}`),
  ).map(([name, group]) => [name, group.length]);
  expect(Object.fromEntries(counts)).toEqual({
    'error ref-exists': 8,
    'warning appraisal-missing': 3,
    'warning undeclared-intervention': 11,
    'warning schema': 65,
  });
});

test("Ghostlight's captures raise no alarm, and every leak planted in them is found", () => {
  test.slow();
  const { captures, alarms, planted } = measureDetection(CORPUS);
  // This prompt does repeat another character's private thought.
  expect([captures, alarms]).toMatchObject([
    18,
    [{ id: expect.stringMatching(/turn-09.*packet/), flag: 'private_state_leak' }],
  ]);
  expect(planted.length).toBeGreaterThan(1000);
  expect(planted.filter(({ isFound }) => !isFound)).toEqual([]);
});

const CHATS = resolve(PROJECT, '../shared/data/public/llama-factory/glaive_toolcall_en_demo.json');

for (const { name, source, copy, kind } of [
  { name: "Ghostlight's captures", source: CORPUS, copy: '', kind: 'responder-output' },
  { name: 'real chats', source: CHATS, copy: 'chats.json', kind: 'chat' },
]) {
  test(`${name} are audited in the window, written back and exported`, async ({
    open,
    winnow,
    folder,
  }) => {
    test.skip(!existsSync(source), 'The file is not at hand.');
    const root = join(folder, 'copy');
    cpSync(source, join(root, copy), { recursive: true });
    for (const path of ['', ...globSync('**', { cwd: root })]) chmodSync(join(root, path), 0o755);
    winnow(['import', root]);
    const listed = (query) =>
      parseLines(winnow(['list', `kind:${kind}`, query, '--json']).stdout).map(({ id }) => id);
    const [good, bad] = listed('-has:error').slice(-2);

    const window = await open();
    await expect(window.rows.first()).toBeVisible();
    for (const [id, key, status] of [
      [good, 'a', 'accepted'],
      [bad, 'r', 'rejected'],
    ]) {
      await window.openRecord(id);
      await window.press(key);
      await expect.poll(() => listed(`is:audited status:${status}`)).toEqual([id]);
    }
    await window.app.close();

    expect(winnow(['write-back']).status).toBe(0);
    winnow(['bulk', `kind:${kind}`, '--reviewer', 'reviewer-b', '--status', 'accepted']);
    const exported = (name, ...flags) => {
      winnow(['export', name, '--include-draft', '--format', 'records', ...flags]);
      return readLines(join(folder, name, 'data/train.jsonl')).map(({ id }) => id);
    };
    const all = exported('all');
    expect([all.length > 10, all.includes(bad)]).toEqual([true, false]);
    expect(exported('read', '--audited-only')).toEqual([good]);
  });
}
