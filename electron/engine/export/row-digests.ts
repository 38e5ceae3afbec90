// The digests by which a row meets those that have its prompt, its beginning or one of its turns.
import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Message } from '#shared/conversation.ts';
import type { RowTexts } from '../likeness/compared-rows.ts';
import { withoutCase } from '../likeness/wording.ts';
import { digestOf, LONG_PROMPT } from '../review/binding.ts';
import { visibleText } from '../review/visible-text.ts';

/** This many characters, without spaces, are some forty words. Shorter turns recur in agent runs. */
const LONG_TURN = 200;
/** These are quotation marks, the dot of a Turkish İ, and punctuation that stands before no digit. */
const PUNCTUATION = /\p{Quotation_Mark}|\u0307|[.,;:!?。、](?!\d)/gu;
const REASONING_END = '⟦end⟧';
const REMEMBERED_CHARACTERS = 500_000;

interface Beginning {
  /** These are of a prompt, and of that with its answer. */
  prompt: string;
  conversation: string;
  /** One of its answers is long. */
  isLong: boolean;
}

export interface RowDigests extends Beginning {
  /** These are of the prompt without its system turns, and of those alone. */
  question: string;
  system: string;
  /** These are of each shorter conversation that the prompt begins with. */
  beginnings: Beginning[];
  /** These are of its long assistant turns, without their reasoning. */
  longTurns: Set<string>;
}

/** Case, spacing, line endings, punctuation and Unicode form make no other turn. */
function plainText(text: string): string {
  const letters = visibleText(withoutCase(text));
  return letters.replace(PUNCTUATION, '') || letters;
}

/** Many rows share a system prompt or a packet's prompt, and those are the longer texts. */
const longPrompts = new LRUCache<string, string>({
  maxSize: REMEMBERED_CHARACTERS,
  sizeCalculation: (_plain, text) => text.length,
  memoMethod: (text) => plainText(text),
});

function plain({ role, content }: Message): Message {
  const isLongPrompt = role !== 'assistant' && content.length > LONG_PROMPT;
  return { role, content: isLongPrompt ? longPrompts.memo(content) : plainText(content) };
}

const keyOf = ({ role, content }: Message): string => (content ? `${role} ${content} ` : '');

export function digestsOf({ prompt, answer }: RowTexts): RowDigests {
  const turns = [...prompt, { role: 'assistant', content: answer }].map(plain);
  const soFar = createHash('sha256');
  const digest = (): string => soFar.copy().digest().toString('base64url', 0, 12);
  const beginnings: Beginning[] = [];
  const longTurns = new Set<string>();
  for (const turn of turns) {
    const before = turn.role === 'assistant' ? digest() : undefined;
    soFar.update(keyOf(turn));
    if (before === undefined) continue;
    const said = turn.content.split(REASONING_END).at(-1) ?? '';
    if (said.length >= LONG_TURN) longTurns.add(digestOf(said));
    beginnings.push({ prompt: before, conversation: digest(), isLong: longTurns.size > 0 });
  }
  const whole = beginnings.pop() as Beginning;
  const digestOfTurns = (isSystem: boolean): string => {
    const chosen = turns.slice(0, -1).filter(({ role }) => (role === 'system') === isSystem);
    return digestOf(chosen.map(keyOf).join(''));
  };
  const question = digestOfTurns(false);
  return { ...whole, question, system: digestOfTurns(true), beginnings, longTurns };
}
