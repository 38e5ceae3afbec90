// Which texts of a record a plain search looks in, and which `answer:`, `prompt:` and `reasoning:` do.
import {
  answerAt,
  type Conversation,
  type Part,
  partsOf,
  type Turn,
  textOf,
} from '#shared/conversation.ts';
import { parseExact } from '#shared/json/exact.ts';
import { type JsonObject, stringsIn } from '#shared/json/value.ts';
import type { TextField } from '#shared/query/parse.ts';
import type { Content } from '../content.ts';
import { allTurnsOf } from '../conversation/sides.ts';
import type { Kind } from '../kind.ts';
import { isUnreadable, type LoadedRecord } from '../records/load.ts';
import { parseStoredReview } from '../review/stored-review.ts';
import type { Surroundings } from '../validation/rule.ts';

/** A phrase or a pattern matches within one passage. */
export interface Passage {
  field: TextField;
  /** In JSON, the escapes are spelt out, so that the word after a `\n` is found. */
  text: string;
  written: string;
}

/** This is what the fields of a query know of a record that has an answer. */
export interface Searchable {
  passages: Passage[];
  tools: string[];
  turns: number;
  answer?: string;
}

const ESCAPE = /\\(?:u[\da-fA-F]{4}|["\\/bfnrt])/g;

const prose = (field: TextField, text: string): Passage => ({ field, text, written: text });

function proseOrJson(field: TextField, written: string): Passage {
  if (!/^\s*(?:```json\s*)?[[{"]/.test(written)) return prose(field, written);
  return { field, written, text: written.replace(ESCAPE, (each) => JSON.parse(`"${each}"`)) };
}

function passagesOf(part: Part, { role }: Turn): Passage[] {
  switch (part.type) {
    case 'text':
      return [prose(role === 'assistant' ? 'answer' : 'prompt', part.text)];
    case 'reasoning':
      return [prose('reasoning', part.text)];
    case 'call':
      return [proseOrJson('answer', part.arguments)];
    case 'result':
      return [proseOrJson('prompt', part.text)];
    default:
      return [];
  }
}

function ofConversation(conversation: Conversation): Searchable {
  const { given, turns } = conversation;
  const all = allTurnsOf(conversation);
  const documents = given
    .filter(({ key }) => key === 'documents')
    .flatMap(({ json }) => stringsIn(JSON.parse(json)));
  const last = turns[answerAt(turns)];
  // Of several answers, the longest gives the record its length.
  const [longest] = (conversation.answers ?? [])
    .map((each) => each.turns.map(textOf).join('\n'))
    .sort((a, b) => b.length - a.length);
  return {
    passages: [
      ...documents.map((text) => prose('prompt', text)),
      ...all.flatMap((turn) => turn.parts.flatMap((part) => passagesOf(part, turn))),
    ],
    tools: partsOf(all, 'call').map(({ name }) => name),
    turns: turns.length + (conversation.answers ? 1 : 0),
    answer: longest ?? (last && textOf(last)),
  };
}

/** Without an exchange, a kind that is only exported whole has no part that is its answer. */
const hasExchange = ({ review, training }: Kind): boolean =>
  review?.exchange !== undefined || (training !== undefined && !training.onlyFormat);

/** Reads a record that has a prompt and an answer, and is no conversation. */
function ofExchange(
  { review, training }: Kind,
  value: JsonObject,
  surroundings: Surroundings,
): Searchable {
  const exchange = review?.exchange?.(value, surroundings);
  const answer = exchange?.answer ?? training?.answer(value) ?? '';
  const prompt = exchange?.prompt ?? [];
  // A repair changes the answer's own words, and leaves the raw text as it was.
  const ownWords = training?.prose(value) ?? '';
  return {
    passages: [
      ...prompt.map(({ content }) => proseOrJson('prompt', content)),
      proseOrJson('answer', answer),
      ...(ownWords === answer || ownWords === '' ? [] : [proseOrJson('answer', ownWords)]),
    ],
    tools: [],
    turns: Math.max(1, prompt.length) + 1,
    answer,
  };
}

export const mayHaveAnswer = (kind: Kind): boolean =>
  kind.conversation !== undefined || hasExchange(kind);

/** A long number among a call's arguments keeps its digits, so that it can be found. */
function conversationIn(kind: Kind, { text, value }: Content): Conversation | undefined {
  return kind.conversation?.(parseExact(text, value) as JsonObject);
}

export function searchableOf(
  kind: Kind,
  content: Content,
  surroundings: () => Surroundings,
): Searchable | undefined {
  const conversation = conversationIn(kind, content);
  if (!conversation)
    return hasExchange(kind) ? ofExchange(kind, content.value, surroundings()) : undefined;
  const searchable = ofConversation(conversation);
  const { correction } = parseStoredReview(content.storedReview);
  if (correction) searchable.passages.push(prose('answer', correction.text));
  return searchable;
}

/** In such a kind, a plain search finds every record that `answer:` or its like finds. */
export const indexesConversation = ({ conversation, display }: Kind): boolean =>
  conversation !== undefined && display.searchText === undefined;

function contentTexts(loaded: LoadedRecord): string[] {
  const { kind, value } = loaded;
  const conversation = indexesConversation(kind) && conversationIn(kind, loaded);
  if (!conversation) return [kind.display.searchText?.(value) ?? []].flat();
  const { passages, tools } = ofConversation(conversation);
  const unknown = partsOf(allTurnsOf(conversation), 'unknown');
  return [...[...passages, ...unknown].map(({ text }) => text), ...tools];
}

/** Gives the texts that a plain search looks in. */
export function searchTextsOf(loaded: LoadedRecord): string[] {
  const review = loaded.storedReview ? parseStoredReview(loaded.storedReview) : undefined;
  return [
    loaded.ownId ?? '',
    ...(isUnreadable(loaded) ? [loaded.text] : contentTexts(loaded)),
    ...(review?.correction ? [review.correction.text] : []),
    ...(review?.labels ?? []),
    ...(review?.notes ?? []).map(({ text }) => text),
  ];
}

export const notesIn = ({ kind, value, storedReview }: LoadedRecord): string[] =>
  kind.review?.read(value, storedReview).notes.map(({ text }) => text) ?? [];

/** Gives the text of which a list shows the beginning. */
export const wholeExcerptOf = (loaded: LoadedRecord): string =>
  isUnreadable(loaded) ? '' : loaded.kind.display.excerpt(loaded.value);
