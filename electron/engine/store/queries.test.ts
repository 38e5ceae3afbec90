// A query of any shape must give what its terms give, combined as sets, however it is paged.
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { parseQuery, termFor } from '#shared/query/parse.ts';
import { childPath, stepsOf } from '#shared/query/path.ts';
import { Corpus } from '../testing/corpus.ts';
import { capture } from '../testing/fixtures.ts';
import { PAGE_LIMITS } from './pages.ts';

const NUMBERS = Array.from({ length: 240 }, (_, n) => n);
const TERMS = {
  even: (n) => n % 2 === 0,
  'rar*': (n) => n % 79 === 0,
  '"don\'t ring"': (n) => n % 5 === 0,
  漏洩: (n) => n > 230,
  'status:rejected': (n) => n % 7 === 0,
  'has:flag': (n) => n % 21 === 0,
  'model:m1': (n) => n % 3 === 1,
  'id:r23': (n) => `r${n}`.includes('r23'),
  'label:dull': (n) => n === 14,
  nowhere: () => false,
};
const WORDS = {
  even: 'even',
  'rar*': 'rarely',
  '"don\'t ring"': "Don't ring",
  漏洩: '情報漏洩です',
};

const recordOf = (n) =>
  capture(
    `r${n}`,
    {
      '/review_status': TERMS['status:rejected'](n) ? 'rejected' : 'draft',
      '/leakage_audit/author_only_leak': TERMS['has:flag'](n),
      '/isolation/worker_model_family': `m${n % 3}`,
      '/coordinator_review/failure_labels': n === 14 ? ['dull'] : [],
    },
    {
      '/spoken_text':
        Object.keys(WORDS)
          .filter((term) => TERMS[term](n))
          .map((term) => WORDS[term])
          .join(', ') || 'Hm.',
    },
  );

const { query } = fc.letrec((again) => ({
  query: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...Object.entries(TERMS)),
    again('query').map(([text, holds]) => [`-(${text})`, (n) => !holds(n)]),
    fc
      .tuple(again('query'), again('query'))
      .map(([a, b]) => [`${a[0]} ${b[0]}`, (n) => a[1](n) && b[1](n)]),
    fc
      .tuple(again('query'), again('query'))
      .map(([a, b]) => [`(${a[0]} OR ${b[0]})`, (n) => a[1](n) || b[1](n)]),
  ),
}));

function everyPage(corpus, request) {
  const page = corpus.run('listRecords', request);
  if (page.length === 0) return [];
  const rest = everyPage(corpus, { ...request, from: page.at(request.backwards ? 0 : -1).cursor });
  return request.backwards ? [...rest, ...page] : [...page, ...rest];
}

test('any query gives the records that its terms say, in any order and page size', async () => {
  const corpus = await Corpus.holding(NUMBERS.map(recordOf));
  const paging = fc.record({
    sort: fc.record({ column: fc.constantFrom('id', 'status', 'model'), descending: fc.boolean() }),
    limit: fc.constantFrom(2, 5, 100),
    backwards: fc.boolean(),
  });
  // Smaller limits send these few records the ways that a million would take.
  const usual = { ...PAGE_LIMITS };
  onTestFinished(() => void Object.assign(PAGE_LIMITS, usual));
  const limits = fc.record({
    millisecondsNearby: fc.constantFrom(-1, 1000),
    candidates: fc.constantFrom(2, usual.candidates),
  });
  const property = fc.asyncProperty(query, paging, limits, async ([text, holds], request, set) => {
    Object.assign(PAGE_LIMITS, set);
    const selection = { kind: 'responder-output', query: text };
    const wanted = new Set(NUMBERS.filter(holds).map((n) => `r${n}`));
    const all = corpus.run('listRecords', {
      selection: { ...selection, query: '' },
      sort: request.sort,
      limit: 1000,
    });
    expect(everyPage(corpus, { selection, ...request }).map(({ id }) => id)).toEqual(
      all.map(({ id }) => id).filter((id) => wanted.has(id)),
    );
    expect(await corpus.run('countRecords', selection)).toBe(wanted.size);
  });
  await fc.assert(property, { seed: 1, numRuns: 80 });
});

test('any value and any key can be written into a query, and read back', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string({ unit: fc.constantFrom(...'a.:"”\\*()[] -OR') }),
  );
  const property = fc.property(text, text, (key, value) => {
    const term = parseQuery(termFor(childPath('$', key), value));
    expect([stepsOf(term.field), term.value, term.isPrefix]).toEqual([[key], value, false]);
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
