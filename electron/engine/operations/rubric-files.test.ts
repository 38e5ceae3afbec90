// The builder's rubric goes beside the data, and never over a file or an edit of somebody else's.
import { expect, test } from 'vitest';
import { Corpus, failureOf } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { answering, QUALITY, rowNamed, rubricFile, TONE, withRubric } from '../testing/rubrics.ts';

const rubricOf = (...given) => JSON.parse(rubricFile(...given));

test('a new rubric is written beside the records that it applies to, and is in use at once', async () => {
  const corpus = await Corpus.imported({
    'chat/rows.jsonl': jsonLines([rowNamed('a'), rowNamed('b')]),
  });
  const rubric = rubricOf([TONE], { name: '../Tone check', applies_to: 'kind:chat -id:b' });
  expect(await corpus.run('tryRubric', { rubric })).toMatchObject({ faults: [], records: 1 });
  await corpus.run('createRubric', { rubric });
  expect(JSON.parse(corpus.read('chat/tone-check.rubric.json'))).toEqual(rubric);
  expect(corpus.record('a').rubrics.questions.map(({ id }) => id)).toEqual(['tone']);

  const refusals = [
    [{ guidelines: 'Other' }, /exists already/],
    [{ name: 'b', questions: [{ ...TONE, options: ['x'] }] }, /Another rubric/],
    [{ name: 'b', applies_to: 'nofield:1' }, /nofield/],
    [{ name: 'b', questions: [{ ...QUALITY, max: 0 }] }, /more than .{1,2}min/],
  ];
  for (const [change, cause] of refusals) {
    const failure = await failureOf(() =>
      corpus.run('createRubric', { rubric: { ...rubric, ...change } }),
    );
    expect(JSON.stringify(failure)).toMatch(cause);
  }
  expect(JSON.parse(corpus.read('chat/tone-check.rubric.json'))).toEqual(rubric);
  expect(corpus.ids('kind:rubric')).toHaveLength(1);
});

test('an edit says how many answers it outdates, and gives way to an edit of the file', async () => {
  const corpus = await Corpus.imported(withRubric([QUALITY, TONE]));
  corpus.review('a', answering({ quality: 4, tone: 'rude' }));
  corpus.review('b', answering({ quality: 4, tone: 'warm' }));
  const target = () => corpus.target(corpus.ids('kind:rubric')[0]);
  const effectOf = async (questions) => {
    const request = { rubric: rubricOf(questions), key: target().key };
    const { outdated, revived } = await corpus.run('tryRubric', request);
    return [outdated, revived];
  };
  expect(await effectOf([TONE, { ...QUALITY, label: 'Worth' }])).toEqual([0, 0]);
  expect(await effectOf([QUALITY, { ...TONE, options: ['warm'] }])).toEqual([1, 0]);
  expect(await effectOf([{ ...QUALITY, max: 10 }])).toEqual([4, 0]);

  await corpus.run('changeRubric', { ...target(), rubric: rubricOf([TONE]) });
  expect(JSON.parse(corpus.read('support.rubric.json')).questions).toEqual([TONE]);
  expect(corpus.ids('is:unwritten kind:rubric')).toEqual([]);
  expect(await effectOf([QUALITY, TONE])).toEqual([0, 2]);

  const outside = rubricFile([TONE], { guidelines: 'Written elsewhere' });
  corpus.write({ 'support.rubric.json': outside });
  const change = () => corpus.run('changeRubric', { ...target(), rubric: rubricOf([QUALITY]) });
  expect((await failureOf(change)).code).toBe('stale');
  expect(corpus.read('support.rubric.json')).toBe(outside);
  expect(corpus.record('a').rubrics.rubrics[0].guidelines).toBe('Written elsewhere');
});
