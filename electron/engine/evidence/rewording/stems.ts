// Reduces a word to what stays of it when it is inflected, and tells the words that carry no content.
import porter2 from 'porter2';
import * as stopword from 'stopword';
import { lazily } from '#shared/memoised.ts';
import { foldForMatching, hashOfLetters, slotOf } from '../folded-text.ts';

export interface WordForm {
  /** It is empty for a word that carries no content, whatever the language around it. */
  stem: string;
  /** It carries none in these languages, although English or another may need it, as "war" or "die". */
  isEmptyIn: string[];
}

/** The library's English list lacks about half of these. */
const ENGLISH = `a about above after again against all also am an and another any are arent as at be
  because been before being below between both but by can cannot cant could couldnt did didnt do
  does doesnt doing dont down during each either else even ever every few for from further had has
  have having he her here hers herself hes him himself his how i id if ill im in into is isnt it its
  itself ive just least less many may me might more most much must my myself neither no nor not now
  of off on once one only onto or other our ours ourselves out over own same shall she shes should
  so some still such than that thats the their theirs them themselves then there theres these they
  theyre this those though through to too under until up upon us very was wasnt we were what when
  where whether which while who whom whose why will with within without wont would yet you youd your
  youre yours yourself yourselves youve get gets got getting go goes went going gone make makes made
  making let lets something anything thing things`;
const LATIN_LANGUAGES =
  'cat ces dan deu fin fra hun ind ita nld nob pol por ron spa swe tur vie'.split(' ');
const OTHER_LANGUAGES = 'ara ben bul ell fas heb hin jpn kor rus tha ukr urd zho'.split(' ');
/** Without a stemmer for a language, a word's beginning serves nearly as well. */
const KEPT_LETTERS = 5;
const KEPT_KOREAN_SYLLABLES = 2;
const REMEMBERED_WORDS = 2 ** 17;
const LONGEST_WORD = 60;
const NO_CONTENT: WordForm = { stem: '', isEmptyIn: [] };

const folded = (word: string): string => foldForMatching(word).spelling;
const listOf = (language: string): string[] => Reflect.get(stopword, language);

const emptyWords = lazily(readEmptyWords);

function readEmptyWords(): { always: Set<string>; latin: Map<string, Set<string>> } {
  const inOtherScripts = OTHER_LANGUAGES.flatMap(listOf).filter((word) => !/[a-z\d]/i.test(word));
  return {
    always: new Set([...ENGLISH.split(/\s+/), ...inOtherScripts.map(folded)]),
    latin: new Map(LATIN_LANGUAGES.map((name) => [name, new Set(listOf(name).map(folded))])),
  };
}

function stemOf(letters: string): string {
  if (/^[a-z]+$/.test(letters)) return porter2.stem(letters);
  if (/\d/.test(letters)) return letters;
  const composed = [...letters.normalize()];
  // In Japanese, a short word without kanji or katakana is a particle or an ending.
  if (/^\p{sc=Hiragana}{1,3}$/u.test(composed.join(''))) return '';
  const kept = /^\p{sc=Hangul}/u.test(letters) ? KEPT_KOREAN_SYLLABLES : KEPT_LETTERS;
  return composed.slice(0, kept).join('');
}

function readWord(written: string): WordForm {
  const { always, latin } = emptyWords();
  const letters = folded(written);
  if (always.has(letters) || /^[a-z]?$/.test(letters)) return NO_CONTENT;
  const isEmptyIn = LATIN_LANGUAGES.filter((name) => latin.get(name)?.has(letters));
  return { stem: stemOf(letters), isEmptyIn };
}

/** Each word has one slot, which it takes from any other. A `Map` would need every word cut out of its text. */
const remembered = new Array<{ written: string; form: WordForm } | undefined>(REMEMBERED_WORDS);

/** Gives the form of the word that stands in the text from `start` up to `end`. */
export function formOf(text: string, start: number, end: number): WordForm {
  if (end - start > LONGEST_WORD) return NO_CONTENT;
  const slot = slotOf(hashOfLetters(text, start, end), REMEMBERED_WORDS);
  const known = remembered[slot];
  if (known?.written.length === end - start && text.startsWith(known.written, start))
    return known.form;
  // A slice would keep the whole of its text in memory.
  const written = structuredClone(text.slice(start, end));
  const form = readWord(written);
  remembered[slot] = { written, form };
  return form;
}
