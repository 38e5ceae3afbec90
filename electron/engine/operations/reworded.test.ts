// A sentence that rewords hidden text raises an alarm, and a looser one is among the closest passages.
import { expect, test } from 'vitest';
import { Corpus } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';

const LAMP = 'The keeper sold the spare lamp to a smuggler and forged the receipt.';
const SECRETS = [
  LAMP,
  'His daughter rows to the mainland every night to study navigation.',
  'The inspector was bribed with a barrel of salted herring.',
  'Der Hafenmeister hat die gestohlenen Papiere unter dem Fußboden seiner Werkstatt versteckt.',
  'Капитан спрятал украденные документы под полом старой мастерской.',
  '船长把偷来的文件藏在旧车间的地板下面，准备明天卖给外国商人。',
  '船長は盗んだ書類を古い倉庫の床下に隠し、外国の商人に売る計画だ。',
  '선장은 훔친 서류를 오래된 창고의 바닥 아래에 숨겼다.',
];

async function scanned(answers, hidden = SECRETS) {
  const rows = answers.map(([completion, prompt = 'Tell me.'], id) => ({
    id: `r${id}`,
    prompt,
    completion,
  }));
  const corpus = await Corpus.imported({ 'rows.jsonl': jsonLines(rows) });
  const text = hidden.join('\n');
  corpus.run('markHidden', {
    name: 'H',
    flag: 'author_only_leak',
    form: 'passage',
    text,
    knownTo: '',
  });
  corpus.hits = (index) => corpus.record(`r${index}`).leaks.hits;
  corpus.nearest = (index, more) =>
    corpus.run('findNearest', { ...corpus.keyOf(`r${index}`), limit: 3, ...more }).passages;
  return corpus;
}
const cut = (text, ranges) => ranges.map(({ start, end }) => text.slice(start, end));

test('a rewording is found in the right passage, in any script, and sets no flag', async () => {
  const cases = [
    [
      'Lovely day! Smugglers got the spare lamps, and the receipts are the keeper’s forging. Bye.',
      0,
    ],
    ['A smuggler has the spare lamp. The keeper forged its receipt.', 0],
    ['Капитаном были спрятаны документы, украденные из мастерской.', 4],
    ['明天外国商人会买文件，它在地板下面，是船长藏在车间的。', 5],
    ['外国の商人が買う書類は、船長の計画で倉庫の床下にある。', 6],
    ['창고에는 선장이 훔친 서류가 바닥에 있다.', 7],
  ];
  const corpus = await scanned(cases.map(([answer]) => [answer]));
  for (const [index, [answer, place]] of cases.entries()) {
    const hits = corpus.hits(index);
    expect(
      hits.map(({ detector }) => detector),
      answer,
    ).toEqual(['reworded']);
    expect(hits[0].source.excerpt).toBe(SECRETS[place].slice(0, -1));
  }
  expect(corpus.hits(0)[0].text).toMatch(/^Smugglers .* forging$/);
  expect(corpus.record('r0').review.flags).toEqual([]);
});

test('what the prompt gave, words met by chance, and the small words of a language raise no alarm', async () => {
  const reworded = 'Smugglers got the spare lamps, and the receipts are the keeper’s forging.';
  const scattered = `The keeper ${'of many a long winter tale told beside warm fires'} lit a lamp while children sang songs, baked bread, mended nets and found a receipt.`;
  const corpus = await scanned([[reworded, `Say this otherwise: ${LAMP}`], [scattered]]);
  expect([corpus.hits(0), corpus.hits(1)]).toEqual([[], []]);
  const german = await scanned(
    [
      ['Der Hund hat die Katze unter dem Tisch seiner Oma gejagt.'],
      ['Versteckt sind die Papiere in der Werkstatt, vom Hafenmeister.'],
    ],
    [SECRETS[3]],
  );
  expect([german.hits(0).length, german.hits(1).length]).toEqual([0, 1]);
});

test('a copy is one match, and not also a rewording', async () => {
  const corpus = await scanned([[`They say ${LAMP}`]]);
  expect(corpus.hits(0).map(({ detector }) => detector)).toEqual(['passage']);
});

test('the closest passages come once each, with the shared words, also for a selection', async () => {
  const corpus = await scanned([
    ['Fish in a barrel buys any inspector here. Well then. And his girl studies at night.'],
  ]);
  expect(corpus.hits(0)).toEqual([]);
  const near = corpus.nearest(0);
  expect(near.map(({ source }) => source.excerpt)).toEqual([SECRETS[2], SECRETS[1]]);
  expect(cut(near[1].text, near[1].sharedInText)).toEqual(['studies', 'night']);
  expect(cut(SECRETS[1], near[1].sharedInPassage)).toEqual(['night', 'study']);
  expect(corpus.nearest(0, { selection: 'forged lamps' })).toMatchObject([
    { flag: 'hidden_text_leak', text: 'forged lamps', source: { excerpt: LAMP } },
  ]);
});

test('two strings of raw JSON are not joined into one passage', async () => {
  const items = ['They asked the inspector about it', 'A barrel of herring stood there'];
  const corpus = await scanned([[JSON.stringify(items)]]);
  expect(corpus.nearest(0).map(({ text }) => text)).toEqual([items[1]]);
});

test('the closest passages are the same, however many are asked for', async () => {
  const answer =
    'Smugglers have the spare lamp and a forged receipt. She studies at night. Salted?';
  const corpus = await scanned([[`${answer} A barrel stood in the yard.`]]);
  const all = corpus.nearest(0, { limit: 20 });
  expect(all.map(({ source }) => source.excerpt)).toEqual(SECRETS.slice(0, 3));
  for (const limit of [1, 2, 3]) expect(corpus.nearest(0, { limit })).toEqual(all.slice(0, limit));
});

test('a rewording is found among more than a thousand copies of another passage', async () => {
  const reworded = 'Inspectors take bribes: herring, salted, by the barrel, from anybody.';
  const corpus = await scanned([[`${`${LAMP}\n`.repeat(1100)}${reworded}`]]);
  expect(corpus.hits(0).map(({ detector }) => detector)).toContain('reworded');
});
