// The text that a list shows of a record, cut so that the first hit of a search is in view.
import { matchesIn, soughtInExcerpt } from '#shared/query/matches.ts';
import type { QueryTerm } from '#shared/query/parse.ts';
import type { RowText } from '#shared/queue.ts';
import type { RecordRow } from '#shared/records.ts';
import { humanise, shorten } from '#shared/wording.ts';
import type { LoadedRecord } from '../records/load.ts';
import { loadLatest, surroundingsOf } from '../records/stored-links.ts';
import { withoutReviewFields } from '../review/blind-review.ts';
import type { Store } from '../store/store.ts';
import type { Surroundings } from '../validation/rule.ts';
import {
  indexesConversation,
  notesIn,
  searchableOf,
  searchTextsOf,
  wholeExcerptOf,
} from './texts.ts';

const SHOWN = { text: 1200, elsewhere: 90, beforeHit: 30 };
/** A hit is looked for in this many characters of a record, so that a huge one holds no list up. */
const MOST_SEARCHED = 200_000;

/** These terms may have found the record by this text. `place` names it for the reader. */
interface Candidate {
  place: string;
  text: string;
  terms: QueryTerm[];
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** Gives the text from shortly before its first hit, if it has one. */
function fromFirstHit(text: string, terms: QueryTerm[], length: number): string | undefined {
  const first = matchesIn(text, terms).reduce(
    (least, { start }) => Math.min(least, start),
    Infinity,
  );
  if (first === Infinity) return undefined;
  const start = first - SHOWN.beforeHit;
  if (start <= 0) return shorten(oneLine(text), length);
  // The cut may fall inside a word, or between the halves of one character.
  const before = text.slice(start, first).replace(/^\S*\s|^[\uDC00-\uDFFF]/, '');
  return shorten(`…${oneLine(before + text.slice(first))}`, length);
}

function* otherCandidates(
  loaded: LoadedRecord,
  terms: QueryTerm[],
  surroundings: () => Surroundings,
): Generator<Candidate> {
  const plain = terms.filter(({ field }) => field === undefined);
  const termsFor = (name: string): QueryTerm[] => terms.filter(({ field }) => field === name);
  const inEveryPassage = indexesConversation(loaded.kind) ? plain : [];
  for (const { field, text } of searchableOf(loaded.kind, loaded, surroundings)?.passages ?? [])
    yield { place: humanise(field), text, terms: [...termsFor(field), ...inEveryPassage] };
  for (const text of notesIn(loaded))
    yield { place: 'Note', text, terms: [...termsFor('note'), ...plain] };
  // The first is the id, which the list shows already.
  for (const text of searchTextsOf(loaded).slice(1))
    yield { place: 'Elsewhere', text, terms: plain };
}

function firstHitAmong(candidates: Iterable<Candidate>): RowText['elsewhere'] {
  let left = MOST_SEARCHED;
  for (const { place, text, terms } of candidates) {
    if (terms.length === 0) continue;
    const found = fromFirstHit(text.slice(0, left), terms, SHOWN.elsewhere);
    if (found !== undefined) return { place, text: found };
    left -= text.length;
    if (left <= 0) break;
  }
  return undefined;
}

/** A hit in somebody's note must not show that note to a blind reviewer. */
function withoutReview(loaded: LoadedRecord): LoadedRecord {
  return { ...loaded, value: withoutReviewFields(loaded.kind, loaded.value), storedReview: '' };
}

export function rowTextOf(store: Store, row: RecordRow, terms: QueryTerm[]): RowText {
  const record = store.records.get(row.key);
  const latest = loadLatest(store, record);
  const loaded = row.isBlind ? withoutReview(latest) : latest;
  const whole = (wholeExcerptOf(loaded) || row.excerpt).slice(0, MOST_SEARCHED);
  const fromHit = fromFirstHit(whole, soughtInExcerpt(terms), SHOWN.text);
  if (fromHit !== undefined) return { text: fromHit };
  const text = shorten(oneLine(whole), SHOWN.text);
  if (terms.length === 0) return { text };
  const others = otherCandidates(loaded, terms, () => surroundingsOf(store, record));
  return { text, elsewhere: firstHitAmong(others) };
}
