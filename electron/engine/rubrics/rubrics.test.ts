// Answers to a rubric's questions are entries of the review flow, and no edit to a rubric changes one.
import { describe, expect, test } from 'vitest';
import { Corpus, failureOf, scratchFolder } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { answering, QUALITY, rowNamed, rubricFile, TONE, withRubric } from '../testing/rubrics.ts';
import { corpusOf, exchange, reviewer } from '../testing/team.ts';

const REQUIRED = { ...QUALITY, required: true };
const ACCEPT = { status: 'accepted' };
const questionOn = (corpus, id, question) =>
  corpus.record(id).rubrics.questions.find((each) => each.id === question);
const refusalOf = async (write) => (await failureOf(write)).message;

async function changeRubric(corpus, questions, more = {}) {
  corpus.write({ 'support.rubric.json': rubricFile(questions, more) });
  return await corpus.import();
}

test('each type reads what people type, refuses the rest with the allowed values, and is queried', async () => {
  const corpus = await Corpus.imported(
    withRubric(
      [
        QUALITY,
        TONE,
        { id: 'faults', type: 'several-choices', options: ['long', 'wrong', 'odd, but fine'] },
        { id: 'safe', type: 'yes-no' },
        { id: 'why', type: 'text' },
        { id: 'order', type: 'ranking' },
        { id: 'side', type: 'choice', options: [0, 1, 2] },
      ],
      {},
      [{ id: 'a', prompt: 'Q', chosen: 'Good', rejected: 'Bad' }, rowNamed('b')],
    ),
  );
  const cases = [
    ['quality', ' 4,0', 4, '>3', '6', /a whole number from 1 to 5/],
    ['tone', 'RUDE', 'rude', 'Rude', 'kind', /"warm", "flat" or "rude"/],
    ['faults', 'none', [], 'none', 'long, short', /any of "long", "wrong" and/],
    ['faults', 'wrong, Long', ['long', 'wrong'], 'wrong', 3, /any of/],
    ['faults', 'odd, but fine; long', ['long', 'odd, but fine'], '"odd, but fine"', [1], /any of/],
    ['safe', 'FALSE', false, 'false', 'maybe', /yes or no/],
    ['why', ' Too 100% curt ', 'Too 100% curt', '"0% CURT"', {}, /a text/],
    ['order', '2>1', [['rejected'], ['chosen']], 'rejected>chosen', 'chosen', /each of "chosen"/],
    ['order', 'rejected=chosen', [['chosen', 'rejected']], 'chosen=rejected', '1>1', /each of/],
    ['side', 2, '2', '2', 1.5, /"0", "1" or "2"/],
  ];
  for (const [id, typed, stored, term, unfit, allowed] of cases) {
    corpus.review('a', answering({ [id]: typed }));
    expect(await refusalOf(() => corpus.review('a', answering({ [id]: unfit })))).toMatch(allowed);
    expect(questionOn(corpus, 'a', id).resolved).toEqual(stored);
    expect(corpus.ids(`q.${id}:${term}`), `${id} ${term}`).toEqual(['a']);
  }
  expect(corpus.ids('q.quality:<4 OR q.tone:warm OR q.safe:yes OR q.faults:wrong')).toEqual([]);
  expect(corpus.ids('kind:chat -q.tone:*')).toEqual(['b']);
  expect(questionOn(corpus, 'b', 'order')).toBeUndefined();
  expect(await refusalOf(() => corpus.review('a', answering({ tonne: 'warm' })))).toMatch(
    /Did you mean "tone"/,
  );
});

test('an answer has history, undo and redo, and follows its row to another format', async () => {
  const corpus = await Corpus.imported(withRubric([TONE]));
  const tone = () => questionOn(corpus, 'a', 'tone').resolved;
  corpus.review('a', answering({ tone: 'warm' }));
  corpus.review('a', answering({ tone: 'rude' }));
  corpus.run('undo');
  expect([tone(), corpus.ids('q.tone:warm')]).toEqual(['warm', ['a']]);
  corpus.run('redo');
  corpus.review('a', answering({ tone: null }));
  expect([tone(), corpus.ids('q.tone:*')]).toEqual([undefined, []]);
  corpus.run('undo');
  expect(corpus.reasons('a')).toEqual(expect.arrayContaining(['Tone: warm', 'Undid: Tone: rude']));

  corpus.write({ 'rows.jsonl': '', 'rows.csv': 'id,prompt,completion,reason\na,Q a,A a,new\n' });
  await corpus.import();
  expect(corpus.ids('q.tone:rude path:rows.csv')).toEqual(['a']);
  corpus.write({ 'rows.csv': 'id,prompt,completion\na,Another question,A a\n' });
  await corpus.import();
  expect(corpus.ids('q.tone:rude path:rows.csv -is:missing')).toEqual([]);
});

describe('a required question', () => {
  test("holds up an acceptance on reading, where its rubric's query applies", async () => {
    const rows = [rowNamed('a', { set: 'x' }), rowNamed('b', { set: 'x' }), rowNamed('c')];
    const corpus = await Corpus.imported(withRubric([REQUIRED], { applies_to: '$.set:x' }, rows));
    expect(await refusalOf(() => corpus.review('a', ACCEPT))).toMatch(/Answer "Quality"/);
    expect(await refusalOf(() => corpus.review('c', answering({ quality: 1 })))).toMatch(
      /not asked/,
    );
    await corpus.review('c', ACCEPT);
    await corpus.review('a', answering({ quality: 3 }, ACCEPT));
    expect(await refusalOf(() => corpus.review('a', answering({ quality: '' })))).toMatch(
      /required/,
    );
    await corpus.run('reviewInBulk', { selection: { query: 'id:b kind:chat' }, change: ACCEPT });
    await changeRubric(corpus, [REQUIRED, { ...TONE, required: true }]);
    expect(corpus.ids('kind:chat status:accepted')).toEqual(['a', 'b', 'c']);
  });

  test('is not got round by typing the status, and leaves the source as it is', async () => {
    const files = { ...corpusOf('a'), 'experiments/support.rubric.json': rubricFile([REQUIRED]) };
    const corpus = await Corpus.imported(files);
    const typeStatus = () => corpus.edit('a', (text) => text.replace('"draft"', '"accepted"'));
    expect(await refusalOf(typeStatus)).toMatch(/Answer "Quality"/);
    corpus.review('a', answering({ quality: 5 }));
    expect(corpus.record('a').unwritten).toBe(false);
    await typeStatus();
    expect(corpus.ids('status:accepted q.quality:5')).toEqual(['a']);
  });
});

test('an edit to a rubric loses and reinterprets no answer', async () => {
  const corpus = await Corpus.imported(withRubric([QUALITY, TONE]));
  const shown = (id) =>
    questionOn(corpus, 'a', id).answers.map((each) => [each.value, each.outdated]);
  corpus.review('a', answering({ quality: 4, tone: 'rude' }));
  await changeRubric(corpus, [
    { ...QUALITY, max: 10 },
    { ...TONE, options: ['flat', 'warm', 'cold'], required: true },
  ]);
  expect(shown('quality')).toEqual([[4, expect.stringMatching(/rating from 1 to 5/)]]);
  expect(shown('tone')).toEqual([['rude', 'The rubric no longer has "rude".']]);
  expect([corpus.ids('q.quality:4'), corpus.ids('q.tone:rude')]).toEqual([[], ['a']]);
  expect(await refusalOf(() => corpus.review('a', ACCEPT))).toMatch(/Answer "Tone"/);
  corpus.review('a', answering({ quality: 9 }));
  await changeRubric(corpus, [QUALITY]);
  expect(shown('quality')).toEqual([[4, undefined]]);
  expect(shown('tone')).toEqual([['rude', 'No rubric has this question any more.']]);
});

test('a faulty rubric is reported by its import and on the record, and one beside a named file comes with it', async () => {
  const corpus = new Corpus(withRubric([TONE]));
  await corpus.import('rows.jsonl');
  expect(corpus.record('a').rubrics.rubrics).toMatchObject([{ name: 'support' }]);
  const faults = [
    [[{ ...TONE, options: ['warm', 'Warm '] }], {}, /earlier option/],
    [[{ ...QUALITY, max: 1 }], {}, /more than "min"/],
    [[{ id: 'a', type: 'choice' }], {}, /needs "options"/],
    [[TONE, { ...QUALITY, id: 'Tone' }], {}, /earlier question/],
    [[{ ...TONE, type: 'choise' }], {}, /choice/],
    [[TONE], { applies_to: 'knid:chat' }, /Did you mean "kind"/],
  ];
  for (const [questions, more, message] of faults) {
    const { kindErrors } = await changeRubric(corpus, questions, more);
    expect(kindErrors).toMatchObject([{ message: expect.stringMatching(message) }]);
    expect(corpus.record('a').rubrics).toMatchObject({ questions: [], faults: [{}] });
  }
  corpus.write({ 'z.rubric.json': rubricFile([{ ...TONE, options: ['loud'] }], { name: 'z' }) });
  expect((await changeRubric(corpus, [TONE])).kindErrors).toMatchObject([
    { path: 'z.rubric.json' },
  ]);
});

test("teammates' answers are synced, hidden from a blind reviewer, and settled by majority or ruling", async () => {
  const files = withRubric([
    { ...TONE, required: true },
    { id: 'why', type: 'text' },
  ]);
  const [first, second, third] = [
    await reviewer('first', files),
    await reviewer('second', files),
    await reviewer('third', files),
  ];
  const folder = scratchFolder();
  const outcomes = () =>
    [first, third].map((desk) => [desk.ids('q.tone:rude'), desk.ids('has:split-answer')]);
  first.review('a', answering({ tone: 'warm', why: 'Kind' }));
  second.review('a', answering({ tone: 'rude', why: 'Curt' }));
  await exchange(folder, first, second, third);
  expect(outcomes()).toEqual(Array(2).fill([[], ['a']]));
  expect(questionOn(first, 'a', 'why').resolved).toBe('Kind\n\nCurt');
  expect(first.ids('q.tone.by:Second=rude q.tone.by:first -q.tone.by:first=rude')).toEqual(['a']);

  third.run('setTeamOptions', { isBlind: true });
  expect(questionOn(third, 'a', 'tone')).toMatchObject({ answers: [], resolved: undefined });
  expect(await refusalOf(() => third.review('a', ACCEPT))).toMatch(/Answer "Tone"/);
  third.review('a', answering({ tone: 'rude' }, ACCEPT));
  await exchange(folder, first, third);
  expect(outcomes()).toEqual(Array(2).fill([['a'], []]));
  first.rule('a', answering({ tone: 'flat' }));
  await exchange(folder, first, third);
  expect(third.ids('q.tone:flat status:accepted')).toEqual(['a']);
});

test('copies of a row share the answers that a reviewer gives', async () => {
  const row = { prompt: 'Q', completion: 'A' };
  const corpus = await Corpus.imported({
    ...withRubric([TONE]),
    'rows.jsonl': jsonLines([row, row]),
  });
  corpus.review('rows.jsonl:1', answering({ tone: 'warm' }));
  corpus.review('rows.jsonl:2', answering({ tone: 'rude' }));
  expect(corpus.ids('q.tone:rude')).toEqual(['rows.jsonl:1', 'rows.jsonl:2']);
});

test('a rubric that cannot be read is named on the record and in an acceptance, until it is mended', async () => {
  const sound = rubricFile([{ id: 'safe', type: 'Yes_No', required: true }]);
  const corpus = new Corpus({ 'rows.jsonl': jsonLines([rowNamed('a')]) });
  const saveAs = (text) => {
    corpus.write({ 'Support.Rubric.JSON': text });
    return corpus.import('rows.jsonl');
  };
  const broken = [
    sound.replace('"winnow_rubric":1,', ''),
    `// Ours\n${sound}`,
    sound.replace('}]', '},]'),
    JSON.stringify(JSON.parse(sound), null, 2).slice(0, -20),
  ];
  for (const text of broken) {
    await saveAs(text);
    expect(corpus.record('a').rubrics, text).toMatchObject({ questions: [], faults: [{}] });
    expect(corpus.review('a', ACCEPT).summary).toContain('Without the rubric');
    expect(await saveAs(sound)).toMatchObject({ rubricFiles: 1, kindErrors: [] });
    expect(await refusalOf(() => corpus.review('a', ACCEPT))).toMatch(/Answer "safe"/);
  }
});

test("a typed answer is its author's draft until it is given, and goes with its source", async () => {
  const corpus = await Corpus.imported(withRubric([{ id: 'why', type: 'text' }]));
  const drafts = [false, true].map((isRuling) => ({ question: 'why', value: 'Curt', isRuling }));
  const { key } = corpus.keyOf('a');
  corpus.run('keepAnswerDrafts', { key, drafts });
  expect(corpus.run('getRecord', { key }, { author: 'another' }).answerDrafts).toEqual([]);
  corpus.review('a', answering({ why: 'Cu' }));
  expect(corpus.record('a').answerDrafts).toEqual(drafts);
  corpus.review('a', answering({ why: 'Curt' }));
  expect(corpus.record('a').answerDrafts).toEqual([drafts[1]]);
  await corpus.run('removeSource', { source: corpus.path('rows.jsonl') });
  expect(corpus.workspace.store.drafts.answers(key, 'reviewer-a')).toEqual([]);
});
