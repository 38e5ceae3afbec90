// Makes a record's own review fields, or the review that the workspace holds, say what was resolved.
import { applyJsonEdits, type JsonEdit } from '#shared/json/edit.ts';
import { isStatus, markedAsBulk, type Review, type ReviewChange } from '#shared/review.ts';
import type { LoadedRecord } from '../records/load.ts';
import { loadInPlaceOf } from '../records/stored-links.ts';
import { type ReviewContext, reviewIn } from './context.ts';
import type { Remark } from './entry.ts';
import { withAuthors } from './note-authors.ts';
import { numbered, REMARK_FIELDS, type RemarkField, remarkName, remarkTextsIn } from './remarks.ts';
import type { Resolution, ResolvedStatus } from './resolve.ts';
import { parseStoredReview, storedReviewText } from './stored-review.ts';

interface FieldEdits {
  add(text: string): ReviewChange;
  remove(review: Review, index: number): ReviewChange;
}

const FIELD_EDITS: Record<RemarkField, FieldEdits> = {
  intervention: {
    add(text) {
      const [type = '', ...words] = text.split(' ');
      return { addIntervention: { type, description: words.join(' ') } };
    },
    remove: (_review, index) => ({ removeIntervention: index }),
  },
  label: {
    add: (text) => ({ addLabels: [text] }),
    remove: ({ labels }, index) => ({ removeLabel: labels[index] }),
  },
  note: {
    add: (text) => ({ addNote: text }),
    remove: ({ notes }, index) => ({ removeNote: notes[index]?.pointer }),
  },
};

const presentTexts = (remarks: Remark[], field: RemarkField): string[] =>
  remarks.filter((each) => each.field === field && each.isPresent).map(({ text }) => text);

const hasStatus = (review: Review, { status, reviewer, isBulk }: ResolvedStatus): boolean =>
  review.status === status && review.reviewer === reviewer && !!review.isBulk === isBulk;

/** Edits one record's text, a step at a time. */
class ReviewWriter {
  readonly #context: ReviewContext;
  loaded: LoadedRecord;

  constructor(context: ReviewContext) {
    this.#context = context;
    this.loaded = context.loaded;
  }

  get #review(): Review {
    return reviewIn(this.loaded);
  }

  #edit(edits: JsonEdit[]): void {
    if (edits.length === 0) return;
    const { store, record } = this.#context;
    this.loaded = loadInPlaceOf(store, record, applyJsonEdits(this.loaded.text, edits));
  }

  #change(change: ReviewChange, reviewer = ''): void {
    const { kind, value } = this.loaded;
    this.#edit(kind.review?.edits(value, change, reviewer) ?? []);
  }

  setFlags(wanted: string[]): void {
    const known = this.loaded.kind.review?.vocabulary.checklist.map(({ id }) => id) ?? [];
    const { flags } = this.#review;
    const flag = known.filter((id) => wanted.includes(id));
    if (flags.join() === flag.join()) return;
    // They are cleared first, so that they stand in one order in every workspace.
    this.#change({ clear: flags });
    this.#change({ flag });
  }

  /** What came with the file keeps its place. The rest follows, in the order of the entries. */
  setRemarks(field: RemarkField, remarks: Remark[]): void {
    const mentioned = new Set(remarks.filter((each) => each.field === field).map(remarkName));
    const present = numbered(remarkTextsIn(this.#review)[field]);
    // A teammate's repair replaces the whole text, and may be older than some of the file's remarks.
    const known = mentioned.union(new Set(present.map(remarkName)));
    const dropped = numbered(remarkTextsIn(reviewIn(this.#context.source))[field])
      .filter((each) => each.text !== '' && !known.has(remarkName(each)))
      .map(({ text }) => text);
    const wanted = [...dropped, ...presentTexts(remarks, field)];

    const places = present.flatMap((each, index) =>
      mentioned.has(remarkName(each)) ? [index] : [],
    );
    const differs = places.findIndex((place, index) => present[place]?.text !== wanted[index]);
    const kept = differs === -1 ? places.length : differs;
    const { add, remove } = FIELD_EDITS[field];
    for (const place of places.slice(kept).reverse()) this.#change(remove(this.#review, place));
    for (const text of wanted.slice(kept)) this.#change(add(text));
  }

  /** A note is taken to be the reviewer's, so a change of reviewer must not pass the notes on. */
  setStatusAndAuthors(wanted: ResolvedStatus): void {
    const notes = withAuthors(this.#context, this.#review.notes);
    this.#setStatus(wanted);
    const { kind, value } = this.loaded;
    this.#edit(kind.review?.nameAuthors?.(value, notes) ?? []);
  }

  #setStatus(wanted: ResolvedStatus): void {
    const { source, entries } = this.#context;
    if (hasStatus(this.#review, wanted)) return;
    // Until somebody gives a verdict, the reviewer's name is a field like any other.
    const hasVerdicts = entries.some(({ type }) => type === 'verdict');
    if (!hasVerdicts && this.#review.status === wanted.status) return;
    const { status, reviewer, isBulk, by } = wanted;
    const revert = source.kind.review?.revert;
    if (!by && revert && hasStatus(reviewIn(source), wanted)) this.#edit(revert(source.value));
    else if (isStatus(status)) this.#change({ status }, isBulk ? markedAsBulk(reviewer) : reviewer);
  }
}

/** Gives the review for the workspace to hold, which stays as it is for a kind that has none. */
export function storedReviewFor(context: ReviewContext, resolution: Resolution): string {
  const { storedReview } = context.header;
  if (!context.kind.review?.isStoredInWorkspace) return storedReview;
  const { status, reviewer, remarks, masks, correction } = resolution;
  const flags = context.hasReviewFields ? [] : resolution.flags;
  const labels = presentTexts(remarks, 'label');
  const notes = presentTexts(remarks, 'note');
  const wanted = storedReviewText({ status, reviewer, flags, labels, notes, masks, correction });
  if (storedReview === '' || storedReview === wanted) return wanted;
  // The same review in another spelling is no reason for a revision.
  const stored = parseStoredReview(storedReview);
  return storedReviewText({ ...stored, notes: remarkTextsIn(stored).note }) === wanted
    ? storedReview
    : wanted;
}

/** Gives the record with the resolved review in it. */
export function withReview(context: ReviewContext, resolution: Resolution): LoadedRecord {
  const writer = new ReviewWriter(context);
  if (context.kind.review && !context.kind.review.isStoredInWorkspace) {
    for (const field of REMARK_FIELDS) writer.setRemarks(field, resolution.remarks);
    writer.setStatusAndAuthors(resolution);
  }
  if (context.hasReviewFields) writer.setFlags(resolution.flags);
  return { ...writer.loaded, storedReview: storedReviewFor(context, resolution) };
}
