// Turns what the detectors found into the list that a reviewer works through.
import { hash } from 'node:crypto';
import { attachedIn, type FlagCheck, type Hit, quotingNote } from '#shared/evidence.ts';
import { memoised } from '#shared/memoised.ts';
import type { Review } from '#shared/review.ts';
import { bareLetters, quotesOf } from './earlier-quotes.ts';
import { foldForMatching } from './folded-text.ts';
import type { FoundHit, ScannedText } from './format.ts';
import { unescaped } from './unescaped.ts';

type SpeltHit = Hit & { letters: string };

/** A reviewer cannot work through more at a time. The weightiest come first. */
const LISTED_FOR_FLAG = 100;
const ID_LENGTH = 16;

const givesWayTo = (hit: FoundHit, flag: string): boolean =>
  hit.flag === flag || hit.isWeak === true;

/** Both must be in the same text. */
function isCovered(hit: FoundHit, by: FoundHit): boolean {
  // A sentence that is only like a hidden one must not hide a sure match inside it.
  if (by.likeness !== undefined && hit.likeness === undefined) return false;
  const isInside = by.range.start <= hit.range.start && by.range.end >= hit.range.end;
  return givesWayTo(hit, by.flag) && isInside;
}

function idOf(flag: string, pointer: string, letters: string): string {
  return hash('sha256', JSON.stringify([flag, pointer, letters])).slice(0, ID_LENGTH);
}

function toHit({ scanned, isWeak: _, spelling, ...found }: FoundHit): SpeltHit {
  const { start, end } = found.range;
  const letters = spelling ?? foldForMatching(scanned.text.slice(start, end)).spelling;
  const id = idOf(found.flag, scanned.pointer, letters);
  const text = (scanned.original ?? scanned.text).slice(start, end);
  return { ...found, id, pointer: scanned.pointer, text, letters, state: 'open' };
}

const isRaw = ({ scanned }: FoundHit): boolean => scanned.original !== undefined;

function weightiestFirst(found: FoundHit[]): FoundHit[] {
  const length = ({ range }: FoundHit): number => range.end - range.start;
  return found.toSorted(
    (a, b) => Number(isRaw(a)) - Number(isRaw(b)) || b.weight - a.weight || length(b) - length(a),
  );
}

/**
 * Drops a match that is inside a longer one, twice in a field, or repeated in the raw text. Each
 * dismissal makes room for one more match, so none stays unlisted once the others are dismissed.
 */
export function distinctHits(
  found: FoundHit[],
  dismissals: number,
): { hits: Hit[]; flagsWithMore: Set<string> } {
  const kept = new Map<string, SpeltHit>();
  const keptByText = new Map<ScannedText, FoundHit[]>();
  const countByFlag = new Map<string, number>();
  const flagsWithMore = new Set<string>();
  for (const candidate of weightiestFirst(found)) {
    const { flag, scanned } = candidate;
    if (flagsWithMore.has(flag)) continue;
    const inSameText = memoised(keptByText, scanned, () => []);
    if (inSameText.some((other) => isCovered(candidate, other))) continue;
    const hit = toHit(candidate);
    const repeats = (other: SpeltHit): boolean =>
      givesWayTo(candidate, other.flag) && other.letters.includes(hit.letters);
    if (kept.has(hit.id) || (isRaw(candidate) && kept.values().some(repeats))) continue;
    const count = countByFlag.get(flag) ?? 0;
    if (count === LISTED_FOR_FLAG + dismissals) {
      flagsWithMore.add(flag);
      continue;
    }
    kept.set(hit.id, hit);
    inSameText.push(candidate);
    countByFlag.set(flag, count + 1);
  }
  return { hits: Array.from(kept.values(), ({ letters: _, ...hit }) => hit), flagsWithMore };
}

function holderOf({ pointer }: Hit, found: FoundHit[]): ScannedText | undefined {
  return found.find(({ scanned }) => scanned.pointer === pointer)?.scanned;
}

/** Gives the words by which a decision may name the hit, but for those that are another hit's. */
export function ownQuotes(hit: Hit, all: Hit[], found: FoundHit[]): string[] {
  const others = all.filter((other) => other !== hit && other.flag === hit.flag);
  return quotesOf(hit, holderOf(hit, found)?.text ?? '').filter(
    (quote) => quote === hit.text || !others.some(({ text }) => text === quote),
  );
}

/** Marks the hits that are dismissed. One that was dismissed under an earlier id keeps that id. */
export function markDismissed(hits: Hit[], found: FoundHit[], dismissed: string[]): void {
  const unclaimed = new Set(dismissed);
  for (const hit of hits) if (unclaimed.delete(hit.id)) hit.state = 'dismissed';
  for (const hit of hits) {
    if (unclaimed.size === 0 || hit.state === 'dismissed') continue;
    const isInRaw = holderOf(hit, found)?.original !== undefined;
    const earlier = ownQuotes(hit, hits, found)
      .map((quote) => idOf(hit.flag, hit.pointer, bareLetters(isInRaw ? unescaped(quote) : quote)))
      .find((id) => unclaimed.has(id));
    if (earlier === undefined) continue;
    unclaimed.delete(earlier);
    hit.id = earlier;
    hit.state = 'dismissed';
  }
}

/** A hit is confirmed while a note quotes it and, where the record has that flag, the flag is set. */
export function isConfirmed(
  quotes: string[],
  { id: flag, label }: Pick<FlagCheck, 'id' | 'label'>,
  { notes, flags }: Review,
  hasFlag: boolean,
): boolean {
  if (hasFlag && !flags.includes(flag)) return false;
  const openings = quotes.map((quote) => quotingNote(label, quote));
  return notes.some(({ text }) => openings.some((opening) => text.startsWith(opening)));
}

/** Finds, from their notes, the passages that reviewers attached to a flag themselves. */
export function attachedHits(
  { id: flag, label }: FlagCheck,
  { notes, flags }: Review,
  texts: ScannedText[],
): Hit[] {
  return notes.flatMap((note): Hit[] => {
    const text = flags.includes(flag) ? attachedIn(note.text, label) : undefined;
    if (text === undefined) return [];
    const holder = texts.find((each) => (each.original ?? each.text).includes(text));
    const start = holder ? (holder.original ?? holder.text).indexOf(text) : 0;
    const range = { start, end: holder ? start + text.length : 0 };
    const hit: Hit = {
      id: note.pointer,
      flag,
      detector: 'attached',
      pointer: holder?.pointer ?? '',
      range,
      text,
      reason: 'Attached by a reviewer.',
      weight: 0,
      state: 'confirmed',
    };
    return [hit];
  });
}
