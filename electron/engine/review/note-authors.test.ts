import { expect, test } from 'vitest';
import { holding } from '../testing/conversations.ts';
import { Corpus, scratchFolder } from '../testing/corpus.ts';
import { capture, pretty } from '../testing/fixtures.ts';
import { exchange, reviewer } from '../testing/team.ts';

const A = 'experiments/a.json';
const NOTES = '/coordinator_review/review_notes';
const NOTED = capture('a', { [NOTES]: ['Too formal.'], '/leakage_audit/notes': ['No leak.'] });
const OTHER = { author: 'reviewer-b' };

const bylines = (corpus, id = 'a') =>
  corpus
    .record(id)
    .review.notes.map(({ text, author, at }) => `${text} ${author ?? '-'} ${at ? 'dated' : '-'}`);
const inFile = (corpus) => JSON.parse(corpus.read(A)).coordinator_review;
const AS_IT_CAME = ['No leak. - -', 'Too formal. upstream -'];

test("a verdict does not make the file's notes its reviewer's own, here or for the file's next reader", async () => {
  const corpus = await Corpus.imported({ [A]: NOTED });
  corpus.review('a', { addNote: 'Look at the ending.' }, OTHER);
  corpus.review('a', { status: 'rejected', addNote: 'It rambles.' });
  await corpus.writeBack();
  expect(inFile(corpus)).toMatchObject({
    reviewer: 'reviewer-a',
    review_notes: [
      'Too formal. [note by upstream]',
      'Look at the ending. [note by reviewer-b]',
      'It rambles.',
    ],
  });
  const added = ['Look at the ending. reviewer-b', 'It rambles. reviewer-a'];
  expect(bylines(corpus)).toEqual([...AS_IT_CAME, ...added.map((each) => `${each} dated`)]);

  const next = await Corpus.imported({ [A]: corpus.read(A) });
  expect(bylines(next)).toEqual([...AS_IT_CAME, ...added.map((each) => `${each} -`)]);
  next.review('a', { status: 'superseded' }, OTHER);
  await next.writeBack();
  expect(inFile(next).review_notes).toEqual([
    'Too formal. [note by upstream]',
    'Look at the ending.',
    'It rambles. [note by reviewer-a]',
  ]);
});

test('undoing a verdict that was written back takes the marks out again', async () => {
  const corpus = await Corpus.imported({ [A]: NOTED });
  corpus.review('a', { status: 'rejected' });
  await corpus.writeBack();
  corpus.run('undo');
  await corpus.writeBack();
  expect(corpus.read(A)).toBe(pretty(NOTED));
});

test.each(['undo', 'restore'])('a note that comes back by %s keeps its author', async (way) => {
  const corpus = await Corpus.imported({ [A]: NOTED });
  corpus.review('a', { removeNote: `${NOTES}/0` });
  await corpus.writeBack();
  if (way === 'undo') corpus.run('undo');
  else corpus.run('restoreRevision', { ...corpus.target('a'), restore: 1 });
  expect(bylines(corpus)).toEqual(AS_IT_CAME);
});

test.each(['ours', 'merge'])(
  'keeping %s keeps the author of a note that the file dropped',
  async (keep) => {
    const corpus = await Corpus.imported({ [A]: NOTED });
    corpus.review('a', { status: 'rejected' });
    corpus.write({ [A]: capture('a', { '/leakage_audit/notes': ['No leak.'] }) });
    await corpus.import();
    corpus.resolve('a', keep);
    expect(bylines(corpus)).toEqual(AS_IT_CAME);
  },
);

test("a note that ends like a mark stays whole, and stays its writer's", async () => {
  const corpus = await Corpus.imported({ [A]: capture('a') });
  corpus.review('a', { status: 'rejected', addNote: 'Fine. [note by upstream]' });
  corpus.review('a', { addLabels: ['dull'] });
  expect(bylines(corpus)).toEqual(['Fine. [note by upstream] reviewer-a dated']);
});

test('teammates write the same text, whoever has written back first', async () => {
  const desks = await Promise.all(['one', 'two'].map((name) => reviewer(name, { [A]: NOTED })));
  const [one, two] = desks;
  one.review('a', { status: 'rejected', addNote: 'It rambles.' });
  await one.writeBack();
  two.review('a', { addNote: 'So it does.' });
  await exchange(scratchFolder(), ...desks);
  for (const desk of desks) await desk.writeBack();
  expect([one.read(A), bylines(one)]).toEqual([two.read(A), bylines(two)]);
  expect(inFile(one).review_notes).toContain('So it does. [note by two]');
});

test('the notes on a chat row have authors and times too', async () => {
  const corpus = await holding([{ prompt: '2+2?', completion: '5' }]);
  corpus.review('rows.jsonl:1', { addNote: 'Wrong.' }, OTHER);
  corpus.review('rows.jsonl:1', { status: 'rejected', addNote: 'Agreed.' });
  expect(bylines(corpus, 'rows.jsonl:1')).toEqual([
    'Wrong. reviewer-b dated',
    'Agreed. reviewer-a dated',
  ]);
});
