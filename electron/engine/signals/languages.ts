// Names the language of a text by its script and, in Latin letters, by its commonest words.
import * as stopword from 'stopword';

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
const SAMPLE_LENGTH = 1000;
/** A character of these scripts says about as much as three Latin letters. */
const DENSE = ['Han', 'Hiragana', 'Hangul'];
const LEAST_LETTERS = 12;
const LEAST_WORDS = 5;
const LEAST_VOTES = 2;
const CLEAR_LEAD = 1.5;

export interface Language {
  /** It is one of these. They are empty for Latin letters whose words give nothing away. */
  codes: string[];
  isLatin: boolean;
}

let languagesByWord: Map<string, string[]> | undefined;

function readLists(): Map<string, string[]> {
  const byWord = new Map<string, string[]>();
  for (const code of IN_LATIN)
    for (const word of new Set<string>(Reflect.get(stopword, code)))
      byWord.set(word, [...(byWord.get(word) ?? []), code]);
  return byWord;
}

/** A word that several languages have is a split vote, and each word votes once. */
function latinLanguageOf(text: string): string[] {
  languagesByWord ??= readLists();
  const votes = new Map<string, number>();
  const words = new Set(text.toLowerCase().match(/\p{L}{2,}/gu));
  if (words.size < LEAST_WORDS) return [];
  for (const word of words) {
    const codes = languagesByWord.get(word) ?? [];
    for (const code of codes) votes.set(code, (votes.get(code) ?? 0) + codes.length ** -0.5);
  }
  const ranked = [...votes].sort(([, a], [, b]) => b - a);
  const most = ranked[0]?.[1] ?? 0;
  const leading = ranked.filter(([, count]) => count * CLEAR_LEAD > most).map(([code]) => code);
  return most >= LEAST_VOTES ? Intl.getCanonicalLocales(leading) : [];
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
