import { expect, test } from 'vitest';
import { Corpus, failureOf, scratchFolder } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import {
  answering,
  asPerson,
  QUALITY,
  rowNamed,
  TONE,
  takeAnswers,
  withRubric,
} from '../testing/rubrics.ts';
import { exchange, reviewer } from '../testing/team.ts';

const rowsWith = (key, cells) =>
  cells.map((cell, index) => rowNamed('abcdefg'[index], { [key]: cell }));

test('what fits is recorded, the rest is counted, and one undo takes it back', async () => {
  const files = withRubric(
    [{ ...QUALITY, required: true }],
    { applies_to: '-id:g' },
    rowsWith('Score', [4, ' 2 ', 'great', 9, '', undefined, 1]),
  );
  files['rows.jsonl'] = files['rows.jsonl'].replace('"Score":4', '"Score":4.0');
  const corpus = await Corpus.imported(files);
  const onRows = { selection: { query: 'kind:chat' } };
  const report = await takeAnswers(corpus, 'quality', 'score', onRows);
  expect(report).toMatchObject({ recorded: 2, unreadable: 2, empty: 2, notAsked: 1 });
  expect(report.refused).toMatchObject([
    {
      reason: expect.stringContaining('from 1 to 5'),
      records: [{ id: 'c', detail: '"great"' }, { id: 'd' }],
    },
  ]);
  expect(corpus.ids('q.quality.judge:model=4')).toEqual(['a']);

  const mapped = await takeAnswers(corpus, 'quality', 'score', {
    ...onRows,
    map: [
      ['GREAT', '5'],
      ['9', ''],
    ],
  });
  expect(mapped).toMatchObject({ recorded: 3, changed: 1, unreadable: 0, empty: 3 });
  await takeAnswers(corpus, 'quality', 'score', onRows);
  expect(corpus.ids('q.quality.judge:model')).toEqual(['a', 'b', 'c']);

  expect(corpus.ids('q.quality:* OR q.quality.by:* OR -status:draft kind:chat')).toEqual([]);
  const { message } = await failureOf(() => corpus.review('a', { status: 'accepted' }));
  expect(message).toMatch(/Answer "Quality" before/);

  await corpus.run('undo');
  expect(corpus.ids('q.quality.judge:model')).toEqual(['a', 'b']);
  await corpus.run('undo');
  expect(corpus.ids('has:rubric-answer')).toEqual([]);
});

test('a slip in the key or the map stores nothing', async () => {
  const corpus = await Corpus.imported(withRubric([TONE], {}, rowsWith('mood', ['warm'])));
  const refusal = async (...request) =>
    (await failureOf(() => takeAnswers(corpus, 'tone', ...request))).message;
  expect(await refusal('modo')).toMatch(/has the key "modo". Did you mean "mood"/);
  expect(await refusal('mood', { map: [['x', 'kind']] })).toMatch(/"warm", "flat" or "rude"/);
  expect(
    await refusal('mood', {
      map: [
        ['x', 'warm'],
        ['X', 'rude'],
      ],
    }),
  ).toMatch(/two different/);
  expect(await refusal('mood', { selection: { query: 'id:z' } })).toMatch(/asked of none/);
  expect(corpus.reasons('a')).toHaveLength(1);
});

test('an emptied cell withdraws what a column gave, and not what the person typed', async () => {
  const corpus = await Corpus.imported(
    withRubric([TONE], {}, rowsWith('mood', ['warm', 'flat', ''])),
  );
  corpus.review('c', answering({ tone: 'rude' }));
  await takeAnswers(corpus, 'tone', 'mood', asPerson('reviewer-a'));
  corpus.write({ 'rows.jsonl': jsonLines(rowsWith('mood', ['warm', null, ''])) });
  await corpus.import();
  await takeAnswers(corpus, 'tone', 'mood', asPerson('reviewer-a'));
  expect(corpus.ids('q.tone:*')).toEqual(['a', 'c']);
});

test("each copy of a row has its own cell's answer or none, also for a teammate", async () => {
  const rows = ['', 'odd', undefined, 'warm', 'rude'].map((mood) => ({
    prompt: 'Q',
    completion: 'A',
    mood,
  }));
  const files = withRubric([TONE], {}, rows);
  const [one, two] = [await reviewer('one', files), await reviewer('two', files)];
  await takeAnswers(one, 'tone', 'mood', asPerson('other'));
  await exchange(scratchFolder(), one, two);
  for (const desk of [one, two]) {
    expect(desk.ids('q.tone.by:other=warm')).toEqual(['rows.jsonl:4']);
    expect(desk.ids('q.tone:*')).toEqual(['rows.jsonl:4', 'rows.jsonl:5']);
  }
  expect(await takeAnswers(one, 'tone', 'mood', asPerson('other'))).toMatchObject({
    recorded: 2,
    changed: 0,
  });
  await one.run('undo');
  expect(one.ids('q.tone:*')).toEqual([]);
});
