// Leak evidence is a place in a record that a reviewer should look at. It never sets a flag.
import { z } from 'zod';
import type { FactGroup } from './audit.ts';
import type { Choice } from './kinds.ts';
import type { MeaningCheck } from './model.ts';
import type { TextRange } from './text.ts';
import { countOf, shorten } from './wording.ts';

/** Describes the text that a hit matches. */
export interface HitSource {
  label: string;
  /** It is root-relative. Text that the user marked as hidden has none. */
  path?: string;
  pointer: string;
  /** This is the match's range within the text at `pointer`. */
  range: TextRange;
  /** These give the match with the words around it, and its place among them. */
  excerpt: string;
  inExcerpt: TextRange;
  /** This is the key of the record at `path`, if the workspace has it. */
  key?: number;
  /** It is in the scanned record itself. */
  isOwn?: boolean;
  /** This is the id of the marked text. */
  marked?: number;
}

export interface Hit {
  /** It stays the same for as long as the same words stand in the same field. */
  id: string;
  flag: string;
  /** Names what found it, or is `attached` for a passage that a reviewer pointed out. */
  detector: string;
  /** `text` is `range` of the value at this pointer in the record. */
  pointer: string;
  range: TextRange;
  text: string;
  /** Says why it is pointed out, in a sentence. */
  reason: string;
  source?: HitSource;
  /** It adds this much to the record's risk. */
  weight: number;
  /** Only a match that is no copy has it. It is 1 at the threshold of an alarm, and more for a closer one. */
  likeness?: number;
  state: 'open' | 'confirmed' | 'dismissed';
  /** It is a secret that only the model's words have, which a correction replaces. */
  isCorrectedAway?: boolean;
}

export const keepsOutOfExports = (secret: Hit): boolean =>
  secret.state === 'open' && !secret.isCorrectedAway;

/** A hidden passage beside the sentence of an answer that comes closest to it. */
export interface NearPassage extends Pick<Hit, 'flag' | 'pointer' | 'range' | 'text'> {
  /** Its excerpt is the whole passage, or one paragraph of a long one. */
  source: HitSource;
  /** These are the words that both have, within the excerpt and within `text`. */
  sharedInPassage: TextRange[];
  sharedInText: TextRange[];
  score: number;
}

export interface Nearest {
  /** It is false where the record has no hidden text to be compared with. */
  isCompared: boolean;
  /** The local model ranked them, and not their stems alone. */
  isByMeaning: boolean;
  passages: NearPassage[];
}

export const NEAREST_SHOWN = 3;

export const DECISIONS = ['confirm', 'dismiss', 'reopen'] as const;
export type Decision = (typeof DECISIONS)[number];

export interface FlagCheck extends Choice {
  /** Without it, having no hits means nothing. */
  isChecked: boolean;
  /** Hidden text that it should have been compared with is missing or broken. */
  isIncomplete?: boolean;
  /** It has further matches, which are listed as these are dismissed. */
  hasMore?: boolean;
  /** Says what was compared, or why nothing could be. */
  reason: string;
  /** A person needs these in order to judge it. */
  facts?: FactGroup[];
}

export interface Evidence {
  /** Its texts were compared with hidden text, so it has closest passages. */
  isCompared?: boolean;
  /** It is absent for a prompt, and where there is no hidden text to be compared with. */
  meaning?: MeaningCheck;
  checks: FlagCheck[];
  hits: Hit[];
}

export interface ScannedRecord {
  id: string;
  kind: string;
  /** It is absent for a kind that is not scanned for leaks. */
  evidence?: Evidence;
  secrets: Hit[];
}

export interface RecordEvidence extends Evidence {
  /** These hits are in the prompt itself. What a prompt showed is never a hit in its answer. */
  inPrompt?: { key: number; id: string; revision: number; hits: Hit[] };
}

export const hiddenTextInput = z.strictObject({
  name: z.string().trim().min(1).max(200),
  flag: z.string(),
  /** A passage is matched by runs of words. Each line of a term list is matched whole. */
  form: z.enum(['passage', 'terms']),
  text: z.string(),
  /** The responder with this name may know it. */
  knownTo: z.string().trim().max(200),
});
export type HiddenTextInput = z.infer<typeof hiddenTextInput>;

export interface MarkedHidden extends HiddenTextInput {
  id: number;
  author: string;
  at: string;
}

const UNSPACED =
  /[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmr}\p{sc=Mymr}]/gu;

/** A sentence without spaces is known by its length, which Latin words may break, or its punctuation. */
function isProse(line: string): boolean {
  if (line.trim().split(/\s+/).length >= 5 || /\P{ASCII}{20}/u.test(line)) return true;
  return (line.match(UNSPACED)?.length ?? 0) >= (/[，。！？]/.test(line) ? 9 : 20);
}

/** Tells whether every line is too short to be prose, and so to be found by runs of words. */
export function looksLikeTermList(text: string): boolean {
  return !text.split(/[\r\n]+/).some(isProse);
}

/** Tells whether the scan found the hit and no reviewer has dismissed it. */
export function isStanding({ state, detector }: Hit): boolean {
  return state !== 'dismissed' && detector !== 'attached';
}

export function describeCheck({ id, isChecked, hasMore }: FlagCheck, hits: Hit[]): string {
  const found = hits.filter(({ flag, detector }) => flag === id && detector !== 'attached');
  const undismissed = found.filter(isStanding).length;
  if (undismissed > 0)
    return `${hasMore ? 'over ' : ''}${countOf(undismissed, 'match', 'matches')}`;
  if (!isChecked) return 'not checked';
  return found.length > 0 ? `${found.length} dismissed` : 'no match';
}

const MAX_QUOTE = 600;

/** A confirmed hit or an attached passage is kept as a note, so that it travels with the file. */
export function quotingNote(flagLabel: string, text: string): string {
  return `${flagLabel}: “${shorten(text, MAX_QUOTE)}”`;
}

/** Gives the words that a reviewer attached to a flag, if the note is one of those. */
export function attachedIn(note: string, flagLabel: string): string | undefined {
  const opening = `${flagLabel}: “`;
  if (!note.startsWith(opening) || !note.endsWith('”')) return undefined;
  return note.slice(opening.length, -1).replace(/…$/, '') || undefined;
}
