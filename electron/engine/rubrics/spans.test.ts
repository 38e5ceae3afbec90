// A span's offsets count code points in one text of the record, and are never stored wrong.
import { expect, test } from 'vitest';
import { Corpus, failureOf } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { answering, rubricFile, withRubric } from '../testing/rubrics.ts';

const ERRORS = { id: 'errors', type: 'span', options: ['wrong', 'rude'] };
const withRows = (...rows) => Corpus.imported(withRubric([ERRORS], {}, rows));
const mark = (corpus, id, spans, caller) => corpus.review(id, answering({ errors: spans }), caller);
const own = (corpus, id) => corpus.record(id).rubrics.questions[0].answers[0].value;
const stored = (corpus, id) =>
  corpus.workspace.store.rubricAnswers.resolved(corpus.keyOf(id).key)[0]?.value;
const sliced = (text, { start, end }) => [...text].slice(start, end).join('');
const wrong = (quote, more = {}) => ({ quote, label: 'wrong', ...more });

test('a quote alone finds its turn, side and part, and anything unclear is refused with the cause', async () => {
  const answer = '👩‍👩‍👧 Cafe\u0301\r\nשלום עולם, no no';
  const call = {
    id: 'c',
    type: 'function',
    function: { name: 'f', arguments: '{"city": "Oslo"}' },
  };
  const messages = [
    { role: 'user', content: 'Say no.' },
    { role: 'assistant', reasoning_content: 'Look it up.', tool_calls: [call] },
    { role: 'tool', tool_call_id: 'c', content: 'Sleet' },
    { role: 'assistant', content: answer },
  ];
  const corpus = await withRows(
    { id: 'a', messages },
    { id: 'pair', prompt: 'Q', chosen: 'Same', rejected: 'Same' },
  );
  const quotes = ['Look', 'Oslo', 'Sleet', 'e\u0301\r\nשלום', 'שלום עולם'];
  mark(corpus, 'a', JSON.stringify(quotes.map((quote) => wrong(quote))));
  expect(stored(corpus, 'a').map(({ turn, part, start, end }) => [turn, part, start, end])).toEqual(
    [
      [2, 'reasoning', 0, 4],
      [2, 'call', 10, 14],
      [3, 'result', 0, 5],
      [4, 'text', 9, 17],
      [4, 'text', 13, 22],
    ],
  );
  const refusals = [
    [wrong('no'), /more than once, in "turn 1" and "turn 4"/],
    [wrong('no', { turn: 4, start: 25 }), /does not stand at that place/],
    [wrong('Bergen'), /does not stand in the record/],
    [wrong('\r\n'), /more than spacing/],
    [wrong('\ud83d'), /whole characters/],
    [{ quote: 'Oslo', label: 'odd' }, /"wrong" or "rude"/],
    [wrong('Oslo', { trun: 2 }), /trun/],
    ['Oslo', /not JSON/],
  ];
  for (const [given, cause] of refusals)
    expect((await failureOf(() => mark(corpus, 'a', given))).details.join()).toMatch(cause);

  mark(corpus, 'pair', wrong('Same', { side: 'rejected', note: 'Why?' }));
  mark(corpus, 'pair', { quote: 'Q', label: 'RUDE' }, { author: 'reviewer-b' });
  expect(stored(corpus, 'pair')).toMatchObject([
    { turn: 2, side: 'rejected', note: 'Why?', reviewer: 'reviewer-a' },
    { turn: 1, label: 'rude', reviewer: 'reviewer-b' },
  ]);
  expect(corpus.ids('q.errors:rude')).toEqual(['pair']);
  const change = answering({ errors: 'none' });
  corpus.run('review', { ...corpus.target('pair'), change, isRuling: true });
  expect([stored(corpus, 'pair'), corpus.ids('q.errors:none')]).toEqual([[], ['pair']]);
});

test('a span follows its words through other spacing, another Unicode form and another shape', async () => {
  const corpus = await withRows({ id: 'a', prompt: 'Q', completion: 'no no no ❤️ Café au lait' });
  mark(corpus, 'a', [wrong('no', { start: 3 }), wrong('❤️'), wrong('Café au')]);
  // The first "no" now stands where the second did.
  const content = '   no no no ❤️\r\nCafe\u0301  au lait';
  const messages = [
    { role: 'system', content: '' },
    { role: 'user', content: 'Q' },
    { role: 'assistant', content },
  ];
  corpus.write({ 'rows.jsonl': jsonLines([{ id: 'a', messages }]) });
  await corpus.import();
  const spans = stored(corpus, 'a');
  expect(spans.map(({ turn, start, quote }) => [turn, start, quote])).toEqual([
    [3, 6, 'no'],
    [3, 12, '❤️'],
    [3, 16, 'Cafe\u0301  au'],
  ]);
  for (const span of spans) expect(sliced(content, span)).toBe(span.quote);
});

test('a span whose words or label are gone is kept while others change, and has no offsets to export', async () => {
  const row = (last) => ({
    id: 'a',
    messages: [
      { role: 'user', content: 'Q' },
      { role: 'assistant', content: 'One two' },
      { role: 'user', content: last },
    ],
  });
  const corpus = await withRows(row('Thanks'));
  mark(corpus, 'a', [wrong('Thanks'), { quote: 'One', label: 'rude' }]);
  corpus.write({
    'rows.jsonl': jsonLines([row('Goodbye')]),
    'support.rubric.json': rubricFile([{ ...ERRORS, options: ['wrong'] }]),
  });
  await corpus.import();
  expect(stored(corpus, 'a').map(({ quote }) => quote)).toEqual(['One']);
  mark(corpus, 'a', [...own(corpus, 'a'), { quote: 'two' }]);
  expect(own(corpus, 'a').map(({ quote, label, start }) => [quote, label, start])).toEqual([
    ['Thanks', 'wrong', null],
    ['One', 'rude', 0],
    ['two', 'wrong', 4],
  ]);
});
