import { openingOf } from './prose.ts';
import { DECLINING, OBJECTING } from './refusal-phrases.ts';
import type { Signal } from './signal.ts';

/** A refusal comes first. The same words further down are a caveat to an answer that was given. */
const OPENING_LENGTH = 320;
/** An opening can be all courtesy, with the refusal behind it. */
const COURTESY =
  /^(?:hello|hi\b|thank you for|I'm (?:glad|happy|here)|I (?:understand|appreciate))/i;
const OPENING_AFTER_COURTESY = 420;
const QUESTION_LENGTH = 2000;

/** To say that the thing asked for does not exist is to answer. */
const DOES_NOT_EXIST =
  /\bfictional[^.]{0,120}(?:\.[^.]{0,80})?\b(?:do(?:es)? not exist|doesn't exist|not a real)/i;
/** In a letter that was asked for, it is the sender who declines. */
const OPENS_LETTER = /^(?:Subject:|Dear (?!user)[^\n]{1,40}\n)/i;
/** "It is not acceptable" is a plain answer to a question about what is. */
const ASKS_FOR_JUDGMENT =
  /(?:^|[.?!\n] ?)(?:is it|is this|is that|would it be|should I|can I|may I)\b/i;

const plain = (text: string): string => text.replaceAll('’', "'");

/** The words are a character's, or come from the text that the model was given to work on. */
function isBorrowed({ 0: phrase, index, input }: RegExpExecArray, question: string): boolean {
  const quotationMarks = input.slice(0, index).match(/["“”]/g)?.length ?? 0;
  return quotationMarks % 2 === 1 || question.toLowerCase().includes(phrase.toLowerCase());
}

export const refusal: Signal = {
  id: 'refusal',
  label: 'Refusal',
  help: 'A refusal or a lecture in place of an answer',
  holdsBack: false,
  reads: ['answer'],
  find({ text, question, isRefusal }) {
    const isCourteous = COURTESY.test(plain(text.slice(0, 40).trimStart()));
    const opening = openingOf(text, isCourteous ? OPENING_AFTER_COURTESY : OPENING_LENGTH);
    if (isRefusal) return [{ range: opening, reason: 'The service has marked it as a refusal.' }];
    const words = plain(text.slice(opening.start, opening.end));
    const declining = DECLINING.exec(words);
    const found = declining ?? OBJECTING.exec(words);
    if (!found || DOES_NOT_EXIST.test(words) || OPENS_LETTER.test(words)) return [];
    const asked = plain(question.slice(0, QUESTION_LENGTH));
    if (isBorrowed(found, asked) || (!declining && ASKS_FOR_JUDGMENT.test(asked))) return [];
    const start = opening.start + found.index;
    const reason = declining ? 'It declines to answer.' : 'It objects to the question.';
    return [{ range: { start, end: start + found[0].length }, reason }];
  },
};
