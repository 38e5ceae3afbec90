import { memoised } from '#shared/memoised.ts';
import { type Language, languageOf } from './languages.ts';
import { openingOf, withoutCode } from './prose.ts';
import type { Signal } from './signal.ts';

const MARKED_LENGTH = 200;
const LOOKED_AT = 4000;
/** A language's name is inflected, so only its beginning is looked for. */
const NAME_LENGTH = 5;
const TRANSLATE =
  /translat|übersetz|tradu[cizt]|vertaal|перев[еоё]д|переклад|翻译|翻譯|翻訳|訳して|번역|ترجم|अनुवाद|mandarin/i;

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

/** The prompt asks for a translation, names the language, or is partly in it. */
function isAskedFor(answered: Language, asked: Language, prompt: string[]): boolean {
  const texts = [...prompt.slice(0, 1), ...prompt.slice(-3)].map((each) =>
    each.slice(0, LOOKED_AT),
  );
  const whole = texts.join('\n').toLowerCase();
  const names = answered.codes.flatMap((code) =>
    ['en', code, ...asked.codes].map((each) =>
      nameOf(code, each).toLowerCase().slice(0, NAME_LENGTH),
    ),
  );
  if (TRANSLATE.test(whole) || names.some((name) => whole.includes(name))) return true;
  return whole
    .split('\n')
    .some((line) => languageOf(line)?.codes.some((code) => answered.codes.includes(code)));
}

export const language: Signal = {
  id: 'language',
  label: 'Language',
  help: 'An answer in another language than its prompt',
  holdsBack: false,
  reads: ['answer'],
  find({ text, question, prompt }) {
    const answered = languageOf(withoutCode(text));
    const asked = answered?.codes.length ? languageOf(withoutCode(question)) : undefined;
    if (!answered || !asked || !differ(answered, asked) || isAskedFor(answered, asked, prompt))
      return [];
    const name = nameOf(answered.codes[0] ?? '', 'en');
    const reason = `It seems to be in ${answered.codes.length > 1 ? `${name} or a like language` : name}, and its prompt is not.`;
    return [{ range: openingOf(text, MARKED_LENGTH), reason }];
  },
};
