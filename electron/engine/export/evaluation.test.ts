// What counts as the same words as an evaluation item, in sums, code and other scripts.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Job } from '../job.ts';
import { scratchFolder } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { writeFiles } from '../testing/folders.ts';
import { EvaluationSet } from './evaluation.ts';

function setOf(items) {
  const folder = scratchFolder();
  writeFiles(folder, { 'e.jsonl': jsonLines(items) });
  return EvaluationSet.read([join(folder, 'e.jsonl')], new Job());
}

const sum = (terms) => `Tell me what ${terms} comes to, in digits.`;
const code = (body) => `def combine(total, count): return ${body} if count else None`;

test.each([
  [sum('12 + 7'), sum('12 * 7')],
  [sum('12 - 7'), sum('12 / 7')],
  [sum('12 - 7'), sum('12.7')],
  [sum('-12 + 7'), sum('12 + 7')],
  [sum('(2 + 3) * 4'), sum('2 + 3 * 4')],
  [code('total < count'), code('total <= count')],
  [code('total == count'), code('total != count')],
  [code('total * count'), code('total - count')],
  [code('total && count'), code('total || count')],
  ['How do I sort in C++ without a loop?', 'How do I sort in C# without a loop?'],
  ['请你计算一下12+7等于多少呢', '请你计算一下12×7等于多少呢'],
  ['क्या आज दफ़्तर में काम होने की उम्मीद है?', 'क्या आज दफ़्तर में कमी होने की उम्मीद है?'],
  ['วันนี้ที่ตลาดมีข้าวอะไรน่าสนใจบ้าง', 'วันนี้ที่ตลาดมีข่าวอะไรน่าสนใจบ้าง'],
  ['この店ではかぎをいくらで売りますか', 'この店ではかきをいくらで売りますか'],
])('“%s” is not “%s”', async (item, other) => {
  const set = await setOf([{ q: item }]);
  expect([set.itemIn(item), set.itemIn(other)]).toEqual(['e.jsonl:1', undefined]);
});

test.each([
  [sum('12 * 7'), sum('12×7')],
  [sum('12 - 7'), sum('１２−７')],
  [sum('12 + 7'), sum('**12+7**')],
  [sum('4, 8, 15'), sum('| 4 | 8 | 15 |')],
  [sum('x <= 7'), sum('$x ≤ 7$')],
  [
    'Name a well-known river that flows through Paris today.',
    '> Name a *well known* river - that\n> flows through\n* Paris today',
  ],
  [
    'Which river flows past the café in central Paris?',
    'Which ri\u00adver flows past the caf\\u00e9 in central Paris?',
  ],
  ['请问中国最长的河流叫什么名字', '请问中国**最长**的河流叫什么名字'],
  [
    'Ποιος ποταμός περνά μέσα από το κέντρο της Ρώμης;',
    'ΠΟΙΟΣ ΠΟΤΑΜΟΣ ΠΕΡΝΑ ΜΕΣΑ ΑΠΟ ΤΟ ΚΕΝΤΡΟ ΤΗΣ ΡΩΜΗΣ',
  ],
  ['مَا هُوَ أَطْوَلُ نَهْرٍ فِي قَارَّةِ أَفْرِيقِيَا كُلِّهَا؟', 'ما هو اطول نهـــر فى قارة افريقيا كلها'],
  [
    '다음 중 Java로 작성된 웹 서버는 어느 것인지 고르세요',
    '다음 중 java로 작성된 웹 서버는 어느 것인지 고르시오'.normalize('NFD'),
  ],
])('“%s” is “%s”', async (item, copy) => {
  expect((await setOf([{ q: item }])).itemIn(copy)).toBe('e.jsonl:1');
});

const twenty = (make) => Array.from({ length: 20 }, (_, index) => make(index));

test('another sum in the instruction of a set repeats no item', async () => {
  const asked = (terms) => `Work out the following and reply with the number alone: ${terms}`;
  const set = await setOf(twenty((index) => ({ q: asked(`${index} + 7`), a: `${index + 7}` })));
  expect(['12 + 7', '12 * 7', '12 + 9', '55 + 7'].map((each) => set.itemIn(asked(each)))).toEqual([
    'e.jsonl:13',
    undefined,
    undefined,
    undefined,
  ]);
});

test('a question that many items ask is still found', async () => {
  const q = 'Which river flows through the middle of the city of Paris?';
  const set = await setOf(twenty((index) => ({ q, a: `Answer ${index}` })));
  expect(set.itemIn(`${q} Be brief.`)).toBe('e.jsonl:1');
});

test('among items with one instruction, a question that many of them ask is still found', async () => {
  const asked = (words) => `Work out the following and reply with the number alone: ${words}`;
  const often = asked('the bridges that cross the river in the middle of Paris');
  const set = await setOf([
    ...twenty((index) => ({ q: asked(`${index} + 7`) })),
    ...twenty((index) => ({ q: often, a: `Answer ${index}` })),
  ]);
  const texts = [
    often,
    `${often}, please`,
    asked('3 + 7'),
    'Name the bridges in the middle of Rome',
  ];
  expect(texts.map((text) => set.itemIn(text))).toEqual([
    'e.jsonl:21',
    'e.jsonl:21',
    'e.jsonl:4',
    undefined,
  ]);
});
