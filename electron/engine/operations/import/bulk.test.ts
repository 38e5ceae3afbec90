// New records are stored together, and the words of long rows are indexed later.
import { randomBytes } from 'node:crypto';
import { describe, expect, test, vi } from 'vitest';
import { BY_ID } from '#shared/queue.ts';
import { selectionCondition } from '../../store/query-sql.ts';
import { Corpus, faultsOf, inDatabase } from '../../testing/corpus.ts';
import { capture, jsonLines, packet } from '../../testing/fixtures.ts';

const FILLER = 'and so on '.repeat(450);
const rowsOf = (count, answer) =>
  Array.from({ length: count }, (_, n) => ({
    id: `c${n}`,
    prompt: `Q${n}`,
    completion: answer(n),
  }));
const longRows = () => rowsOf(340, (n) => `${FILLER} ${n % 110 === 0 ? 'quillon' : 'é€😀'}`);
const found = async (corpus, query) =>
  (
    await corpus.run('listRecords', { selection: { kind: 'chat', query }, sort: BY_ID, limit: 999 })
  ).map(({ id }) => id);

describe('words that wait to be indexed', () => {
  const WITH_WORD = ['c0', 'c110', 'c220', 'c330'];

  test.each(['quillon', 'answer:quillon', '-é quil*'])('are found by %s', async (query) => {
    const corpus = await Corpus.imported({ 'c.jsonl': jsonLines(longRows()) });
    expect(corpus.workspace.store.search.waiting()).toBeDefined();
    expect(await found(corpus, query)).toEqual(WITH_WORD);
  });

  test('are no damage, keep a later note, and never seem to lack a word', async () => {
    const corpus = await Corpus.imported({ 'c.jsonl': jsonLines(longRows()) });
    const { store, fields } = corpus.workspace;
    expect(await faultsOf(corpus)).toEqual([]);
    const unready = store.lists.keys(selectionCondition({ query: '-quillon' }, fields));
    expect(unready).not.toContain(corpus.target('c330').key);

    corpus.review('c331', { addNote: 'zither' });
    expect(await found(corpus, 'zither')).toEqual(['c331']);
    expect(await found(corpus, '-quillon')).toHaveLength(336);
    expect([store.search.waiting(), await faultsOf(corpus)]).toEqual([undefined, []]);
  });
});

test('a row too large to be fetched with others is searched, and damage to it is found', async () => {
  const noise = randomBytes(200_000).toString('base64');
  const rows = rowsOf(3, () => 'Short.').with(1, {
    id: 'c1',
    prompt: noise,
    completion: 'Quillon',
  });
  const corpus = await Corpus.imported({ 'c.jsonl': jsonLines(rows) });
  expect(await found(corpus, 'answer:quillon')).toEqual(['c1']);
  expect(await faultsOf(corpus)).toEqual([]);
  inDatabase(corpus, 'DROP TRIGGER revisions_are_immutable');
  inDatabase(corpus, 'UPDATE revisions SET body = substr(body, 1, 100000)');
  expect(await faultsOf(corpus)).toContain('Revision 1 of c1 is not the text that was stored.');
});

describe('a block of texts', () => {
  const rows = rowsOf(400, (n) => `Answer ${n} é€😀`);

  test('gives each row back as it was, and damage to it is found', async () => {
    const corpus = await Corpus.imported({ 'c.jsonl': jsonLines(rows) });
    for (const n of [300, 350, 399]) expect(corpus.value(`c${n}`)).toEqual(rows[n]);
    inDatabase(corpus, 'DELETE FROM text_blocks');
    expect(await faultsOf(corpus)).toContain('Revision 1 of c0 is not the text that was stored.');
  });

  test('goes with any record that it holds, and the others stay whole', async () => {
    const corpus = await Corpus.imported({ 'c.jsonl': jsonLines(rows) });
    expect(inDatabase(corpus, 'SELECT count(*) FROM text_blocks')).toBe(3);
    corpus.write({
      'c.jsonl': jsonLines(rows.toSpliced(350, 1)),
      'd.jsonl': jsonLines([rows[350]]),
    });
    expect(await corpus.import()).toMatchObject({ moved: 1, added: 0 });
    await corpus.run('removeSource', { source: corpus.path('d.jsonl') });
    corpus.restart();
    expect(inDatabase(corpus, 'SELECT count(*) FROM text_blocks')).toBe(2);
    expect([corpus.value('c351'), await faultsOf(corpus)]).toEqual([rows[351], []]);
  });
});

describe('records with a file each', () => {
  /** Each capture has a packet of its own, which is new in the same transaction. */
  const turns = (count) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, n) => `examples/p${n}.json`).flatMap((path, n) => [
        [path, packet({ '/packet_id': `p${n}` })],
        [
          `experiments/t${n}.json`,
          capture(`t${n}`, { '/packet_ref': path, '/isolation/visible_input_ref': path }),
        ],
      ]),
    );

  test('are checked once, against the packets that came with them', async () => {
    const corpus = new Corpus(turns(60));
    const rechecks = vi.spyOn(corpus.workspace.store.summaries, 'replace');
    await corpus.import('experiments');
    expect(corpus.ids('kind:responder-output -has:error')).toHaveLength(60);
    expect(rechecks).not.toHaveBeenCalled();
  });

  test('share blocks, and stay whole when a neighbour is removed', async () => {
    const files = Array.from({ length: 60 }, (_, n) => [
      `experiments/t${n}.json`,
      capture(`t${n}`),
    ]);
    const corpus = await Corpus.imported(Object.fromEntries(files));
    expect(inDatabase(corpus, 'SELECT count(*) FROM text_blocks')).toBeGreaterThan(1);
    await corpus.run('removeSource', { source: corpus.path('experiments/t30.json') });
    corpus.restart();
    expect([corpus.value('t31'), await faultsOf(corpus)]).toEqual([capture('t31'), []]);
  });
});

test('rows that refer to their own file have its referrers queued only now and then', async () => {
  const own = { '/coordinator_artifact_ref': 'experiments/r.jsonl' };
  const rows = Array.from({ length: 200 }, (_, n) => capture(`r${n}`, own));
  const corpus = new Corpus({ 'experiments/r.jsonl': jsonLines(rows) });
  const queued = vi.spyOn(corpus.workspace.store.dependents, 'queueReferrers');
  await corpus.import('experiments');
  expect(queued.mock.calls.filter(([, path]) => path.endsWith('r.jsonl'))).toHaveLength(2);
});

describe('a small file of one record', () => {
  const text = JSON.stringify({ prompt: 'Café?', completion: 'Yes.' });

  test('is refused if it ends inside a UTF-16 character, by a check too', async () => {
    const cutShort = Buffer.from(`${text.replace('é', 'e')}\n`, 'utf16le').subarray(0, -1);
    const corpus = new Corpus({ 'a.json': cutShort });
    for (const { findings } of [await corpus.import('a.json'), await corpus.validate('a.json')])
      expect(findings[0].message).toContain('in the middle of a UTF-16 character');
  });

  test('is refused under an encoding that would garble it', async () => {
    const corpus = new Corpus({ 'a.txt': text });
    const { findings } = await corpus.import('a.txt', { options: { encoding: 'latin1' } });
    expect(findings[0].message).toContain('would garble');
  });
});

test('an id that comes twice among rows that are stored together is a conflict', async () => {
  const rows = Array.from({ length: 320 }, (_, n) => capture(`r${n}`));
  rows.push(capture('r315', {}, { '/spoken_text': 'Other words.' }));
  const corpus = new Corpus({ 'experiments/r.jsonl': jsonLines(rows) });
  expect(await corpus.import()).toMatchObject({ conflicts: 1 });
  expect(corpus.value('r315')).toEqual(rows[315]);
});

test('identical rows are each matched once, without reading their twins again', async () => {
  const copies = (count) => jsonLines(Array(count).fill({ id: 'a', prompt: 'Q', completion: 'A' }));
  const corpus = new Corpus({});
  await corpus.import();
  const lookUps = vi.spyOn(corpus.workspace.store.records, 'withSourceHash');
  const importing = async (files) => {
    corpus.write(files);
    lookUps.mockClear();
    const report = await corpus.import();
    expect(lookUps.mock.results.flatMap(({ value }) => value).length).toBeLessThan(100);
    return report;
  };
  expect(await importing({ 'c.jsonl': copies(60) })).toMatchObject({ added: 60 });
  corpus.review('a', { status: 'rejected' });
  expect(await importing({ 'c.jsonl': copies(62) })).toMatchObject({ added: 2, missing: 0 });
  expect(await importing({ 'c.jsonl': copies(30), 'd.jsonl': copies(31) })).toMatchObject({
    added: 0,
    moved: 31,
    missing: 1,
  });
  expect(corpus.ids('status:rejected -is:missing')).toHaveLength(61);
});
