import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { BY_ID, cellText } from '#shared/queue.ts';
import { Job } from '../../job.ts';
import { RecordValues } from '../../records/values.ts';
import { Corpus, failureOf } from '../../testing/corpus.ts';
import { writeFiles } from '../../testing/folders.ts';

const row = (id, rest) =>
  `{"id": "${id}", "prompt": "Ask ${id}", "response": "Say ${id}", ${rest}}\n`;
const ROWS = [
  row('a', '"idx": 7'),
  row('b', '"idx": "007", "tone": "own"'),
  row('c', '"idx": 9007199254740993'),
  row('d', '"idx": 9007199254740992'),
  row('e', '"idx": " 7"'),
].join('');
const CHAT = { organ: 'chat', format: 'messages' };

async function withChats() {
  const corpus = new Corpus({ 'rows.jsonl': ROWS });
  await corpus.import('rows.jsonl');
  const attach = (name, text, request = {}, caller = {}) => {
    const path = join(writeFiles(corpus.scratch, { [name]: text }), name);
    return corpus.run('attachFile', { path, on: 'idx', ...request }, caller);
  };
  const attachedTo = (id) => corpus.record(id).attached.map(({ key, json }) => `${key}=${json}`);
  const found = async (query) => {
    const rows = await corpus.run('listRecords', { selection: { query }, sort: BY_ID, limit: 99 });
    return rows.map(({ id }) => id);
  };
  return { corpus, attach, attachedTo, found };
}

test('rows join by the digits of their key, and nothing of the record changes', async () => {
  const { corpus, attach, attachedTo, found } = await withChats();
  corpus.review('a', { status: 'accepted' });
  const { attached: _, ...before } = corpus.record('a');
  expect(await found('$.label:*')).toEqual([]);
  const table =
    'IDX;label;Tone\n7;false;warm\n9007199254740993;true;flat\n007;;rude\n07;;\n;1;\n7;false;warm\n';
  const report = await attach('judge.csv', table);
  expect(report).toMatchObject({
    matched: 4,
    unmatched: 2,
    columns: ['label', 'attached_Tone'],
    records: 4,
    recordsWithoutRow: 1,
    firstUnmatched: [
      { line: 5, value: '07' },
      { line: 6, value: null },
    ],
    firstWithoutRow: ['d'],
  });
  expect(corpus.record('a')).toMatchObject(before);
  expect(corpus.record('a').conversation.label).toBeUndefined();
  expect(attachedTo('c')).toEqual(['label="true"', 'attached_Tone="flat"']);
  expect(await found('$.label:false')).toEqual(['a', 'e']);
  expect(await found('$.tone:own $.attached_tone:rude')).toEqual(['b']);
  const completing = { selection: { query: '' }, field: '$', typed: 'tone' };
  expect(await corpus.run('completePath', completing)).toEqual([
    { text: '$.attached_Tone:' },
    { text: '$.tone:' },
  ]);
  const values = new RecordValues(corpus.workspace.store);
  const { key } = corpus.keyOf('b');
  expect(['Tone', 'Attached tone'].map((name) => values.named(key, name))).toEqual(['own', 'rude']);
});

test("the key may have another name in the file, and a miss shows the records' keys", async () => {
  const { attach, attachedTo } = await withChats();
  const rows = '{"custom_id": "7", "score": NaN, "n": 1}\n';
  const by = (to) => attach('j.jsonl', rows, { on: 'custom_id', to });
  expect(await by(undefined)).toMatchObject({ matched: 0, keysOfRecords: [] });
  expect(await by('tone')).toMatchObject({ matched: 0, keysOfRecords: ['own'] });
  expect(await by('idx')).toMatchObject({ matched: 1, records: 2, keysOfRecords: undefined });
  expect(attachedTo('a')).toEqual(['score=null', 'n=1']);
});

test('a file that is ambiguous, damaged, unmatched or cancelled leaves the earlier values', async () => {
  const { corpus, attach, attachedTo } = await withChats();
  const good = '{"idx": 7, "score": 2}\n';
  await attach('j.jsonl', '{"idx": 7.0, "score": 1.0}\n');
  for (const [text, cause] of [
    [`${good}{"idx": "7", "score": 3}\n`, /j.jsonl:2: The key "7" is on line 1 too/],
    [`${good}{"idx": 8, "sco\n`, /j.jsonl:2: /],
    [`${good}[1]\n`, /j.jsonl:2: This row is not an object/],
    ['{"n": 7, "score": 2}\n', /no column "idx". It has "n" and "score"/],
  ])
    expect((await failureOf(() => attach('j.jsonl', text))).message).toMatch(cause);
  expect(await attach('j.jsonl', '{"idx": 8, "score": 2}\n')).toMatchObject({ matched: 0 });
  const job = new Job();
  job.report = (progress) => {
    if (progress?.label === 'Matching records') throw new Error('Cancelled.');
  };
  await expect(attach('j.jsonl', good, {}, { job })).rejects.toThrow('Cancelled.');
  expect(attachedTo('a')).toEqual(['score=1.0']);
  expect((await corpus.run('checkWorkspace', { repairs: false })).ok).toBe(true);
  new Sqlite(corpus.workspacePath).exec("UPDATE attached_rows SET cells = '{'").close();
  expect(JSON.stringify(await corpus.run('checkWorkspace', { repairs: false }))).toContain(
    'Attach it again',
  );
});

test('the same file replaces its values, another covers them, and detaching brings them back', async () => {
  const { corpus, attach, attachedTo, found } = await withChats();
  await attach('one.csv', 'idx,score\n7,1\n007,1\n');
  expect(await attach('one.csv', 'idx,score\n7,2\n')).toMatchObject({ replacesEarlier: true });
  expect(await found('$.score:*')).toEqual(['a', 'e']);
  const { covered } = await attach('two.csv', 'idx,score\n7,3\n', { query: 'id:a' });
  await attach('three.csv', 'id,score\na,4\n', { on: 'id', prefix: 'b_' });
  expect(covered).toEqual([{ path: join(corpus.scratch, 'one.csv'), columns: ['score'] }]);
  expect([attachedTo('a'), attachedTo('e')]).toEqual([['score="3"', 'b_score="4"'], ['score="2"']]);
  expect(await found('$.score:2')).toEqual(['e']);
  await corpus.run('detachFile', { id: corpus.run('listAttachments')[1].id });
  expect(await found('$.score:2')).toEqual(['a', 'e']);
});

test('values follow a record into another format, and reach no stranger with its key', async () => {
  const { corpus, attach, found } = await withChats();
  await attach('judge.csv', 'idx,score\n7,1\n');
  rmSync(corpus.path('rows.jsonl'));
  corpus.write({ 'rows.csv': 'id,prompt,response,idx\na,Ask a,Say a,7\nz,Ask z,Say z,7\n' });
  await corpus.import('rows.csv');
  expect(await found('path:rows.csv $.score:1')).toEqual(['a']);
});

test('a score does not stay beside an answer that has changed, and returns with the old one', async () => {
  const { corpus, attach, attachedTo, found } = await withChats();
  await attach('judge.csv', 'id,score\na,9\nb,9\nc,9\n', { on: 'id' });
  expect(await found('$.score:9')).toEqual(['a', 'b', 'c']);
  await corpus.edit('a', (text) => text.replace('Say a', 'Nonsense'));
  corpus.write({ 'rows.jsonl': ROWS.replace('"own"', '"warm"').replace('Say c', 'Rubbish') });
  await corpus.import('rows.jsonl');
  expect([attachedTo('a'), await found('$.score:9 -is:missing')]).toEqual([[], ['b']]);
  corpus.review('b', { status: 'accepted' });
  const { summary } = await corpus.export({ ...CHAT, keep: ['score'] });
  expect(summary.caveats).toContainEqual(
    expect.stringMatching(/judge.csv no longer count for 1 record/),
  );
  await corpus.edit('a', (text) => text.replace('Nonsense', 'Say a'));
  expect(await found('$.score:9 -is:missing')).toEqual(['a', 'b']);
});

test('a folder of shards is one table, and each row is named with its shard', async () => {
  const { corpus, found } = await withChats();
  const attachFolder = (files) =>
    corpus.run('attachFile', { path: writeFiles(join(corpus.scratch, 'scores'), files), on: 'id' });
  const report = await attachFolder({
    _SUCCESS: '',
    'info.json': '{"rows": 3}',
    'part-0.csv': 'id,score\na,1\n',
    'part-1.csv': 'id,score\nb,2\nz,3\n',
  });
  expect(report).toMatchObject({
    matched: 2,
    columns: ['score'],
    firstUnmatched: [{ shard: 'part-1.csv', line: 3, value: 'z' }],
  });
  expect(
    (await failureOf(() => attachFolder({ 'part-2.csv': 'id,score\na,5\n' }))).message,
  ).toMatch(/part-2.csv:2: The key "a" is on line 2 of part-0.csv too/);
  expect(await found('$.score:*')).toEqual(['a', 'b']);
});

test('an export carries, names and checks attached values as it does own ones', async () => {
  const { corpus, attach } = await withChats();
  const token = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'].join('_');
  const judged = (score) =>
    `{"id": "a", "score": ${score}, "why": "${token}"}\n{"id": "b", "score": 2}\n`;
  await attach('judge.jsonl', judged('12345678901234567'), { on: 'id' });
  for (const id of ['a', 'b', 'c']) corpus.review(id, { status: 'accepted' });
  const first = await corpus.export({ ...CHAT, keep: ['$.score'] });
  expect(first.read('data/train.jsonl').match(/"score":\w+/g)).toEqual([
    '"score":12345678901234567',
    '"score":2',
    '"score":null',
  ]);
  expect(first.summary.leftBehind).toMatchObject({ why: 1 });
  expect(JSON.parse(first.read('manifest.json')).attachedFiles).toMatchObject([
    { name: 'judge.jsonl', columns: ['score'] },
  ]);
  await attach('judge.jsonl', judged('5'), { on: 'id' });
  await corpus.export({ ...CHAT, keep: ['score'] });
  const { groups, unchanged } = await corpus.run('compareExports', { before: 1, after: 2 });
  expect([unchanged, groups[0].code, groups[0].records[0].id]).toEqual([2, 'changed', 'a']);
  for (const format of ['messages', 'records']) {
    const { leftOut } = await corpus.export({ ...CHAT, format, keep: ['why'] }, format);
    expect(leftOut()).toContainEqual(expect.stringMatching(/^a secret/));
  }
  expect(corpus.record('a').secrets).toHaveLength(1);

  await attach('teams.csv', 'id,team\na,x\nb,y\nc,x\n', { on: 'id' });
  const split = await corpus.export({
    ...CHAT,
    groupBy: ['team'],
    splits: { train: 0.5, test: 0.5 },
  });
  const idsIn = (name) =>
    split
      .lines(`data/${name}.jsonl`)
      .map(({ id }) => id)
      .join();
  expect(['train', 'test'].map(idsIn).sort()).toEqual(['a,c', 'b']);
});

test('a blind reviewer sees no attached value until their verdict is in', async () => {
  const { corpus, attach, attachedTo } = await withChats();
  await attach('judge.csv', 'idx,score\n7,1\n');
  await corpus.run('setTeamOptions', { isBlind: true });
  const request = { selection: { query: '' }, sort: BY_ID, limit: 1, paths: ['$.score', '$.idx'] };
  const shown = () => [
    attachedTo('a'),
    Object.values(corpus.run('listRecords', request)[0].values).map(cellText),
  ];
  expect(shown()).toEqual([[], ['', '7']]);
  corpus.review('a', { status: 'accepted' });
  expect(shown()).toEqual([['score="1"'], ['1', '7']]);
});

test.each(['corpus/rows.jsonl', 'judge.csv'])('removing %s erases the values', async (source) => {
  const { corpus, attach, found } = await withChats();
  await attach('judge.csv', 'idx,why\n7,quetzalcoatl\n');
  expect(await found('$.why:quetzal*')).toEqual(['a', 'e']);
  await corpus.run('removeSource', { source: join(corpus.scratch, source) });
  expect(corpus.run('listAttachments')).toEqual([]);
  corpus.restart();
  expect(readFileSync(corpus.workspacePath, 'latin1')).not.toMatch(/quetzalcoatl|judge\.csv/);
});
