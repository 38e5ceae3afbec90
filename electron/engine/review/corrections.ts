// The correction that stands on a record's answer. A verdict is about the answer as it was corrected then.
import { type Correction, correctableTurn } from '#shared/corrections.ts';
import { withCorrection } from '../conversation/corrected.ts';
import { mediaNamer } from '../conversation/pictures.ts';
import { sidesOf } from '../conversation/sides.ts';
import { messagesOf, wordsOf } from '../conversation/words.ts';
import type { LoadedRecord } from '../records/load.ts';
import { surroundingsOf } from '../records/stored-links.ts';
import type { Binding } from '../store/records.ts';
import { digestOf, digestsOf } from './binding.ts';
import type { ReviewContext } from './context.ts';
import { type NewEntry, ofType, type StoredEntry } from './entry.ts';

type CorrectionEntry = StoredEntry<'correction'> & { isRetracted?: boolean };

/** The screen of a raw and a parsed output shows no correction, so a verdict there cannot be about one. */
export function takesCorrection({ kind, value }: LoadedRecord): boolean {
  const conversation = kind.review?.view ? undefined : kind.conversation?.(value);
  return conversation !== undefined && correctableTurn(conversation) !== undefined;
}

/** Of the corrections of one answer the latest stands, unless it withdraws. */
export function standingCorrections(entries: StoredEntry[]): CorrectionEntry[] {
  const all: CorrectionEntry[] = ofType(entries, 'correction');
  const inForce = all.filter(({ isRetracted }) => !isRetracted);
  const latest = new Map(inForce.map((each) => [each.answer, each]));
  return [...latest.values()].filter(({ text }) => text !== null);
}

export function correctionIn(entries: StoredEntry[], answer: string): Correction | undefined {
  const standing = standingCorrections(entries).find((each) => each.answer === answer);
  return standing && { text: standing.text ?? '', reviewer: standing.reviewer };
}

export const digestOfCorrection = (correction: Correction | undefined): string | undefined =>
  correction && digestOf(correction.text);

/** Makes each verdict that was given under another correction one on another version, as an edit would. */
export function underPresentCorrection(entries: StoredEntry[], answer: string): StoredEntry[] {
  const present = digestOfCorrection(correctionIn(entries, answer));
  return entries.map((entry) =>
    entry.type === 'verdict' && entry.correction !== present
      ? { ...entry, judged: `${entry.judged} ${entry.correction ?? 'uncorrected'}` }
      : entry,
  );
}

/** Gives the entry that makes `text` the correction, or that withdraws it, unless that is so already. */
export function correctionEntries(
  { resolution, binding }: ReviewContext,
  text: string | undefined,
): NewEntry<'correction'>[] {
  if (text === resolution.correction?.text) return [];
  const pair = text === undefined ? undefined : binding.pair;
  return [{ type: 'correction', answer: binding.answer, pair, text: text ?? null }];
}

/** Gives the binding with the `pair` of the answer that an acceptance would teach. */
export function correctedBinding(context: ReviewContext): Binding {
  const { store, record, binding, kind, resolution } = context;
  const written = resolution.correction && kind.conversation?.(context.loaded.value);
  if (!written) return binding;
  const { prompt, answer } = sidesOf(withCorrection(written, resolution.correction?.text));
  const nameMedia = mediaNamer(surroundingsOf(store, record));
  const { pair } = digestsOf(kind.name, {
    prompt: messagesOf({ given: written.given, turns: prompt }, nameMedia),
    answer: wordsOf(answer, nameMedia),
  });
  return { ...binding, pair };
}
