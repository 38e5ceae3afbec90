import { hash } from 'node:crypto';
import { expect, test } from 'vitest';
import { RowComparer } from './compared-rows.ts';
import { NearDuplicates } from './near-duplicates.ts';
import { areNearDuplicates, wouldLeak } from './nearness.ts';

const range = (count) => [...Array(count).keys()];
const words = (name, length) =>
  range(length).map((at) => `w${hash('md5', `${name} ${at}`).slice(0, 6)}`);
const line = (name, length) => words(name, length).join(' ');
const asking = (prompt) => (Array.isArray(prompt) ? prompt : [{ role: 'user', content: prompt }]);

function compared(rows) {
  const comparer = new RowComparer();
  for (const [prompt] of rows) comparer.learnTemplatesOf(asking(prompt));
  return rows.map(([prompt, answer]) => comparer.rowOf({ prompt: asking(prompt), answer }));
}

function keptNear(rows, onRead = () => {}) {
  const all = compared(rows);
  const nearDuplicates = new NearDuplicates(rows.length, (index) => {
    onRead();
    return all[index];
  });
  return rows.map((_, index) => nearDuplicates.keptNear(index));
}

test('a one-word edit in a line of twenty is found, wherever it is, without reading all pairs', () => {
  const rows = range(400).flatMap((n) => [
    [`Say ${n}`, line(n, 20)],
    [
      `Say ${n}`,
      words(n, 20)
        .with(n % 20, 'other')
        .join(' '),
    ],
  ]);
  let reads = 0;
  expect(keptNear(rows, () => reads++)).toEqual(
    rows.map((_, index) => (index % 2 ? index - 1 : undefined)),
  );
  expect(reads).toBeLessThan(3 * rows.length);
});

test('a chain of small steps does not merge its ends', () => {
  const text = words('chain', 90);
  const rows = range(26).map((step) => [
    `Go on from word ${2 * step}`,
    text.slice(2 * step, 2 * step + 30).join(' '),
  ]);
  const kept = keptNear(rows);
  const all = compared(rows);
  expect(kept.filter((index) => index === undefined).length).toBeGreaterThan(5);
  expect(kept.filter((index) => index !== undefined).length).toBeGreaterThan(10);
  for (const [index, other] of kept.entries())
    if (other !== undefined)
      expect([kept[other], areNearDuplicates(all[index], all[other])]).toEqual([undefined, true]);
});

test('a long template makes no rows alike, and hides no copy', () => {
  const review = (name) => `${line('template', 100)} ${line(name, 30)}`;
  const rows = range(30).map((n) => [
    `${line('template', 100)} item${n} works`,
    'The review is a positive one.',
  ]);
  const copies = [review('a'), `${review('a')} too`].map((prompt) => [prompt, 'positive']);
  expect(keptNear([...rows, ...copies])).toEqual([...Array(31).fill(undefined), 30]);
});

const CHINESE =
  '灯塔的看守人在浓雾中看见那艘邮船两次发出信号，她知道船已经迟到了，于是点亮了第二盏灯，等待潮水退去。';
const THAI = 'ชาวประมงจับปูได้หลายตัวที่ริมทะเลเมื่อเช้านี้ แล้วนำไปขายที่ตลาดใกล้บ้านของเขา';
const LONG = line('long', 60);
const code = (sign) => `def f(a, b):\n    """${line('doc', 30)}"""\n    return a ${sign} b`;
const system = (name, question) => [
  { role: 'system', content: line(name, 200) },
  ...asking(question),
];

test.each([
  [
    'case and punctuation',
    ['Q?', 'Hold off the rocks, pilot.'],
    ['q', 'hold OFF the rocks — pilot!'],
    true,
    true,
  ],
  ['a word in Chinese', ['问', CHINESE], ['问', CHINESE.replace('浓雾', '大雨')], true, true],
  ['a word in Thai', ['ถาม', THAI], ['ถาม', THAI.replace('ตลาด', 'ร้าน')], true, true],
  ["a Thai word's vowel", ['ถาม', 'ปู'], ['ถาม', 'ปี'], false, true],
  [
    'a reworded prompt',
    ['Tell me about the harbour', LONG],
    ['Please tell me about the harbour', LONG],
    true,
    true,
  ],
  [
    'an unrelated prompt',
    ['Tell me about the harbour', LONG],
    ['Who rang that bell', LONG],
    false,
    true,
  ],
  [
    'half of an answer',
    ['Q', line('a', 40)],
    ['R', `${line('a', 20)} ${line('b', 20)}`],
    false,
    false,
  ],
  [
    'the order of words',
    ['Q', line('a', 20)],
    ['R', words('a', 20).reverse().join(' ')],
    false,
    false,
  ],
  ['a sign in code', ['Write f', code('+')], ['Write f', code('*')], false, true],
  ['a comparison in code', ['Write f', code('<')], ['Write f', code('<=')], false, true],
  ['a minus', ['Solve it', `${LONG} 5`], ['Solve it', `${LONG} -5`], false, true],
  ['several numbers', ['Solve 2', `${LONG} 2 and 3`], ['Solve 4', `${LONG} 4 and 5`], false, false],
  ['a number in the prompt', [`${LONG} 17`, 'yes'], [`${LONG} 19`, 'yes'], false, true],
  [
    'the question about a passage',
    [`${LONG} is it raining today`, 'yes'],
    [`${LONG} was the mayor there`, 'yes'],
    false,
    true,
  ],
  ['brackets', ['Group it', '(a + b) * c'], ['Group it', 'a + (b * c)'], false, true],
  ['a point', ['Half', `${LONG} .5`], ['Half', `${LONG} 5`], false, true],
  ['the order of numbers', ['Q', `${LONG} 12 / 5`], ['Q', `${LONG} 5 / 12`], false, true],
  ['the spaces in a sum', ['Is 12-7?', '12-7=5'], ['Is 12 - 7?', '12 - 7 = 5'], true, true],
  ['bullets and bold type', ['Q', '- **Red** sky\n- Calm'], ['Q', '* Red sky\n* Calm'], true, true],
  [
    'a word of the question and of its answer',
    ['Find the highest pay', `select max ${line('sql', 25)}`],
    ['Find the lowest pay', `select min ${line('sql', 25)}`],
    false,
    true,
  ],
  [
    'a word of the question, and a negation in its answer',
    ['List the active items', `${line('js', 25)} if (item.active)`],
    ['List the inactive items', `${line('js', 25)} if (!item.active)`],
    false,
    true,
  ],
  ['all but their question', [LONG, line('a', 30)], [`${LONG} please`, line('b', 30)], false, true],
  ['the label', [LONG, 'yes'], [LONG, 'no'], false, true],
  ['all but a short answer', ['Is it wet', 'yes'], ['Was he there', 'yes'], false, false],
  [
    'all but a system prompt',
    [system('s', 'Is it wet'), 'yes'],
    [system('s', 'Is it dry'), 'yes'],
    false,
    false,
  ],
  [
    'the system prompt',
    [system('s', 'Is it wet'), 'yes'],
    [system('t', 'Is it wet'), 'yes'],
    false,
    false,
  ],
  ['the picture', [`⟦image⟧ a ${LONG}`, 'red'], [`⟦image⟧ b ${LONG}`, 'red'], false, false],
])('rows that differ in %s', (_name, one, other, areNear, leak) => {
  const rows = compared([one, other]);
  expect([keptNear([one, other])[1] === 0, wouldLeak(...rows)]).toEqual([areNear, leak]);
});
