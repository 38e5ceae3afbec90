import { describeCutOff } from '#shared/conversation.ts';
import type { TextRange } from '#shared/text.ts';
import { codeBlocksIn, withoutCode, wordsIn } from './prose.ts';
import type { Signal } from './signal.ts';

/** A shorter answer often has no full stop, and needs none. */
const LEAST_WORDS = 12;
/** Nobody leaves the full stop off a sentence as long as this, even if it is the only one. */
const LONG_SENTENCE = 30;
/** A title or a short item may end in a preposition, as "Things to look for" does. */
const SHORT_PHRASE = 6;
/** Only the end of a text is looked at. */
const TAIL_LENGTH = 3000;
const MARKED_LENGTH = 60;

const ENDS_SENTENCE =
  /(?:[.!?…。！？؟।։።]["'”’»」』)\]*_]{0,4}|\p{Extended_Pictographic}[\u200d\ufe0f\p{EMod}]{0,2}|[:;]-?[)D])$/u;
const SENTENCE_WITHIN = /(?:\p{Ll}{2}|\d)[.!?]["”’)]? +(?=\p{Lu})|[。！？।]/gu;
const LIST_ITEM = /^(?:[-*•+–]|\(?\d{1,3}[.)]|[a-z][.)]|step \d+[:.])\s*/i;
/** These end a line of code, a citation, a gesture in stars, a tag or a link, none of which takes a full stop. */
const NEEDS_NO_STOP =
  /(?:[;{}>\])`$%*|"”»]|[#@][\p{L}\p{N}_]+|(?:https?:\/\/|www\.)\S+|\w@[\w.-]+)$/u;
const NEVER_LAST =
  /(?:[,，、([“]|\p{L}-| (?:the|an?|and|or|but|of|their|your|our|my|its|because|which|than|whose))$/u;
const SELDOM_LAST =
  / (?:to|with|for|in|on|at|by|from|as|that|is|are|was|were|be|will|can|has|have|if|when)$/;
const LOOKS_LIKE_CODE =
  /[;{}]$|^(?:def|class|import|return|select|from|print|function)\b|\w\(.*\)$| = |<-/im;

const lengthOf = (text: string): number => wordsIn(text).length;
const isItem = (line: string): boolean => LIST_ITEM.test(line);
const withoutMarker = (line: string): string => line.replace(LIST_ITEM, '');
const hasSentenceWithin = (line: string): boolean =>
  withoutMarker(line).search(SENTENCE_WITHIN) !== -1;

/** A name under a greeting, or a source after a dash, closes a text without a full stop. */
function isSignature(last: string, before: string): boolean {
  if (/^(?:[—―~]|--)|["”] ?[-–—] ?\p{Lu}[^.]{0,8}(?:\.[^.]{0,30}){0,3}$/u.test(last)) return true;
  if (last.endsWith(',')) return lengthOf(last) <= 6 && !isItem(last) && !hasSentenceWithin(last);
  const isInTitleCase = !/(?:^|\s)\p{Ll}\p{L}{3}/u.test(last);
  return lengthOf(last) <= 6 && isInTitleCase && /[,\]]$/.test(before);
}

/** Tells whether the writer ends lines like this one with a full stop, as a plain list's writer does not. */
function breaksHabit(last: string, earlier: string[]): boolean {
  const alike = earlier.filter(
    (line) =>
      isItem(line) === isItem(last) &&
      !/[:,]$|^#/.test(line) &&
      (isItem(line) || lengthOf(line) > 5),
  );
  const ended = alike.slice(-6).filter((line) => ENDS_SENTENCE.test(line));
  return ended.length > 0 && ended.length >= 0.8 * alike.slice(-6).length;
}

const cellsIn = (row: string): number => row.split('|').length;

function stopsInProse(last: string, earlier: string[]): boolean {
  if (NEVER_LAST.test(last)) return true;
  if (LOOKS_LIKE_CODE.test(last)) return false;
  if (hasSentenceWithin(last) || breaksHabit(last, earlier)) return true;
  if (SELDOM_LAST.test(last)) return lengthOf(last) >= SHORT_PHRASE;
  const isEnumeration = isItem(last) || last.split(/[,;、，]/).length * 5 > lengthOf(last);
  return lengthOf(last) >= LONG_SENTENCE && !isEnumeration;
}

function stopsEarly(last: string, earlier: string[]): boolean {
  const before = earlier.at(-1) ?? '';
  if (last.includes('|') && before.includes('|')) return cellsIn(last) < cellsIn(before);
  if (isItem(last) && withoutMarker(last) === '') return earlier.some(isItem);
  if (ENDS_SENTENCE.test(last) || NEEDS_NO_STOP.test(last)) return false;
  if (last.endsWith(':')) return !LOOKS_LIKE_CODE.test(before);
  return !isSignature(last, before) && stopsInProse(last, earlier);
}

function endOf(text: string): TextRange {
  const end = text.trimEnd().length;
  const tail = text.slice(Math.max(0, end - MARKED_LENGTH), end);
  const fromWord = end > MARKED_LENGTH ? tail.replace(/^\S{0,20}\s+|^[\uDC00-\uDFFF]/, '') : tail;
  return { start: end - fromWord.length, end };
}

/** A character of Chinese or Japanese is about half a word. */
const isLongEnough = (text: string): boolean =>
  lengthOf(text) >= LEAST_WORDS * (/[\p{sc=Han}\p{sc=Hiragana}]/u.test(text) ? 2 : 1);

function stopsInSentence(text: string): boolean {
  const prose = withoutCode(text);
  // An answer may well end with a block of code.
  if (prose.trimEnd().length < text.trimEnd().length) return false;
  const tail = prose.trimEnd().slice(-TAIL_LENGTH);
  if (ENDS_SENTENCE.test(tail.slice(-8)) && !/\n\d{1,3}\.$/.test(tail)) return false;
  const lines = tail
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
  return isLongEnough(tail) && stopsEarly(lines.pop() ?? '', lines);
}

export const cutOff: Signal = {
  id: 'cut-off',
  label: 'Cut off',
  help: 'An answer that stops before its end',
  holdsBack: true,
  reads: ['answer'],
  find({ text, cutOff: said, leadsToCall }) {
    const range = endOf(text);
    if (said) return [{ range, reason: describeCutOff(said) }];
    if (codeBlocksIn(text).open) return [{ range, reason: 'It stops inside a block of code.' }];
    if (leadsToCall || !stopsInSentence(text)) return [];
    return [{ range, reason: 'It stops in the middle of a sentence.' }];
  },
};
