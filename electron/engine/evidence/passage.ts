import type { HitSource } from '#shared/evidence.ts';
import type { TextRange } from '#shared/text.ts';
import { type FoldedText, foldForMatching } from './folded-text.ts';
import type { Sentence } from './rewording/sentences.ts';

/** What is worked out from a text is kept beside it. A weak map would slow the garbage collector. */
export interface Foldable {
  text: string;
  folded?: FoldedText;
  sentences?: Sentence[];
  stems?: Set<string>;
  /** Says of each term that has been sought whether the text has it. */
  terms?: Map<string, boolean>;
}

/** A passage is one string of a record, a file or the user, with who may know it and from when. */
export interface Passage extends Foldable {
  /** A copy of it points to this flag. Text that is no secret has none. */
  flag?: string;
  /** Completes "This shares five words with …". */
  label: string;
  path?: string;
  pointer: string;
  marked?: number;
  /** It is part of the record that is scanned. */
  isOwn?: boolean;
  /** The character with this name may know it. */
  owner?: string;
  /** It exists from this turn of its scene on. What follows from an answer is no evidence. */
  from?: number;
}

/** A term is a word or a phrase, with its place in a passage. */
export interface Term extends TextRange {
  passage: Passage;
  spelling: string;
}

const AROUND = 110;

/** Folds a text once, however often it is asked for. */
export function foldedOf(holder: Foldable): FoldedText {
  holder.folded ??= foldForMatching(holder.text);
  return holder.folded;
}

export function sourceOf(passage: Passage, range: TextRange, around = AROUND): HitSource {
  const { text, label, path, pointer, marked, isOwn } = passage;
  const from = Math.max(0, range.start - around);
  const to = range.end + around;
  // Cut at a space, where there is one, so that the excerpt begins and ends with whole words.
  let before = text.slice(from, range.start);
  let after = text.slice(range.end, to);
  if (from > 0 && around > 0) before = `…${before.replace(/^\S*\s/, '')}`;
  if (to < text.length && around > 0) after = `${after.replace(/\s\S*$/, '')}…`;
  const inExcerpt = { start: before.length, end: before.length + range.end - range.start };
  const excerpt = (before + text.slice(range.start, range.end) + after).toWellFormed();
  return { label, path, pointer, marked, isOwn, range, excerpt, inExcerpt };
}
