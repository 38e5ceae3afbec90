// Tells from a text's last line, and from how the lines before it end, whether it was finished.
import { wordsIn } from './prose.ts';

/** Nobody leaves the full stop off a sentence as long as this, even if it is the only one. */
const LONG_SENTENCE = 30;
/** A title or a short item may end in a preposition, as "Things to look for" does. */
const SHORT_PHRASE = 6;
const LONGEST_VERSE = 14;
const LINES_OF_HABIT = 6;

export const ENDS_SENTENCE =
  /(?:[\p{Sentence_Terminal}…։។][ "'“”‘’«»」』）)\]*_¹²³⁰-⁹]{0,4}|[\p{Extended_Pictographic}\p{Regional_Indicator}][\u200d\ufe0f\p{EMod}]{0,2}|[:;]-?[)D]|[～♪])$/u;
const SENTENCE_WITHIN =
  /(?:\p{Ll}{2}|\d)(?<!\b(?:vs|Mrs|Inc|Ltd|Vol|feat|Prof))[.!?]["”’)]? +(?=\p{Lu})|[。！？।]/u;
const LIST_ITEM = /^(?:[-*•+–]|\(?\d{1,3}[.)]|[a-z][.)]|step \d+[:.])\s*/i;
/** These end a line of code, a citation, a gesture in stars, a tag, a link or a rule, none of which takes a full stop. */
const NEEDS_NO_STOP =
  /(?:[;{}>\])）`$%*|"”»」]|[#@][\p{L}\p{N}_]+|(?:https?:\/\/|www\.)\S+|\w@[\w.-]+|[-=_─]{3})$/u;
/** Thai and Lao put no sign at the end of a sentence. */
const HAS_NO_STOPS = /[\p{sc=Thai}\p{sc=Lao}]/u;
const NEVER_LAST =
  /(?:[,，、([“]|\p{L}-|\(\p{L}[^()]*| (?:[=+]|the|an?|and|or|but|of|their|your|our|my|its|because|which|than|whose))$/u;
const SELDOM_LAST =
  / (?:to|with|for|in|on|at|by|from|as|into|that|is|are|was|were|be|will|would|can|could|should|may|has|have|if|when|such)$/;
const LOOKS_LIKE_CODE =
  /[;{}]$|^(?:def|class|import|return|select|from|print|function|SELECT|FROM)\b|\w\(.*\)$|^\S+(?: \S+){0,2} (?:=|<-) | = \S+(?: \S+)?$/;
const FAREWELL = /regards|sincerely|best|thank|you|cheers|wishes|warmly|love|respectfully/i;
/** A worked answer closes with its result, as in "#### 72" or "The answer is 12". */
const RESULT =
  /(?:^#### |\b[Aa]nswer(?: is:?|:)\** )\S+(?: \S+)?$|^(?:The End|THE END|Fin|(?:Serves|Makes) \d+)$/;
/** A short label with a name, a number or one word after it, as in "Source: Tide Tables". */
const LABELLED_VALUE =
  /^\**\p{Lu}[\p{L} ]{1,24}:\** (?:\S+|\d\S* \S+|(?:[^\p{Ll}\s]\S* ){1,5}[^\p{Ll}\s]\S*)$/u;

/** A character of Chinese or Japanese is about half a word. */
export const lengthOf = (text: string): number =>
  wordsIn(text).length / (/[\p{sc=Han}\p{sc=Hiragana}]/u.test(text) ? 2 : 1);

const isItem = (line: string): boolean => LIST_ITEM.test(line);
const withoutMarker = (line: string): string => line.replace(LIST_ITEM, '');
const hasSentenceWithin = (line: string): boolean => SENTENCE_WITHIN.test(withoutMarker(line));
const isShort = (line: string): boolean => lengthOf(line) <= SHORT_PHRASE;
const isOpenPhrase = (line: string): boolean =>
  isShort(line) && !isItem(line) && !ENDS_SENTENCE.test(line) && !/:$|^#/.test(line);

/** A name under a greeting, or a source after a dash, closes a text without a full stop. */
function isSignature(last: string, before: string): boolean {
  if (/^(?:[—―~]|--)|["”] ?[-–—] ?\p{Lu}[^.]{0,8}(?:\.[^.]{0,30}){0,3}$/u.test(last)) return true;
  if (last.endsWith(',')) return isOpenPhrase(last) && FAREWELL.test(last);
  const isInTitleCase = !/(?:^|\s)\p{Ll}\p{L}{3}/u.test(last);
  const followsGreeting = /[,\]]$/.test(before) || (before !== '' && isOpenPhrase(before));
  return isOpenPhrase(last) && isInTitleCase && followsGreeting;
}

const isResult = (last: string): boolean =>
  !isItem(last) && !NEVER_LAST.test(last) && (RESULT.test(last) || LABELLED_VALUE.test(last));

/** Says whether the writer ends lines like this one with a full stop, where there are enough to tell. */
function habitOf(last: string, earlier: string[]): 'stops' | 'no-stops' | undefined {
  const telling = earlier.filter(
    (line) => !/[:,]\**$|^#/.test(line) && (isItem(line) || lengthOf(line) > 5),
  );
  const alike = telling.filter((line) => isItem(line) === isItem(last));
  // Who ends the items of a list with a full stop ends a paragraph with one too.
  const lines = (alike.length > 0 || isItem(last) ? alike : telling).slice(-LINES_OF_HABIT);
  const ended = lines.filter((line) => ENDS_SENTENCE.test(line)).length;
  if (ended > 0) return ended >= 0.8 * lines.length ? 'stops' : undefined;
  return alike.length >= 2 ? 'no-stops' : undefined;
}

/** What follows a list or a block of code, and begins as a sentence does, is meant to be one. */
function isClosingRemark(last: string, before: string): boolean {
  const isSentence = /^\p{Lu}[^\s:]* (?:[^\s:]+ )?\p{Ll}/u.test(last) && lengthOf(last) >= 3;
  return isSentence && !isItem(last) && (isItem(before) || before.endsWith('```'));
}

function stopsInProse(last: string, earlier: string[]): boolean {
  if (NEVER_LAST.test(last)) return true;
  if (LOOKS_LIKE_CODE.test(last)) return false;
  const habit = habitOf(last, earlier);
  if (habit === 'stops' || isClosingRemark(last, earlier.at(-1) ?? '')) return true;
  const dangles = SELDOM_LAST.test(last) && lengthOf(last) >= SHORT_PHRASE;
  // A line of verse may end in any word.
  if (habit === 'no-stops') return dangles && (isItem(last) || lengthOf(last) > LONGEST_VERSE);
  if (dangles || hasSentenceWithin(last)) return true;
  const isEnumeration = isItem(last) || last.split(/[,;、，]/).length * 5 > lengthOf(last);
  return lengthOf(last) >= LONG_SENTENCE && !isEnumeration;
}

function stopsInRow(last: string, before: string): boolean {
  const cellsIn = (row: string): number => row.split('|').length;
  return cellsIn(last) < cellsIn(before);
}

/** The number of a list's next item stands alone, with or without its dot. */
function isBareMarker(last: string, earlier: string[]): boolean {
  if (isItem(last) && withoutMarker(last) === '') return earlier.some(isItem);
  return /^\d{1,3}$/.test(last) && earlier.some((line) => line.startsWith(`${+last - 1}. `));
}

const leavesBoldOpen = (line: string): boolean =>
  /(?:^|\s)\*\*\p{L}/u.test(line) && line.split('**').length % 2 === 0;

/** The lines are trimmed, and none is empty. */
export function stopsEarly(last: string, earlier: string[]): boolean {
  const before = earlier.at(-1) ?? '';
  if (last.includes('|') && before.includes('|')) return stopsInRow(last, before);
  if (isBareMarker(last, earlier) || leavesBoldOpen(last) || last.endsWith(':**')) return true;
  if (ENDS_SENTENCE.test(last) || NEEDS_NO_STOP.test(last) || HAS_NO_STOPS.test(last)) return false;
  const isBlankOfForm = before.endsWith(':') && isShort(before) && isShort(last);
  if (last.endsWith(':')) return !LOOKS_LIKE_CODE.test(before) && !isBlankOfForm;
  return !isSignature(last, before) && !isResult(last) && stopsInProse(last, earlier);
}
