// Names the language of a text by its script and, in Latin letters, by its commonest words.
import * as stopword from 'stopword';
import { lazily, memoised } from '#shared/memoised.ts';

/** Each script stands for the languages that are mostly written in it, by their ISO 639 codes. */
const SCRIPTS: Record<string, string[]> = {
  Cyrillic: ['ru', 'uk', 'bg', 'sr'],
  Arabic: ['ar', 'fa', 'ur'],
  Han: ['zh'],
  Hiragana: ['ja'],
  Hangul: ['ko'],
  Devanagari: ['hi', 'mr', 'ne'],
  Greek: ['el'],
  Hebrew: ['he'],
  Thai: ['th'],
  Bengali: ['bn'],
  Tamil: ['ta'],
};
const IN_LATIN = 'eng deu fra spa por ita nld swe dan nob fin pol ces hun ron tur ind vie'.split(
  ' ',
);
const PATTERNS = Object.keys(SCRIPTS).map((script) => new RegExp(`\\p{sc=${script}}`, 'gu'));
/** The library's lists of these two are short, and lack the words that questions begin with. */
const ALSO_COMMON: Record<string, string> = {
  eng: 'not no so its will does when why please write explain describe give tell',
  spa: 'es son está este esta hay cómo cuál cuándo dónde quién puede tiene',
};
const SAMPLE_LENGTH = 1000;
/** About 70 words tell a language, and looking each up is the dearest step of all the signals. */
const VOTING_LENGTH = 400;
/** A character of these scripts says about as much as three Latin letters. */
const DENSE = ['Han', 'Hiragana', 'Hangul'];
const LEAST_LETTERS = 12;
const LEAST_COMMON_WORDS = 2;
const LEAST_COMMON_SHARE = 0.12;
const CLEAR_LEAD = 1.5;

export interface Language {
  /** It is one of these. They are empty for Latin letters whose words give nothing away. */
  codes: string[];
  isLatin: boolean;
}

interface Tally {
  code: string;
  votes: number;
  words: number;
}

const LATIN_CODES = IN_LATIN.flatMap((name) => Intl.getCanonicalLocales(name));

/** It gives the places in `IN_LATIN` of the languages that have a word. */
const languagesByWord = lazily(readLists);

function readLists(): Map<string, number[]> {
  const byWord = new Map<string, number[]>();
  for (const [place, name] of IN_LATIN.entries()) {
    const words = [...Reflect.get(stopword, name), ...(ALSO_COMMON[name]?.split(' ') ?? [])];
    for (const word of new Set<string>(words)) memoised(byWord, word, () => []).push(place);
  }
  return byWord;
}

/** A word that several languages have is a split vote, and each word votes once. */
function latinLanguageOf(text: string): string[] {
  const tallies = LATIN_CODES.map((code): Tally => ({ code, votes: 0, words: 0 }));
  const words = new Set(
    text
      .slice(0, VOTING_LENGTH)
      .toLowerCase()
      .match(/\p{L}{2,}/gu),
  );
  for (const word of words) {
    const places = languagesByWord().get(word) ?? [];
    for (const place of places) {
      const tally = tallies[place] as Tally;
      tally.votes += 1 / Math.sqrt(places.length);
      tally.words += 1;
    }
  }
  const first = tallies.reduce((best, each) => (each.votes > best.votes ? each : best));
  // A few small words among many others are names and titles, as in a list.
  if (first.words < Math.max(LEAST_COMMON_WORDS, LEAST_COMMON_SHARE * words.size)) return [];
  const leading = tallies.filter(({ votes }) => votes * CLEAR_LEAD > first.votes);
  return leading.sort((a, b) => b.votes - a.votes).map(({ code }) => code);
}

/** Gives nothing for a text that is too short, or too mixed, to tell. */
export function languageOf(whole: string): Language | undefined {
  const text = whole.trimStart().slice(0, SAMPLE_LENGTH);
  const latin = text.length - text.replace(/[a-z]+/gi, '').length;
  const counts = /[\u0370-\uffff]{2}/.test(text)
    ? Object.keys(SCRIPTS).map((script, index) => ({
        script,
        count:
          (text.match(PATTERNS[index] as RegExp)?.length ?? 0) * (DENSE.includes(script) ? 3 : 1),
      }))
    : [];
  const others = counts.reduce((sum, { count }) => sum + count, 0);
  if (latin + others < LEAST_LETTERS) return undefined;
  if (latin > 9 * others) return { codes: latinLanguageOf(text), isLatin: true };
  if (others < latin) return undefined;
  const kana = counts.find(({ script }) => script === 'Hiragana')?.count ?? 0;
  const script =
    kana > others / 10 ? 'Hiragana' : counts.sort((a, b) => b.count - a.count)[0]?.script;
  return { codes: SCRIPTS[script ?? ''] ?? [], isLatin: false };
}
