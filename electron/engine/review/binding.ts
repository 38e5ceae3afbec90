// The hashes that tie a verdict to what it was given on, wherever that text moves.
import { createHash, hash } from 'node:crypto';
import type { Message } from '#shared/conversation.ts';
import { canonicalJson, parseExact } from '#shared/json/exact.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { promptCache } from '../prompt-cache.ts';
import type { LoadedRecord } from '../records/load.ts';
import type { Binding } from '../store/records.ts';
import type { Surroundings } from '../validation/rule.ts';
import type { Exchange } from './format.ts';
import { visibleText } from './visible-text.ts';

const DIGEST_LENGTH = 20;
/** Hashing a shorter prompt again is quicker than remembering its digest. */
export const LONG_PROMPT = 500;

const shortened = (digest: string): string => digest.slice(0, DIGEST_LENGTH);
export const digestOf = (text: string): string => shortened(hash('sha256', text, 'base64url'));

/** Spacing is gone from the content, so a space can end it without ambiguity. */
function turnKey({ role, content }: Message): string {
  const words = visibleText(content);
  // Converters often write an empty system prompt where there was none.
  return role === 'system' && words === '' ? '' : `${role} ${words} `;
}

const longPrompts = promptCache((content) => digestOf(turnKey({ role: 'user', content })));

function promptDigest(messages: Message[]): string {
  const [only, another] = messages;
  if (only?.role === 'user' && !another && only.content.length > LONG_PROMPT)
    return longPrompts.memo(only.content);
  return digestOf(messages.map(turnKey).join(''));
}

/** Gives the `pair` that a record would have if it ended at each assistant turn that is trained on. */
export function pairsOfTurns(messages: Message[]): string[] {
  const soFar = createHash('sha256');
  return messages.flatMap((message) => {
    const pairs =
      message.role === 'assistant' && !message.isMasked
        ? [
            digestOf(
              shortened(soFar.copy().digest('base64url')) + digestOf(visibleText(message.content)),
            ),
          ]
        : [];
    soFar.update(turnKey(message));
    return pairs;
  });
}

/** Gives the record without its review fields, with every digit of its numbers. */
export function contentOf({ kind, text, value }: LoadedRecord): JsonObject {
  const exact = parseExact(text, value) as JsonObject;
  const reviewKeys = kind.review?.reviewKeys ?? [];
  if (reviewKeys.length === 0) return exact;
  return Object.fromEntries(Object.entries(exact).filter(([key]) => !reviewKeys.includes(key)));
}

/** Is the same for two texts that differ only in layout and review. */
export function contentDigest(loaded: LoadedRecord): string {
  return digestOf(loaded.kind.review ? canonicalJson(contentOf(loaded)) : loaded.text);
}

/** Gives the digests by which a record of this kind, without an id, would be found. */
export function digestsOf(
  kind: string,
  exchange: Omit<Exchange, 'judged'>,
): Omit<Binding, 'judged'> {
  const answer = digestOf(visibleText(exchange.answer));
  const pair = exchange.prompt ? digestOf(promptDigest(exchange.prompt) + answer) : '';
  const worseAnswer = visibleText(exchange.worseAnswer ?? '');
  return { subject: digestOf(`${kind} ${pair || answer} ${worseAnswer}`), answer, pair };
}

export function bindingOf(loaded: LoadedRecord, surroundings: Surroundings): Binding {
  const { kind, matchKey } = loaded;
  const byId = matchKey === null ? undefined : digestOf(`id ${matchKey}`);
  if (!kind.review?.exchange) {
    const judged = contentDigest(loaded);
    return { subject: byId ?? judged, judged, answer: '', pair: '' };
  }
  const exchange = kind.review.exchange(contentOf(loaded), surroundings);
  const { subject, answer, pair } = digestsOf(kind.name, exchange);
  return {
    subject: byId ?? subject,
    judged: digestOf(canonicalJson(exchange.judged)),
    answer,
    pair,
  };
}

/** Tells whether the record has a prompt that cannot be read just now, as when its packet is gone. */
export const lacksPrompt = ({ answer, pair }: Binding): boolean => answer !== '' && pair === '';
