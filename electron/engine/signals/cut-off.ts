import { describeCutOff } from '#shared/conversation.ts';
import type { TextRange } from '#shared/text.ts';
import { ENDS_SENTENCE, lengthOf, stopsEarly } from './last-line.ts';
import { codeBlocksIn, withoutCode } from './prose.ts';
import type { Signal } from './signal.ts';

/** A shorter answer often has no full stop, and needs none. */
const LEAST_WORDS = 12;
/** Only the end of a text is looked at. */
const TAIL_LENGTH = 3000;
const MARKED_LENGTH = 60;

const OPENS_JSON = /^\s*(?:\[\s*)?\{\s*"/;
const OPENS_REASONING = /^\s*<(think(?:ing)?)>/;

function endOf(text: string): TextRange {
  const end = text.trimEnd().length;
  const tail = text.slice(Math.max(0, end - MARKED_LENGTH), end);
  const fromWord = end > MARKED_LENGTH ? tail.replace(/^\S{0,20}\s+|^[\uDC00-\uDFFF]/, '') : tail;
  return { start: end - fromWord.length, end };
}

/** Prose may follow the JSON, so it is the brackets that count, and not how the text ends. */
function stopsInJson(text: string): boolean {
  if (!OPENS_JSON.test(text)) return false;
  let depth = 0;
  let isInString = false;
  for (const [sign] of text.matchAll(/\\.|["[\]{}]/g)) {
    if (sign === '"') isInString = !isInString;
    else if (!isInString && sign.length === 1) depth += '[{'.includes(sign) ? 1 : -1;
    if (depth === 0) return false;
  }
  return true;
}

function stopsInReasoning(text: string): boolean {
  const tag = OPENS_REASONING.exec(text)?.[1];
  return tag !== undefined && !text.includes(`</${tag}>`);
}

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
  const last = lines.pop() ?? '';
  // The lines have lost their code, and it matters whether the last one follows some.
  if (text.trimEnd().slice(0, -last.length).trimEnd().endsWith('```')) lines.push('```');
  return lengthOf(tail) >= LEAST_WORDS && stopsEarly(last, lines);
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
    if (stopsInJson(text)) return [{ range, reason: 'It stops inside its JSON.' }];
    if (stopsInReasoning(text)) return [{ range, reason: 'It stops inside its reasoning.' }];
    if (leadsToCall || !stopsInSentence(text)) return [];
    return [{ range, reason: 'It stops in the middle of a sentence.' }];
  },
};
