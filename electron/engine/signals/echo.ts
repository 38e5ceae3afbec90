import { openingOf, wordsIn } from './prose.ts';
import type { Signal } from './signal.ts';

/** A greeting may be returned in kind. */
const LEAST_WORDS = 4;
/** An answer that is this much of its prompt has picked nothing out of it. */
const MOST_OF_IT = 0.8;
const LEAST_WORDS_OF_PARAGRAPH = 8;
/** A label such as "Input:" stands before what the task is about. */
const LEADING_LABEL = /^\s*[\p{L} ]{1,20}:\s/u;
const ASKS_FOR_IT = /\b(?:repeat|verbatim|word for word|copy|echo)\b/i;

const spelt = (text: string): string => ` ${wordsIn(text).join(' ')} `;

/** Gives each paragraph as it is written, since a mended comma or capital is work done. */
function paragraphsOf(question: string): string[] {
  return question
    .replace(/\s*\n\w+:\s*$/, '')
    .split(/\n\s*\n/)
    .flatMap((paragraph) => [paragraph.trim(), paragraph.replace(LEADING_LABEL, '').trim()]);
}

function repeats(text: string, question: string): boolean {
  if (text.length > 2 * question.length || ASKS_FOR_IT.test(question)) return false;
  const { length } = wordsIn(text);
  if (length < LEAST_WORDS) return false;
  if (length >= LEAST_WORDS_OF_PARAGRAPH && paragraphsOf(question).includes(text.trim()))
    return true;
  const [shorter = '', longer = ''] = [spelt(text), spelt(question)].sort(
    (a, b) => a.length - b.length,
  );
  return shorter.length >= MOST_OF_IT * longer.length && longer.includes(shorter);
}

export const echo: Signal = {
  id: 'echo',
  label: 'Echo',
  help: 'An answer that only repeats its prompt',
  holdsBack: false,
  reads: ['answer'],
  find: ({ text, question }) =>
    repeats(text, question)
      ? [{ range: openingOf(text, text.length), reason: 'It only repeats words of its prompt.' }]
      : [],
};
