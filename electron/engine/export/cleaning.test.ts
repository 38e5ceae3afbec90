// Duplicates, splits, evaluation files and e-mail addresses.
import { describe, expect, test } from 'vitest';
import { Corpus, failureOf } from '../testing/corpus.ts';
import {
  accepted,
  answering,
  distinctAnswer,
  jsonLines,
  numberedPackets,
  PROMPT,
} from '../testing/fixtures.ts';

const range = (count) => [...Array(count).keys()];
const saying = (words) => ({ '/spoken_text': words });
const wordsOf = (name) => distinctAnswer(name)['/spoken_text'];
const nearly = (name) => saying(`${wordsOf(name)} perhaps`);

test('exact duplicates always go, and near ones on request, leaving a gold one', async () => {
  const corpus = await Corpus.holding([
    accepted('a', { '/review_status': 'accepted_as_draft' }, nearly('b')),
    accepted('b'),
    accepted('c', {}, distinctAnswer('b')),
    accepted('d'),
  ]);
  expect((await corpus.export({ includeDraft: true })).leftOut()).toEqual(['c duplicate b']);
  expect((await corpus.export({ includeDraft: true, dropNearDuplicates: true })).leftOut()).toEqual(
    ['a near-duplicate b', 'c duplicate b'],
  );
});

test('a draft never pushes out its gold duplicate', async () => {
  const corpus = await Corpus.holding([
    accepted('a', { '/review_status': 'accepted_as_draft' }, distinctAnswer('b')),
    accepted('b'),
  ]);
  expect((await corpus.export()).rows()).toMatchObject([{ id: 'b' }]);
});

test('the queue and the audit screen know near-duplicates, and follow edits', async () => {
  const corpus = await Corpus.holding([
    accepted('a'),
    accepted('b', {}, nearly('a')),
    accepted('c'),
  ]);
  const found = async () => {
    await corpus.export({ query: 'has:near-duplicate' });
    return corpus.ids('has:near-duplicate');
  };
  expect(await found()).toEqual(['a', 'b']);
  expect(corpus.run('readNearDuplicates', corpus.keyOf('a'))).toMatchObject({
    count: 1,
    others: [{ id: 'b' }],
  });

  corpus.write({
    'experiments/r.jsonl': jsonLines([
      accepted('a'),
      accepted('b', {}, nearly('c')),
      accepted('c'),
    ]),
  });
  await corpus.import();
  expect(await found()).toEqual(['b', 'c']);
});

describe('splits', () => {
  const splits = { train: 0.5, test: 0.5 };
  const turns = (count) =>
    range(count).flatMap((turn) =>
      ['a', 'b'].map((take) => accepted(`${turn}${take}`, answering(turn))),
    );
  async function placesOf(records, seed = 1) {
    const corpus = await Corpus.holding(records, numberedPackets(40));
    const { read } = await corpus.export({ splits, seed });
    return Object.fromEntries(
      JSON.parse(read('manifest.json')).records.map(({ id, split }) => [id, split]),
    );
  }

  test("follow the seed, keep a prompt's answers together, and stay as records are added", async () => {
    const first = await placesOf(turns(20));
    expect(new Set(Object.values(first)).size).toBe(2);
    expect(range(20).filter((turn) => first[`${turn}a`] !== first[`${turn}b`])).toEqual([]);
    expect(await placesOf([...turns(40), accepted('0', answering(3))])).toMatchObject(first);
    expect(await placesOf(turns(20), 2)).not.toEqual(first);
  });

  test('keep near-duplicates together, whatever their prompts', async () => {
    const records = range(20).map((turn) =>
      accepted(`t${turn}`, answering(turn), saying(`${wordsOf('same')} ${turn}`)),
    );
    const others = range(20).map((turn) => accepted(`u${turn}`, answering(20 + turn)));
    const places = await placesOf([...records, ...others]);
    expect(new Set(range(20).map((turn) => places[`t${turn}`])).size).toBe(1);
  });
});

describe('evaluation files', () => {
  const copied = wordsOf('copied');
  const halved = `${wordsOf('halved').split(' ').slice(0, 12).join(' ')} ${wordsOf('elsewhere')}`;
  async function against(
    name,
    content,
    records = ['copied', 'halved', 'own'].map((id) => accepted(id)),
  ) {
    const corpus = await Corpus.holding(records);
    corpus.write({ [name]: content });
    const evaluationFiles = await corpus.run('chooseEvaluationFiles', {
      paths: [corpus.path(name)],
    });
    return await corpus.export({ evaluationFiles });
  }
  const item = (content) => ({ messages: [{ role: 'user', content }] });

  test.each([
    ['eval.jsonl', jsonLines([item(halved), item(copied)])],
    ['eval.json', [item(halved), item(copied)]],
    ['eval.json', { version: 1, data: [item(halved), item(copied)] }],
    ['eval.txt', `${halved}\r\n${copied.toUpperCase().replaceAll(' ', ', ')}\r\n`],
    ['eval.json', { authors: [{ name: 'Nobody' }], prompts: [copied] }],
    ['eval.json', { question: copied, choices: [{ text: halved }] }],
    ['eval.csv', `1,${halved}\r\n2,"${copied.replaceAll(' ', ',\n')}"\r\n`],
    ['eval.tsv', `${halved}\t5" of rain\n"${copied.replaceAll(' ', '\n')}"\t\n`],
    ['eval.txt', Buffer.from(`\ufeff${halved}\n${copied}`, 'utf16le')],
  ])('%s excludes only what mostly repeats an item, and says which', async (name, content) => {
    const { leftOut, read } = await against(name, content);
    expect(leftOut()).toEqual([`copied contaminated ${name}:2`]);
    expect(JSON.parse(read('manifest.json'))).toMatchObject({
      recipe: { evaluationFiles: [name] },
      evaluationFiles: [{ name, items: 2 }],
    });
  });

  test('a prompt counts too, and items too short to match are reported', async () => {
    const { summary } = await against('eval.jsonl', jsonLines([item(PROMPT), { q: 'Why?' }]));
    expect(summary.reasons).toMatchObject([{ code: 'contaminated', count: 3 }]);
    expect(summary.caveats).toEqual([expect.stringContaining('1 item of eval.jsonl')]);
  });

  test.each([
    ['eval.jsonl', '{"q": 1}\n{oops\n', 'eval.jsonl:2'],
    ['eval.jsonl', '{"q": 1}\n{"q": 2,}\n', 'comma'],
    ['eval.csv', 'q\n"never closed\n', 'Quote Not Closed'],
    ['eval.csv', Buffer.from('d\xe9j\xe0 vu', 'latin1'), 'UTF-8'],
    ['eval.txt', '\n', 'empty'],
    ['eval.parquet', Buffer.from('PAR1\x15\x00\xff\xfe\x00', 'latin1'), 'UTF-8'],
  ])('an unusable %s is refused', async (name, content, cause) => {
    expect((await failureOf(() => against(name, content))).message).toContain(cause);
  });

  test('a recipe cannot name a file that nobody chose', async () => {
    const corpus = await Corpus.holding([accepted('a')]);
    const evaluationFiles = [corpus.path('experiments/r.jsonl')];
    expect((await failureOf(() => corpus.export({ evaluationFiles }))).message).toContain(
      'not chosen',
    );
  });
});

test('an e-mail address is warned about, and keeps nothing out', async () => {
  const corpus = await Corpus.holding([
    accepted('a'),
    accepted('b', {}, saying('Ask pilot@example.org.')),
  ]);
  const { summary } = await corpus.export();
  expect([summary.rows, summary.warnings.map(({ query }) => corpus.ids(query))]).toEqual([
    2,
    [['b']],
  ]);
});
