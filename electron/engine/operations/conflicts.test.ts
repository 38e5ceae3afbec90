import { describe, expect, test } from 'vitest';
import { Corpus, failureOf, scratchFolder } from '../testing/corpus.ts';
import { ACCEPTED, capture, declaring, jsonLines, REJECTED, said } from '../testing/fixtures.ts';
import { exchange, reviewer } from '../testing/team.ts';
import { rowsReadBy } from '../testing/work.ts';

const A = 'experiments/a.json';
const ROWS = 'experiments/rows.jsonl';

describe('conflicts', () => {
  async function changedOnBothSides() {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.review('a', { status: 'accepted', addNote: 'Ours.' });
    corpus.write({ [A]: said('a', 'Theirs.') });
    expect(await corpus.import()).toMatchObject({
      conflicts: 1,
      updated: 0,
      findings: [{ rule: 'conflict', path: A }],
    });
    expect(corpus.record('a')).toMatchObject({ conflicted: true, status: 'accepted' });
    return corpus;
  }

  test.each([
    [
      'ours',
      { status: 'accepted', audit: 'here', unwritten: true, excerpt: 'Hold off the rocks.' },
    ],
    ['theirs', { status: 'draft', audit: 'none', unwritten: false, excerpt: 'Theirs.' }],
    ['merge', { status: 'draft', audit: 'stale', unwritten: true, excerpt: 'Theirs.' }],
  ])('keeping %s settles it for good, and loses neither text', async (keep, expected) => {
    const corpus = await changedOnBothSides();
    corpus.resolve('a', keep);
    expect(await corpus.import()).toMatchObject({ conflicts: 0, updated: 0 });
    const record = corpus.record('a');
    expect(record).toMatchObject({ ...expected, conflicted: false });
    const texts = Array.from({ length: record.revision }, (_, index) =>
      corpus.run('readRevision', { key: record.key, revision: index + 1 }),
    ).join();
    expect([texts.includes('Ours.'), texts.includes('Theirs.')]).toEqual([true, true]);
  });

  test.each([
    ['rewrite', declaring('prose_edit'), { interventions: [{ type: 'prose_edit' }] }],
    [
      'rejection',
      {
        '/review_status': 'rejected',
        '/leakage_audit/author_only_leak': true,
        '/coordinator_review/review_notes': ['Theirs.'],
      },
      {
        status: 'rejected',
        flags: ['author_only_leak'],
        notes: [{ text: 'Theirs.' }, { text: 'Ours.' }],
      },
    ],
  ])("merging keeps the file's %s", async (_name, theirs, review) => {
    const corpus = await Corpus.imported({ [A]: capture('a', ACCEPTED) });
    corpus.review('a', { addNote: 'Ours.' });
    corpus.write({ [A]: capture('a', { ...ACCEPTED, ...theirs }) });
    await corpus.import();
    corpus.resolve('a', 'merge');
    expect(corpus.record('a')).toMatchObject({ review, eligibility: { tier: 'none' } });
  });

  test('an old copy of a file does not take back a rejection, and two verdicts do not merge', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a', ACCEPTED) });
    corpus.review('a', { status: 'rejected' });
    await corpus.writeBack();
    corpus.write({ [A]: capture('a', ACCEPTED) });
    expect(await corpus.import()).toMatchObject({ conflicts: 1, updated: 0 });
    expect(corpus.record('a').status).toBe('rejected');
    expect((await failureOf(() => corpus.resolve('a', 'merge'))).code).toBe('refused');
    corpus.resolve('a', 'ours');
    await corpus.writeBack();
    expect(JSON.parse(corpus.read(A)).review_status).toBe('rejected');
  });

  test('a conflict ends when the file goes back', async () => {
    const corpus = await changedOnBothSides();
    corpus.write({ [A]: capture('a') });
    await corpus.import();
    expect(corpus.record('a')).toMatchObject({ conflicted: false, status: 'accepted' });
  });

  test('the same id with other text in another file overwrites no review', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.review('a', { status: 'rejected' });
    corpus.write({
      'experiments/0-copy.json': capture('a'),
      'experiments/b.json': said('a', 'Rival.', ACCEPTED),
    });
    expect(await corpus.import()).toMatchObject({ added: 0, conflicts: 1 });
    expect(corpus.record('a')).toMatchObject({ path: A, status: 'rejected', conflicted: true });
    corpus.resolve('a', 'ours');
    expect(await corpus.import()).toMatchObject({ conflicts: 0 });
  });

  test('an id given twice in one file is a conflict, and either row can win', async () => {
    const corpus = new Corpus({ [ROWS]: jsonLines([said('a', 'First.'), said('a', 'Second.')]) });
    expect(await corpus.import()).toMatchObject({ conflicts: 1, findings: [{ line: 2 }] });
    corpus.resolve('a', 'theirs');
    expect(await corpus.import()).toMatchObject({ conflicts: 0, updated: 0 });
    expect(corpus.record('a').excerpt).toBe('Second.');
  });
});

describe('many rows with one id', () => {
  const filesWith = (count, changes = {}) => ({
    [ROWS]: jsonLines(Array.from({ length: count }, (_, n) => said('a', `Answer ${n}.`, changes))),
  });

  test('are settled one at a time, in their order', async () => {
    const corpus = await Corpus.imported(filesWith(4));
    await corpus.import();
    const next = () => corpus.run('readConflict', corpus.keyOf('a'));
    const first = next();
    expect(first).toMatchObject({ line: 2, total: 3 });
    corpus.resolve('a', 'ours');
    expect(next()).toMatchObject({ line: 3, total: 2 });
    const again = { ...corpus.target('a'), conflict: first.id, keep: 'theirs' };
    expect((await failureOf(() => corpus.run('resolveConflict', again))).code).toBe('stale');
  });

  test('do not make an import quadratic if they are rejected, and each objection counts', async () => {
    async function importWork(count) {
      const twin = said('twin', `Answer ${count - 1}.`, ACCEPTED);
      const corpus = new Corpus({ ...filesWith(count, REJECTED), [A]: twin });
      const work = await rowsReadBy(() => corpus.import());
      expect(corpus.record('twin').eligibility.tier).toBe('none');
      return work;
    }
    expect((await importWork(90)) / (await importWork(30))).toBeLessThan(4);
  });

  test('make no objection of their own by repeating a verdict that was written back', async () => {
    const corpus = await Corpus.imported(filesWith(1));
    corpus.review('a', { status: 'rejected' });
    await corpus.writeBack();
    const copy = { ...JSON.parse(corpus.read(ROWS)), failure_labels: ['copied'] };
    corpus.write({ [A]: copy });
    expect(await corpus.import()).toMatchObject({ conflicts: 1 });
    await corpus.run('undo');
    corpus.resolve('a', 'ours');
    await corpus.writeBack();
    expect(corpus.record('a').status).toBe('draft');
  });

  test('do not make a sync quadratic', async () => {
    async function syncWork(count) {
      const files = filesWith(count);
      const [one, two] = [await reviewer('one', files), await reviewer('two', files)];
      one.review('a', { addNote: 'Ids repeat.' });
      return await rowsReadBy(() => exchange(scratchFolder(), one, two));
    }
    expect((await syncWork(90)) / (await syncWork(30))).toBeLessThan(4);
  });
});
