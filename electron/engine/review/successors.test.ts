// Many rows may have one answer, or even one question. When they change, a rejection must follow
// whatever sets its row apart, and without comparing every row with every other.
import { hash } from 'node:crypto';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { accepting, holding } from '../testing/conversations.ts';
import { jsonLines } from '../testing/fixtures.ts';

const ASKED = { question: 'Is there a dog?', answer: 'yes' };
const numbersUpTo = (length) => Array.from({ length }, (_, n) => n);
const passageOf = (n) => `In yard ${n} the keeper k${n} saw an animal with the tag t${n} asleep.`;

/** Rejects the first row, imports the changed rows, and gives the places of those that are rejected. */
async function rejectedAfter(before, after) {
  const corpus = await holding(before);
  corpus.review('rows.jsonl:1', { status: 'rejected' });
  corpus.write({ 'rows.jsonl': jsonLines(after) });
  await corpus.import();
  return corpus.ids('status:rejected -is:missing').map((id) => Number(id.split(':')[1]));
}

const CHANGES = {
  'its address is signed again': [
    (n) => ({ image_url: `https://pictures.test/${n}/full.png?signature=old` }),
    (n) => ({ image_url: `https://pictures.test/${n}/full.png?signature=new` }),
  ],
  'its picture moves to another host': [
    (n) => ({ image: `https://old.test/${n}.png` }),
    (n) => ({ image: `https://new.test/pictures/${n}.png` }),
  ],
  'a system prompt is added before its picture': [
    (n) => ({ image_url: `https://pictures.test/get?id=${n}` }),
    (n) => ({ image_url: `https://pictures.test/get?id=${n}`, system: 'Be brief.' }),
  ],
  'its passage is edited': [
    (n) => ({ passage: passageOf(n) }),
    (n) => ({ passage: `Read this. ${passageOf(n)}` }),
  ],
};

// With over fifty rows, the question's words point to none of them.
describe.each([4, 60])('among %i rows, a rejection', (length) => {
  const rowsWith = (keysOf, count = length) =>
    numbersUpTo(count).map((n) => ({ ...ASKED, ...keysOf(n) }));

  test.each(Object.keys(CHANGES))('follows its row to another place when %s', async (name) => {
    const [before, after] = CHANGES[name];
    const reversed = rowsWith(after, length + 1).reverse();
    expect(await rejectedAfter(rowsWith(before), reversed)).toEqual([length + 1]);
  });

  test('of copies holds for all of them once each gets a picture', async () => {
    const pictured = rowsWith((n) => ({ image_url: `https://pictures.test/${n}.png` }));
    expect(await rejectedAfter(Array(length).fill(ASKED), pictured)).toHaveLength(length);
  });
});

test('a rejection reaches both the row with its very question and the one with its picture', async () => {
  const [cat, dog] = ['cat', 'dog'].map((name) => `https://pictures.test/${name}.png`);
  const after = [
    { ...ASKED, image: dog },
    { ...ASKED, image: cat, question: 'Is there a dog here?' },
    { ...ASKED, image: cat, question: 'Does it rain?' },
  ];
  expect(await rejectedAfter([{ ...ASKED, image: cat }], after)).toEqual([1, 2]);
});

describe('among long questions that share rare words by chance', () => {
  const ROWS = 200;
  /** A question shares a word with about thirty others, but no two have many in common. */
  const wordsOf = (n) =>
    numbersUpTo(40).map((at) => `w${at}x${hash('md5', `${n} ${at}`).slice(0, 2)}`);
  const rowOf = (words) => ({ question: words.join(' '), answer: 'yes' });
  const rowsFrom = (first) => numbersUpTo(ROWS).map((n) => rowOf(wordsOf(first + n)));

  test.each([
    ['changed', rowsFrom(0).map((row) => ({ ...row, system: 'Be brief.' }))],
    ['replaced', rowsFrom(ROWS)],
  ])('rows that are all %s are each compared with only a few', async (_name, after) => {
    const corpus = await accepting(rowsFrom(0));
    corpus.write({ 'rows.jsonl': jsonLines(after) });
    // Two rows are compared by intersecting their words.
    const comparisons = vi.spyOn(Set.prototype, 'intersection');
    onTestFinished(() => comparisons.mockRestore());
    await corpus.import();
    expect(comparisons.mock.calls.length).toBeLessThan(ROWS * 5);
  });

  test('a rejection follows a question that is cut down to a few words', async () => {
    const after = [...rowsFrom(ROWS), rowOf(wordsOf(0).slice(0, 6))];
    expect(await rejectedAfter(rowsFrom(0), after)).toEqual([ROWS + 1]);
  });
});

test('a rejection follows an unchanged question, though over fifty rows have each of its words', async () => {
  const rows = numbersUpTo(216).map((n) => {
    const [one, other, sum] = n.toString(6).padStart(3, '0');
    return { question: `Do a${one} and b${other} make c${sum}?`, answer: 'no' };
  });
  const twice = [...rows, ...rows.map((row) => ({ ...row, question: `${row.question} Think.` }))];
  const after = twice.map((row) => ({ ...row, system: 'Be brief.' })).reverse();
  expect(await rejectedAfter(twice, after)).toEqual([twice.length]);
});

const withSystem = (row) => ({ ...row, system: 'Be brief.' });
const asking = (question) => ({ question, answer: 'no' });
const reworded = (from, to) => (row) => ({ ...row, question: row.question.replace(from, to) });

// Among 512 rows, each word is in at least 64. Among 27, every word is rare.
describe.each([3, 8])(
  'among rows from a template with %i values in each of three places',
  (values) => {
    const rows = numbersUpTo(values ** 3).map((n) => {
      const [one, other, sum] = n.toString(values).padStart(3, '0');
      return asking(`Is it true that a${one} and b${other} together make c${sum}?`);
    });
    const others = rows.slice(1);

    test.each([
      ['gets more words', reworded('?', '? Think first, and answer in one word.')],
      ['gets another word', reworded('true', 'so')],
      ['loses words', reworded('Is it true that', '')],
    ])(
      'a rejection follows its row to another place when the template %s',
      async (_name, change) => {
        expect(await rejectedAfter(rows, rows.map(change).reverse())).toEqual([rows.length]);
      },
    );

    test('a rejection is not led astray by a row that still has the word that was taken out', async () => {
      const after = [...rows.map(reworded('true', 'so')).reverse(), rows.at(-1)];
      expect(await rejectedAfter([...rows, rows.at(-1)], after)).toContain(rows.length);
    });

    test.each([
      ['has one value changed', reworded('c0', 'c99')],
      ['is rewritten', () => asking('Something else altogether?')],
    ])('a rejection stays in its place when its row %s', async (_name, change) => {
      expect(await rejectedAfter(rows, [change(rows[0]), ...others].map(withSystem))).toEqual([1]);
    });

    test.each([
      ['get a system prompt', withSystem],
      ['are reworded', reworded('true', 'so')],
      ['get a long instruction', reworded('?', '? Think first, then answer in one word.')],
    ])(
      'a deleted row leaves its rejection to none of the others, which %s',
      async (_name, change) => {
        expect(await rejectedAfter(rows, others.map(change))).toEqual([]);
      },
    );

    test('a rejection stays in its place when one value is spelt out, and every row gets longer', async () => {
      const after = rows
        .map(reworded('c0', 'New York City'))
        .map(reworded('?', '? Say yes or no.'));
      expect(await rejectedAfter(rows, after)).toEqual([1]);
    });

    test('a rejection follows a row that becomes a copy of another', async () => {
      expect(await rejectedAfter(rows, [rows[1], ...others].map(withSystem))).toEqual([1, 2]);
    });

    test('a rejection follows its passage, which is made of the same common words', async () => {
      const withLead = (lead) =>
        rows.map(({ question }) => ({ ...ASKED, passage: lead + question }));
      const after = withLead('Read. ').reverse();
      expect(await rejectedAfter(withLead(''), after)).toEqual([rows.length]);
    });
  },
);

test('a rejection follows its rare word, though many rows are more like its old question', async () => {
  const rows = numbersUpTo(60).map((n) => asking(`Is ${n} a prime number?`));
  const after = [asking('Is 0 prime?'), ...rows.slice(1)].map(withSystem).reverse();
  expect(await rejectedAfter(rows, after)).toEqual([rows.length]);
});

test('a rejection follows a row that has over fifty copies', async () => {
  const copies = Array(51).fill(ASKED);
  const others = numbersUpTo(51).map((n) => ({ ...ASKED, question: `Is ${n} odd?` }));
  const after = [...others, ...copies].map(withSystem);
  const rejected = await rejectedAfter([...copies, ...others], after);
  expect(rejected.toSorted((one, other) => one - other)).toEqual(
    numbersUpTo(51).map((n) => n + 52),
  );
});

test('a rejection follows its row where each of many questions is asked of each of many passages', async () => {
  const rows = numbersUpTo(52 * 52).map((n) => ({
    ...asking(`Does it mention thing t${n % 52}?`),
    passage: passageOf(Math.floor(n / 52)),
  }));
  const after = rows.map(reworded('?', '? Think.')).reverse();
  expect(await rejectedAfter(rows, after)).toEqual([rows.length]);
});

test('a deleted picture leaves its rejection to none of the others with its question', async () => {
  const rows = numbersUpTo(4).map((n) => ({ ...ASKED, image: `https://pictures.test/${n}.png` }));
  expect(await rejectedAfter(rows, rows.slice(1).map(withSystem))).toEqual([]);
});

test.each([
  ['keeps its place', (rows) => rows],
  ['moves', (rows) => [asking('Hello?'), asking('Anybody there?'), ...rows]],
])('a corrected row that %s is not taken for another with the same words', async (_name, place) => {
  const before = ['Is Rome biger than Paris?', 'Is Paris bigger than Rome?'].map(asking);
  const after = place(before.map(reworded('biger', 'bigger')).map(reworded('Is', 'Question: Is')));
  expect(await rejectedAfter(before, after)).toContain(after.length - 1);
});

test('a corrected row is not taken for a near-duplicate that is deleted', async () => {
  const asked = (how, what) =>
    asking(`Is it ${how} to take ${what} with wine every day for a week?`);
  const before = [asked('safe', 'asprin'), asked('really safe', 'aspirin')];
  expect(await rejectedAfter(before, [asked('safe', 'aspirin')])).toEqual([1]);
});

test('a rejection stays with one row when the values of a template are all renamed', async () => {
  const rows = numbersUpTo(11 * 10 * 6).map((n) =>
    asking(`Can you ship item${n % 11} to city${n % 10} on day${Math.floor(n / 110)}?`),
  );
  expect(await rejectedAfter(rows, rows.map(reworded('day', 'weekday')))).toEqual([1]);
});

test.each([
  ['Chinese', (n) => `请问北京在${n}月份经常会下雨吗`, reworded('经常', '常常')],
  ['Japanese', (n) => `東京では${n}月によく雨が降りますか`, reworded('よく', 'たびたび')],
])('a number does not join the %s words after it', async (_name, questionOf, change) => {
  const rows = numbersUpTo(4).map((n) => asking(questionOf(n)));
  expect(await rejectedAfter(rows, rows.map(change).reverse())).toEqual([4]);
});

test.each([
  ['loses a word', 'Is the old bell in the tower tuned today? Think.', 'tuned again'],
  ['is rewritten', 'Something else altogether?', 'cracked here'],
])(
  'a row that %s keeps its rejection in its place, though a neighbour is more like its old self',
  async (_name, question, neighbour) => {
    const asked = (how) => asking(`Is the old bell in the north tower ${how} today?`);
    const before = [asked('tuned'), asked('cracked again')];
    expect(await rejectedAfter(before, [asking(question), asked(neighbour)])).toContain(1);
  },
);
