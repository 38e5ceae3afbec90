import { openingOf, wordsIn } from './prose.ts';
import type { Signal } from './signal.ts';

/** A greeting may be returned in kind. */
const LEAST_WORDS = 4;
const LEAST_WORDS_OF_QUESTION = 3;
/** An answer that is this much of its prompt has picked nothing out of it. */
const MOST_OF_IT = 0.8;
const LEAST_WORDS_OF_PARAGRAPH = 8;
/** A label such as "Input:" stands before what the task is about. */
const LEADING_LABEL = /^\s*[\p{L} ]{1,20}:\s/u;
const ASKS_FOR_IT =
  /\b(?:repeat|verbatim|word for word|copy (?:the|this|it|out)|echo (?:the|this|it|back)|if (?:needed|necessary|any)|unchanged)\b/i;
/** To say yes in the question's own words is to answer it. */
const CONFIRMS = /^\s*(?:yes|no|correct|true|false)\b/i;
const MOST_COPIES = 3;

const spelt = (text: string): string => ` ${wordsIn(text).join(' ')} `;

/** Gives each paragraph as it is written, since a mended comma or capital is work done. */
function paragraphsOf(question: string): string[] {
  return question
    .trimEnd()
    .replace(/\n\w+:$/, '')
    .split(/\n[ \t\r]*\n/)
    .flatMap((paragraph) => [paragraph.trim(), paragraph.replace(LEADING_LABEL, '').trim()]);
}

function repeats(text: string, question: string): boolean {
  if (text.length > (MOST_COPIES + 1) * question.length || ASKS_FOR_IT.test(question)) return false;
  if (CONFIRMS.test(text) && !CONFIRMS.test(question)) return false;
  const { length } = wordsIn(text);
  const isQuestion = /^\s*(?:wh|how (?!are))/i.test(text) && text.trimEnd().endsWith('?');
  if (length < (isQuestion ? LEAST_WORDS_OF_QUESTION : LEAST_WORDS)) return false;
  if (text.replaceAll(question.trim(), '').trim() === '') return true;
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
