// The figures are those of the Python packages krippendorff 0.9.0 and scikit-learn 1.9.1.
import { expect, test } from 'vitest';
import { Corpus } from '../../testing/corpus.ts';
import {
  asPerson,
  FAULTS,
  QUALITY,
  rowNamed,
  rubricFile,
  TONE,
  takeAnswers,
  withRubric,
} from '../../testing/rubrics.ts';

/** Each column's answers are those of the person, or the judge, of its name. */
async function answered(question, people, judges = {}) {
  const columns = Object.entries({ ...people, ...judges });
  const rows = Array.from(columns[0][1], (_, index) =>
    rowNamed(`r${index}`, Object.fromEntries(columns.map(([name, cells]) => [name, cells[index]]))),
  );
  const corpus = await Corpus.imported(withRubric([question], { applies_to: 'kind:chat' }, rows));
  for (const [name] of columns)
    await takeAnswers(
      corpus,
      question.id,
      name,
      asPerson(name, name in judges ? 'judge' : 'person'),
    );
  return corpus;
}

async function figuresOf(corpus, query = '') {
  const [{ questions }] = await corpus.run('readAgreement', { query });
  return questions.at(-1);
}

function expectCellsToOpenTheirRecords(corpus, { pairs, judges }) {
  for (const { matrix, records } of [...pairs, ...judges]) {
    expect(matrix.cells.reduce((sum, { count }) => sum + count, 0)).toBe(records);
    for (const { query, count } of matrix.cells)
      expect(corpus.ids(query), query).toHaveLength(count);
  }
}

test('ratings have an ordinal alpha, and a judge is measured against the ruling or the majority', async () => {
  const corpus = await answered(
    QUALITY,
    { one: '1245513 ', two: '1255423 ', three: '2 451 35' },
    { 'model, t=0': '12551234' },
  );
  const figures = await figuresOf(corpus);
  expect(figures).toMatchObject({ id: 'quality', records: 7, alpha: expect.closeTo(0.624783, 6) });
  expect(figures.pairs[1]).toMatchObject({
    reviewers: ['one', 'two'],
    records: 7,
    agreed: 4,
    kappa: expect.closeTo(0.461538, 6),
  });
  expect(figures.judges).toMatchObject([
    {
      name: 'model, t=0',
      records: 6,
      agreed: 4,
      kappa: expect.closeTo(0.571429, 6),
      unresolved: 2,
    },
  ]);
  expectCellsToOpenTheirRecords(corpus, figures);
  expectCellsToOpenTheirRecords(corpus, await figuresOf(corpus, 'id:r0 OR id:r2'));

  await takeAnswers(corpus, 'quality', 'model, t=0', asPerson('lead', 'ruling'));
  expect(await figuresOf(corpus)).toMatchObject({
    alpha: figures.alpha,
    judges: [{ records: 8, kappa: 1 }],
  });

  corpus.write({
    'support.rubric.json': rubricFile([{ ...QUALITY, max: 10 }], { applies_to: 'kind:chat' }),
  });
  await corpus.import();
  expect(await figuresOf(corpus)).toMatchObject({ alpha: null, judges: [], onOtherScale: 36 });
});

test('several choices agree only as a whole, and a cell opens just that, also once an option is gone', async () => {
  const corpus = await answered(
    FAULTS,
    {
      one: ['long', 'wrong,long', 'none', 'long'],
      two: ['long', 'long;wrong', 'none', 'long,wrong'],
    },
    { model: ['long', 'long', 'none', 'long'] },
  );
  corpus.write({
    'support.rubric.json': rubricFile([{ ...FAULTS, options: ['Long', 'wrongs'] }], {
      applies_to: 'kind:chat',
    }),
  });
  await corpus.import();
  const figures = await figuresOf(corpus);
  expect(figures).toMatchObject({
    pairs: [{ records: 4, agreed: 3 }],
    judges: [{ records: 3, agreed: 2 }],
  });
  expectCellsToOpenTheirRecords(corpus, figures);
  const { charts } = await corpus.run('readOverview', { kind: 'chat', query: '' });
  const { bars } = charts.find(({ id }) => id === 'q.faults');
  expect(bars.map(({ label, count }) => `${label} ${count}`)).toEqual([
    'Long 2',
    'wrongs 0',
    'none 1',
    'wrong 1',
    'No majority 1',
  ]);
  for (const { query, count } of bars) expect(corpus.ids(query), query).toHaveLength(count);
});

test.each([
  [{ id: 'why', type: 'text' }, { one: ['a'], two: ['a'] }, /Free text/, undefined],
  [TONE, {}, /No person/, /No person/],
  [TONE, { one: ['warm'] }, /Only one person/, /always gave the same/],
  [TONE, { one: ['warm'], two: ['warm'] }, /always gave the same/, /always gave the same/],
  [TONE, { one: ['rude', 'warm', ''], two: ['flat', '', 'warm'] }, undefined, /no majority/],
  [TONE, { one: ['', 'warm', ''], two: ['', '', 'warm'] }, /by two people/, /No person/],
])('an undefined figure says why: %#', async (question, people, ofAlpha, ofJudge) => {
  const { whyUndefined, judges } = await figuresOf(
    await answered(question, people, { model: ['warm'] }),
  );
  expect([whyUndefined, judges[0]?.whyUndefined]).toEqual(
    [ofAlpha, ofJudge].map((reason) => reason && expect.stringMatching(reason)),
  );
});
