import { memoised } from '#shared/memoised.ts';
import { type Language, languageOf } from './languages.ts';
import { openingOf, withoutCode } from './prose.ts';
import type { Signal } from './signal.ts';

const MARKED_LENGTH = 200;
/** A title or a name may have another language's small words by chance. */
const LEAST_LATIN_WORDS = 4;
const LOOKED_AT = 4000;
/** Outside English, a language's name is inflected, so only its beginning is looked for. */
const NAME_LENGTH = 5;
const TRANSLATE =
  /translat|übersetz|tradu[cizt]|vertaal|перев[еоё]д|переклад|翻译|翻譯|翻訳|訳して|번역|ترجم|अनुवाद|mandarin|\bwhat does\b.{0,40}\bmean\b/i;
/** Code that has no fence is full of English words, whatever language it was asked for in. */
const LINE_OF_CODE = /[;{}]$|\):$|^(?: {4}|\t)\S|^(?:SELECT|import|def) /m;

const displayNames = new Map<string, Intl.DisplayNames>();

function nameOf(code: string, inLanguage: string): string {
  const names = memoised(
    displayNames,
    inLanguage,
    () => new Intl.DisplayNames(inLanguage, { type: 'language' }),
  );
  return names.of(code) ?? code;
}

function differ(one: Language, other: Language): boolean {
  if (one.isLatin !== other.isLatin) return one.codes.length > 0;
  const areKnown = one.codes.length > 0 && other.codes.length > 0;
  return areKnown && !one.codes.some((code) => other.codes.includes(code));
}

function isNamed(code: string, asked: Language, prompt: string): boolean {
  const inEnglish = nameOf(code, 'en').toLowerCase().split(' ')[0];
  if (new RegExp(`\\b${inEnglish}\\b`).test(prompt)) return true;
  // Chinese has several everyday names for a language, and the platform knows one.
  if (code === 'en' ? /英[文语語]/.test(prompt) : code === 'zh' && /[汉漢中][文语語]/.test(prompt))
    return true;
  return [code, ...asked.codes]
    .filter((each) => each !== 'en')
    .some((each) => prompt.includes(nameOf(code, each).toLowerCase().slice(0, NAME_LENGTH)));
}

/** The prompt asks for a translation, names the language, or is partly in it. */
function isAskedFor(answered: Language, asked: Language, prompt: string[]): boolean {
  const texts = [...prompt.slice(0, 1), ...prompt.slice(-3)].map((each) =>
    each.slice(0, LOOKED_AT),
  );
  const whole = texts.join('\n').toLowerCase();
  if (TRANSLATE.test(whole) || answered.codes.some((code) => isNamed(code, asked, whole)))
    return true;
  return whole
    .split('\n')
    .some((line) => languageOf(line)?.codes.some((code) => answered.codes.includes(code)));
}

const isRunningText = (text: string): boolean =>
  (text.match(/(?<!\S)\p{Ll}{2}/gu)?.length ?? 0) >= LEAST_LATIN_WORDS && !LINE_OF_CODE.test(text);

export const language: Signal = {
  id: 'language',
  label: 'Language',
  help: 'An answer in another language than its prompt',
  holdsBack: false,
  reads: ['answer'],
  find({ text, question, prompt }) {
    const prose = withoutCode(text);
    const answered = languageOf(prose);
    const asked = answered?.codes.length ? languageOf(withoutCode(question)) : undefined;
    if (!answered || !asked || !differ(answered, asked) || isAskedFor(answered, asked, prompt))
      return [];
    if (answered.isLatin && !isRunningText(prose.slice(0, LOOKED_AT))) return [];
    const name = nameOf(answered.codes[0] ?? '', 'en');
    const reason = `It seems to be in ${answered.codes.length > 1 ? `${name} or a like language` : name}, and its prompt is not.`;
    return [{ range: openingOf(text, MARKED_LENGTH), reason }];
  },
};
