// Says how alike the prompts of two rows are, so that a missing row's successor can be found.
import { posix } from 'node:path';
import { type Conversation, type Message, partsOf } from '#shared/conversation.ts';
import { isInline, isWebAddress } from '../conversation/pictures.ts';
import { sidesOf, textsInJson } from '../conversation/sides.ts';
import { MEDIA_WORDS } from '../conversation/words.ts';
import { loadLatest, surroundingsOf } from '../records/stored-links.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { contentOf } from './binding.ts';
import { shareOfAll } from './word-index.ts';

/** An answer this long is not given twice by chance. A shorter one, such as a label, may well be. */
const DISTINCTIVE_LENGTH = 40;
/** The share of the shorter text's words that the other must have, to be alike. */
export const ALIKE = 0.8;
/** Chinese and Japanese have no spaces, so a word also ends where the script changes. */
const WORD =
  /\p{sc=Han}|\p{sc=Hiragana}+|[\p{sc=Katakana}ー]+|[[\p{L}\p{M}\p{N}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]]+/gv;

export interface PromptRow {
  record: StoredRecord;
  /** These are the words of its question. */
  words: Set<string>;
  documentWords: Set<string>;
  /** Each of its pictures, sounds and videos goes by several names, of which any may stay the same. */
  mediaNames: Set<string>;
  isDistinctive: boolean;
}

export const PARTS = ['words', 'documentWords', 'mediaNames'] as const;
export type Part = (typeof PARTS)[number];

const wordsIn = (texts: string[]): Set<string> =>
  new Set(texts.join(' ').toLowerCase().match(WORD));

function documentWordsOf(conversation: Conversation | undefined): Set<string> {
  const documents = conversation?.given.filter(({ key }) => key === 'documents') ?? [];
  return wordsIn(documents.flatMap(({ json }) => textsInJson(json, '')).map(({ text }) => text));
}

/** A signed address gets a new query from time to time, and a file may move to another folder or host. */
function lastingNamesOf(source: string): string[] {
  if (isInline(source)) return [];
  if (!isWebAddress(source)) return [posix.basename(source.replaceAll('\\', '/'))];
  const [address = ''] = source.split('?', 1);
  return [address, posix.basename(address)];
}

function mediaNamesOf(prompt: Message[], conversation: Conversation | undefined): Set<string> {
  const hashes = prompt.flatMap(({ content }) => content.match(MEDIA_WORDS) ?? []);
  const media = conversation ? partsOf(sidesOf(conversation).prompt, 'media') : [];
  return new Set([...hashes, ...media.flatMap(({ source }) => lastingNamesOf(source))]);
}

export function rowOf(store: Store, record: StoredRecord): PromptRow {
  const loaded = loadLatest(store, record);
  const content = contentOf(loaded);
  const surroundings = surroundingsOf(store, record);
  const { prompt = [], answer = '' } = loaded.kind.review?.exchange?.(content, surroundings) ?? {};
  const conversation = loaded.kind.conversation?.(content);
  // A system prompt is mostly the same in every row, and so tells none from another.
  const asked = prompt.filter(({ role }) => role !== 'system');
  return {
    record,
    words: wordsIn(asked.map((message) => message.content.replace(MEDIA_WORDS, ''))),
    documentWords: documentWordsOf(conversation),
    mediaNames: mediaNamesOf(prompt, conversation),
    isDistinctive: answer.length >= DISTINCTIVE_LENGTH,
  };
}

/** Gives the share of all their words that both have, or nothing if they are not alike. */
function likenessOf(one: Set<string>, other: Set<string>): number | undefined {
  const shared = one.intersection(other).size;
  if (shared < ALIKE * Math.min(one.size, other.size)) return undefined;
  return shareOfAll(shared, one.size, other.size);
}

/** A higher number means more alike. */
export interface Likeness {
  question: number;
  /** It is 0 if the rows have no picture or document in common. */
  material: number;
}

export const hasAllOf = (row: PromptRow, other: PromptRow): boolean =>
  PARTS.every((part) => other[part].isSubsetOf(row[part]));

/** A copy counts as the row itself. */
export const isAmong = ({ record }: PromptRow, rows: PromptRow[]): boolean =>
  rows.some((row) => row.record.subject === record.subject);

/** Gives nothing for rows whose questions are not alike. */
export function compareRows(one: PromptRow, other: PromptRow): Likeness | undefined {
  const question = likenessOf(one.words, other.words);
  if (question === undefined) return undefined;
  const documents = likenessOf(one.documentWords, other.documentWords) ?? 0;
  return { question, material: documents + one.mediaNames.intersection(other.mediaNames).size };
}

/** Tells whether the questions are alike, and so are the pictures or documents if the old row has any. */
export function resembles(row: PromptRow, old: PromptRow): boolean {
  const likeness = compareRows(old, row);
  const hasMaterial = old.documentWords.size + old.mediaNames.size > 0;
  return likeness !== undefined && (!hasMaterial || likeness.material > 0);
}
