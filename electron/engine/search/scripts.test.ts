// Search finds what a reader of each language expects, in the index, in a field and on screen.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { matchesIn, soughtIn } from '#shared/query/matches.ts';
import { wordsOf } from '#shared/query/words.ts';
import { toIndexedText } from '../store/search-text.ts';
import { Corpus } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { idsFound } from '../testing/queries.ts';

const SENTENCES = {
  school: '아이들이 학교에서 사과를 먹었습니다.',
  office: '회사 과장님은 Java로 2024년에 일했어요.',
  rice: 'ฉันกินข้าวกับปูทุกวัน',
  news: 'ปู่อ่านข่าวและดื่มน้ำ',
  work: 'मुझे आज बहुत काम है।',
  less: 'चाय में चीनी कम है और कुल दो कप हैं।',
  tomorrow: 'हम कल मिलेंगे।',
  tooth: 'என் பல் வலிக்கிறது.',
  many: 'அங்கே பல மரங்கள் உள்ளன.',
  road: 'Ο δρόμος προς την Αθήνα είναι μακρύς.',
  tree: 'Мой брат купил ёлку, а за́мок закрыт.',
  books: 'Мои книги стоят 500₽.',
  boy: 'ذَهَبَ أَحْمَدُ إِلَى الْمَدْرَسَةِ، وهو سعيـــد.',
  persian: 'کتاب\u200cها روی میز هستند.',
  peace: 'שָׁלוֹם, אֲנִי גָּר בִּירוּשָׁלַיִם.',
  lodz: 'Łódź leży nad rzeką.',
  laugh: 'वह ज़ोर से हँसा।',
  minus: 'Compute a - b first.',
  sum: 'Compute a + b first.',
  wide: 'ＲＮＡはｶﾞｲﾄﾞとして働く。',
  key: 'かぎを忘れた。',
  oyster: 'かきを食べた。',
  street: 'Die Straße zum Cafe\u0301 ist ge\u00adsperrt, sagt Acme™ ❤️.',
  plus: 'We moved to C++17, and it cost $500.',
  sharp: 'Write it in **F#** or c#.',
  plain: 'Take vitamin C\n# Notes\nThe grade was F.',
};
const FOUND = {
  학교: 'school',
  사과: 'school',
  '"학교 사과"': 'school',
  ['학교'.normalize('NFD')]: 'school',
  java: 'office',
  2024: 'office',
  lodz: 'lodz',
  जोर: 'laugh',
  हंसा: 'laugh',
  المدرسه: 'boy',
  '"a - b"': 'minus',
  ปู: 'rice',
  ข้าว: 'rice',
  ข่าว: 'news',
  น้ำ: 'news',
  काम: 'work',
  कम: 'less',
  कल: 'tomorrow',
  பல்: 'tooth',
  பல: 'many',
  ΔΡΟΜΟΣ: 'road',
  αθηνα: 'road',
  'δρομοσ*': 'road',
  елку: 'tree',
  замок: 'tree',
  мой: 'tree',
  мои: 'books',
  500: 'books plus',
  '"500₽"': 'books',
  '"$500"': 'plus',
  المدرسة: 'boy',
  احمد: 'boy',
  سعيد: 'boy',
  كتاب: 'persian',
  שלום: 'peace',
  rna: 'wide',
  ガイド: 'wide',
  かぎ: 'key',
  かき: 'oyster',
  strasse: 'street',
  café: 'street',
  gesperrt: 'street',
  acme: 'street',
  '❤': 'street',
  '"C++"': 'plus',
  '"C+"': '',
  '"C#"': 'sharp',
  '"f#"': 'sharp',
  c: 'plain plus sharp',
};

test('each script is searched as its readers expect', async () => {
  const rows = Object.entries(SENTENCES).map(([id, completion]) => ({
    id,
    prompt: 'Say something.',
    completion,
  }));
  const corpus = await Corpus.imported({ 'rows.jsonl': jsonLines(rows) });
  const results = { plain: {}, answer: {}, marked: {} };
  for (const query of Object.keys(FOUND)) {
    results.plain[query] = await idsFound(corpus, `kind:chat ${query}`);
    results.answer[query] = await idsFound(corpus, `kind:chat answer:${query}`);
    results.marked[query] = Object.keys(SENTENCES)
      .filter((id) => matchesIn(SENTENCES[id], soughtIn(`answer:${query}`)).length > 0)
      .sort()
      .join(' ');
  }
  expect(results).toEqual({ plain: FOUND, answer: FOUND, marked: FOUND });
});

test('a mark covers the word as it is written', () => {
  const marked = (id, query) =>
    matchesIn(SENTENCES[id], soughtIn(query)).map(({ start, end }) =>
      SENTENCES[id].slice(start, end),
    );
  expect(marked('boy', 'answer:احمد -answer:ذهب')).toEqual(['أَحْمَدُ']);
  expect(marked('wide', 'prompt:rna reasoning:/rna/')).toEqual(['ＲＮＡ']);
  expect(marked('sharp', '"F#"')).toEqual(['F#']);
});

test('an endless word is cut into pieces, and one of ASCII stays whole as in the index', () => {
  const longest = (text) => Math.max(...wordsOf(text).map(({ start, end }) => end - start));
  expect(['я', '한', '\u0301\u0323'].map((each) => longest(`я${each.repeat(1000)}`))).toEqual([
    201, 200, 201,
  ]);
  expect(longest('a'.repeat(1000))).toBe(1000);
});

test('the index is given the words that the marks go by, in any text', () => {
  const unit = fc.constantFrom(...Object.values(SENTENCES).join(''), ...'¶½⑴ﷺİ\0\ud800');
  const text = fc.oneof(fc.string({ unit }), fc.string({ unit: 'binary' }));
  const property = fc.property(text, (each) => {
    const indexed = toIndexedText([each]).match(/[A-Za-z\d\x80-\uffff]+/g) ?? [];
    expect(indexed.map((word) => word.replace(/[A-Z]/g, (c) => c.toLowerCase()))).toEqual(
      wordsOf(each).map(({ word }) => word),
    );
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
