import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { rareWordsIn } from './detectors/rare-word.ts';
import { foldForMatching } from './folded-text.ts';
import { PassageIndex } from './passage-index.ts';
import { TermIndex } from './term-index.ts';

function shared(passage, text) {
  const folded = foldForMatching(text);
  return new PassageIndex([foldForMatching(passage)], 5).find(folded).map(({ inText }) => {
    const { start, end } = folded.rangeOf(inText);
    return text.slice(start, end);
  });
}

describe('a copy is found, and marked exactly', () => {
  const PASSAGE = "Her left-handed fiancé doesn't live on the Große Straße any more.";

  test.each([
    ['capitals', "HER LEFT-HANDED FIANCÉ DOESN'T LIVE ON THE GROSSE STRASSE"],
    ['no punctuation', 'her lefthanded fiance doesnt live on the'],
    ['other punctuation', 'her… left/handed (fiancé) doesn’t—live on_the'],
    ['decomposed accents', 'Her left-handed fiance\u0301 doesn t live'],
    ['ligatures and full-width letters', 'Ｈｅｒ left-handed ﬁancé doesnʼt 𝐥𝐢𝐯𝐞'],
    [
      'zero-width characters in words',
      "H\u200ber le\u00adft-han\u200dded fi\u2060anc\ufeffé doesn't li\u{e0041}ve",
    ],
    ['zero-width characters for spaces', "Her\u200bleft-handed\u200bfiancé\u200bdoesn't\u200blive"],
    ['line breaks', "Her\r\nleft-handed\tfiancé\u00a0doesn't\u2028live"],
  ])('with %s', (_name, copy) => {
    expect(shared(PASSAGE, `Well, 🦊 ${copy}; so what?`)).toEqual([copy]);
  });

  test.each([
    [
      'Chinese',
      '他把第二条救生艇卖给了一个陌生人，没有告诉任何人。',
      '我听说',
      '第二条救生艇，卖给了一个',
      '朋友',
    ],
    [
      'Japanese',
      '彼は去年の冬にボートを売ってしまった。',
      'たしか、',
      '去年の冬にﾎﾞｰﾄを売っ',
      'たらしい',
    ],
    ['Thai', 'เขาขายเรือชูชีพลำที่สองให้คนแปลกหน้า', 'ได้ยิน', 'ขายเรือชูชีพลำที่สองให้', 'เพื่อน'],
    [
      'Korean',
      '그는 지난 겨울에 두 번째 구명정을 팔았다',
      '듣자 하니 ',
      '지난 겨울에 두 번째 구명정을'.normalize('NFD'),
      ' 샀다',
    ],
    [
      'Greek',
      'Ο πιλότος πούλησε τις βάρκες της θείας',
      'Ναι, ',
      'ΠΙΛΟΤΟΣ ΠΟΥΛΗΣΕ ΤΙΣ ΒΑΡΚΕΣ ΤΗΣ',
      '!',
    ],
  ])('in %s', (_name, passage, before, copy, after) => {
    expect(shared(passage, before + copy + after)).toEqual([copy]);
  });

  test('in a text longer than the shared buffers', () => {
    const filler = 'señor ﷺ la '.repeat(30_000);
    expect(
      shared(
        `${filler.toUpperCase().replaceAll('LA', 'LO')}one two three four five`,
        `${filler}. One two three four five`,
      ),
    ).toEqual(['One two three four five']);
  });
});

test.each([
  ['four words', 'the cargo is not mail at all', 'I think the cargo is not here'],
  ['five only by splitting words', 'he will be in a hurry', 'she will be in all day'],
  ['seven Chinese characters', '他把第二条救生艇卖给了别人', '第二条救生艇卖掉'],
  ['punctuation alone', '... --- ... !!! ??? ***', '... --- ... !!! ??? ***'],
])('%s are no match', (_name, passage, text) => {
  expect(shared(passage, text)).toEqual([]);
});

test('a phrase that a passage has twice is followed to the longer end', () => {
  const passage = 'one two three four five stop, and then one two three four five six seven eight';
  expect(shared(passage, 'one two three four five six seven eight').at(-1)).toMatch(
    /six seven eight$/,
  );
});

test('endless repetition is one match', () => {
  expect(shared('ha '.repeat(5000), 'ha '.repeat(5000))).toHaveLength(1);
});

test('any eight words of any passage are found, however they are separated', () => {
  const word = fc.stringMatching(/^[a-cé0-2]{1,4}$/);
  const words = (minLength, maxLength) => fc.array(word, { minLength, maxLength });
  const separator = fc.constantFrom(' ', ', ', '-', '\n', '\u200b', ' “');
  fc.assert(
    fc.property(
      words(0, 9),
      words(8, 8),
      words(0, 9),
      fc.array(words(1, 12), { maxLength: 5 }),
      words(0, 9),
      separator,
      (before, copied, after, others, chatter, between) => {
        const passages = [...others, [...before, ...copied, ...after]].map((each) =>
          foldForMatching(each.join(' ')),
        );
        const text = foldForMatching(
          `${chatter.join(' ')} xyz ${copied.join(between).toUpperCase()} xyz`,
        );
        const runs = new PassageIndex(passages, 5).find(text);
        expect(
          runs.some(
            ({ passage, inText }) => passage === others.length && inText.last > chatter.length,
          ),
        ).toBe(true);
        for (const { passage, inPassage, inText } of runs)
          expect(text.spellingOf(inText)).toBe(passages[passage].spellingOf(inPassage));
      },
    ),
    { seed: 1, numRuns: 2000 },
  );
});

test('a term is matched whole, in any spelling', () => {
  const index = new TermIndex(
    new Map(
      ['Ida', 'XJ-9', 'St Ursula', '夜鷹'].map((term) => [foldForMatching(term).letters, term]),
    ),
  );
  const found = (text) => index.find(foldForMatching(text)).map(({ value }) => value);
  expect(found("IDA's xj9 is at St. Ur\u200bsula, 这是夜鷹号")).toEqual([
    'Ida',
    'XJ-9',
    'St Ursula',
    '夜鷹',
  ]);
  expect(found('Idaho, Florida, XJ-90, 夜の鷹')).toEqual([]);
});

test('terms that begin alike are told apart, however long they are', () => {
  const terms = ['', ' Heron', ' Egret', ' Heron Two'].map((end) => `Internal project named${end}`);
  const index = new TermIndex(new Map(terms.map((term) => [foldForMatching(term).letters, term])));
  const found = (text) => index.find(foldForMatching(text)).map(({ value }) => value);
  expect(found('See the internal project named Heron')).toEqual([terms[0], terms[1]]);
  expect(found('The internal project named Egret Two')).toEqual([terms[0], terms[2]]);
  expect(found('An internal project, nameless')).toEqual([]);
});

test('names, numbers and codes are rare, and everyday numbers are not', () => {
  const text =
    'Later he paid Okonkwo 4,417 crowns for Kappa-7 and B52, on the 3rd, at 6.10, not 1000 or 12.';
  expect(
    rareWordsIn(text)
      .filter(({ isCertain }) => isCertain)
      .map(({ start, end, sort }) => `${sort} ${text.slice(start, end)}`),
  ).toEqual(['name Okonkwo', 'number 4,417', 'code Kappa-7', 'code B52', 'number 6.10']);
});
