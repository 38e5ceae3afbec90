// Reads and writes a verdict in a record's own fields.
import type { JsonEdit } from '#shared/json/edit.ts';
import { isWithin, keysOf, parentPointer, valueAt, valuesAt } from '#shared/json/pointer.ts';
import { asList, asText, asTexts, isObject, type JsonObject } from '#shared/json/value.ts';
import type { ReviewVocabulary } from '#shared/kinds.ts';
import {
  isAccepted,
  type Note,
  notesAddedBy,
  type Review,
  type ReviewChange,
  readReviewer,
} from '#shared/review.ts';
import type { ReviewFormat } from '../../review/format.ts';
import { INTERVENTIONS_POINTER, interventionsOf } from './answer.ts';
import { readNote, writeNote } from './note-marks.ts';

/** Where a kind keeps its review. */
export interface ReviewLayout {
  vocabulary: ReviewVocabulary;
  /** The object with the reviewer, the labels and the notes. */
  block: string;
  /** The key in that block which is true while the record is accepted. */
  clearance: string;
  /** The object with the flags, and notes of its own. */
  flagBlock?: string;
}

function noteLists({ block, flagBlock }: ReviewLayout): string[] {
  return [...(flagBlock ? [`${flagBlock}/notes`] : []), `${block}/review_notes`];
}

const reviewerIn = (
  { block }: ReviewLayout,
  record: JsonObject,
): Pick<Review, 'reviewer' | 'isBulk'> =>
  readReviewer(asText(valueAt(record, `${block}/reviewer`)));

/** The block of flags names no reviewer, so its notes have no author. */
function notesIn(layout: ReviewLayout, record: JsonObject): Note[] {
  const { reviewer } = reviewerIn(layout, record);
  return noteLists(layout)
    .flatMap((list) => valuesAt(record, `${list}/*`))
    .flatMap(([pointer, text]): Note[] => {
      if (typeof text !== 'string') return [];
      return [
        { pointer, ...(isWithin(pointer, layout.block) ? readNote(text, reviewer) : { text }) },
      ];
    });
}

function nameAuthors(layout: ReviewLayout, record: JsonObject, notes: Note[]): JsonEdit[] {
  const { reviewer } = reviewerIn(layout, record);
  return notes
    .filter(({ pointer }) => isWithin(pointer, layout.block))
    .map((note) => ({ set: note.pointer, value: writeNote(note, reviewer) }))
    .filter(({ set, value }) => valueAt(record, set) !== value);
}

function read(layout: ReviewLayout, record: JsonObject): Review {
  const { vocabulary, block, clearance, flagBlock } = layout;
  const isWithheld =
    isAccepted(record.review_status) && valueAt(record, `${block}/${clearance}`) === false;
  const flags = flagBlock && valueAt(record, flagBlock);
  return {
    status: asText(record.review_status),
    ...reviewerIn(layout, record),
    ...(isWithheld && { isWithheld }),
    flags: vocabulary.checklist
      .map(({ id }) => id)
      .filter((id) => isObject(flags) && flags[id] === true),
    labels: asTexts(valueAt(record, `${block}/failure_labels`)),
    notes: notesIn(layout, record),
    interventions: interventionsOf(record),
  };
}

function removals(layout: ReviewLayout, record: JsonObject, change: ReviewChange): JsonEdit[] {
  const { removeLabel, removeNote, removeIntervention } = change;
  const labels = `${layout.block}/failure_labels`;
  const edits: JsonEdit[] = [];
  const label =
    removeLabel === undefined ? -1 : asList(valueAt(record, labels)).indexOf(removeLabel);
  if (label !== -1) edits.push({ remove: `${labels}/${label}` });
  const note = read(layout, record).notes.find(({ pointer }) => pointer === removeNote);
  if (note) edits.push({ remove: note.pointer });
  if (removeIntervention !== undefined)
    edits.push({ remove: `${INTERVENTIONS_POINTER}/${removeIntervention}` });
  return edits;
}

function additions(layout: ReviewLayout, record: JsonObject, change: ReviewChange): JsonEdit[] {
  const newLabels = new Set(change.addLabels).difference(new Set(read(layout, record).labels));
  const edits: JsonEdit[] = [];
  for (const value of newLabels) edits.push({ append: `${layout.block}/failure_labels`, value });
  for (const text of notesAddedBy(change))
    edits.push({ append: `${layout.block}/review_notes`, value: writeNote({ text }, '') });
  if (change.addIntervention) {
    const { type, description } = change.addIntervention;
    edits.push({ append: INTERVENTIONS_POINTER, value: { intervention_type: type, description } });
  }
  return edits;
}

function* settings(
  { block, clearance, flagBlock }: ReviewLayout,
  { status, flag = [], clear = [] }: ReviewChange,
  reviewer: string,
): Generator<JsonEdit> {
  for (const id of flag) yield { set: `${flagBlock}/${id}`, value: true };
  for (const id of clear) yield { set: `${flagBlock}/${id}`, value: false };
  if (!status) return;
  yield { set: '/review_status', value: status };
  yield { set: `${block}/reviewer`, value: reviewer };
  yield { set: `${block}/${clearance}`, value: isAccepted(status) };
}

/** Writing a review replaces a block that is no object. What stood there is kept as a note. */
function notesFromReplacedBlocks(
  layout: ReviewLayout,
  record: JsonObject,
  edits: JsonEdit[],
): JsonEdit[] {
  const written = edits.flatMap((edit) =>
    'set' in edit ? edit.set : 'append' in edit ? edit.append : [],
  );
  return noteLists(layout).flatMap((notes) => {
    const block = parentPointer(notes);
    const value = valueAt(record, block) ?? null;
    if (value === null || isObject(value) || !written.some((pointer) => isWithin(pointer, block)))
      return [];
    return [{ append: notes, value: typeof value === 'string' ? value : JSON.stringify(value) }];
  });
}

export function reviewFormat(layout: ReviewLayout): ReviewFormat {
  return {
    vocabulary: layout.vocabulary,
    reviewKeys: ['review_status', ...noteLists(layout).map(parentPointer).flatMap(keysOf)],
    read: (record) => read(layout, record),
    edits(record, change, reviewer) {
      const edits = [
        ...removals(layout, record, change),
        ...settings(layout, change, reviewer),
        ...additions(layout, record, change),
      ];
      return [...notesFromReplacedBlocks(layout, record, edits), ...edits];
    },
    nameAuthors: (record, notes) => nameAuthors(layout, record, notes),
    revert: (earlier) =>
      ['/review_status', `${layout.block}/reviewer`, `${layout.block}/${layout.clearance}`].flatMap(
        (pointer) => valuesAt(earlier, pointer).map(([set, value]) => ({ set, value })),
      ),
    // Only an answer is judged together with another record.
    prompt: () => '',
  };
}

/** Some kinds have a plain `review` block, without flags or interventions. */
export function plainReview(clearance: string, suggestedLabels: string[]): ReviewFormat {
  const vocabulary = { checklist: [], interventions: [], suggestedLabels };
  return reviewFormat({ block: '/review', clearance, vocabulary });
}
