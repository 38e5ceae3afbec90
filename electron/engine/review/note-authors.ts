// Who wrote each note, and when. The entries know it of their notes, and the source file of the rest.
import type { Note } from '#shared/review.ts';
import { type ReviewContext, reviewIn } from './context.ts';
import { type NewEntry, ofType } from './entry.ts';
import { numbered, remarkName } from './remarks.ts';

type Authorship = Pick<Note, 'author' | 'at'>;

const namesOf = (notes: Note[]): string[] =>
  numbered(notes.map(({ text }) => text)).map(remarkName);

/** Gives them by each note's name. It has the notes that were taken away too. */
function authorshipsIn(context: ReviewContext): Map<string, Authorship> {
  const inFile = context.hasReviewFields ? reviewIn(context.source).notes : [];
  const authorships = new Map<string, Authorship>(
    namesOf(inFile).map((name, index) => [name, { author: inFile[index]?.author }]),
  );
  for (const remark of ofType(context.entries, 'remark')) {
    const { field, isPresent, reviewer, at, writtenBy } = remark;
    if (field === 'note' && (isPresent || writtenBy))
      authorships.set(remarkName(remark), writtenBy ?? { author: reviewer, at });
  }
  return authorships;
}

export function withAuthors(context: ReviewContext, notes: Note[]): Note[] {
  if (notes.length === 0) return notes;
  const authorships = authorshipsIn(context);
  const names = namesOf(notes);
  return notes.map(({ author, ...note }, index) => ({
    ...note,
    ...(authorships.get(names[index] ?? '') ?? { author }),
  }));
}

/** Makes entries that take a known note away, or bring it back, name whoever wrote it. */
export function keepingAuthors(
  context: ReviewContext,
  remarks: NewEntry<'remark'>[],
): NewEntry<'remark'>[] {
  if (!remarks.some(({ field }) => field === 'note')) return remarks;
  const authorships = authorshipsIn(context);
  return remarks.map((remark) =>
    remark.field === 'note'
      ? { ...remark, writtenBy: authorships.get(remarkName(remark)) }
      : remark,
  );
}

/** Does the same for removals alone, since a note that somebody types again is their own. */
export function keepingAuthorsOfRemoved(
  context: ReviewContext,
  remarks: NewEntry<'remark'>[],
): NewEntry<'remark'>[] {
  const added = remarks.filter(({ isPresent }) => isPresent);
  const removed = remarks.filter(({ isPresent }) => !isPresent);
  return [...keepingAuthors(context, removed), ...added];
}
