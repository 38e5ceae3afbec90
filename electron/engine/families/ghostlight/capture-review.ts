// Reads and writes a verdict in a capture's own fields.
import type { JsonEdit } from '#shared/json/edit.ts';
import { isWithin, valueAt, valuesAt } from '#shared/json/pointer.ts';
import { asList, asText, asTexts, isObject, type JsonObject } from '#shared/json/value.ts';
import { isAccepted, type Review, type ReviewChange } from '#shared/review.ts';
import type { ReviewFormat } from '../../kind.ts';
import { INTERVENTIONS_POINTER, interventionsOf, packetOf } from './answer.ts';
import { objectionsToEdit } from './capture-guards.ts';
import { captureView } from './capture-view.ts';
import { INTERVENTIONS, LEAK_FLAGS, SUGGESTED_LABELS } from './vocabulary.ts';

const REVIEWER = '/coordinator_review/reviewer';
const LABELS = '/coordinator_review/failure_labels';
const REVIEW_NOTES = '/coordinator_review/review_notes';
const NOTE_LISTS = ['/leakage_audit/notes', REVIEW_NOTES];

const flagPointer = (id: string): string => `/leakage_audit/${id}`;

function read(capture: JsonObject): Review {
  return {
    status: asText(capture.review_status),
    reviewer: asText(valueAt(capture, REVIEWER)),
    flags: LEAK_FLAGS.map(({ id }) => id).filter(
      (id) => valueAt(capture, flagPointer(id)) === true,
    ),
    labels: asTexts(valueAt(capture, LABELS)),
    notes: NOTE_LISTS.flatMap((list) => valuesAt(capture, `${list}/*`)).flatMap(
      ([pointer, text]) => (typeof text === 'string' ? [{ pointer, text }] : []),
    ),
    interventions: interventionsOf(capture),
  };
}

function* removals(capture: JsonObject, change: ReviewChange): Generator<JsonEdit> {
  const { removeLabel, removeNote, removeIntervention } = change;
  const label =
    removeLabel === undefined ? -1 : asList(valueAt(capture, LABELS)).indexOf(removeLabel);
  if (label !== -1) yield { remove: `${LABELS}/${label}` };
  const note = read(capture).notes.find(({ pointer }) => pointer === removeNote);
  if (note) yield { remove: note.pointer };
  if (removeIntervention !== undefined)
    yield { remove: `${INTERVENTIONS_POINTER}/${removeIntervention}` };
}

function* additions(capture: JsonObject, change: ReviewChange): Generator<JsonEdit> {
  const newLabels = new Set(change.addLabels).difference(new Set(read(capture).labels));
  for (const label of newLabels) yield { append: LABELS, value: label };
  if (change.addNote) yield { append: REVIEW_NOTES, value: change.addNote };
  if (change.addIntervention) {
    const { type, description } = change.addIntervention;
    yield { append: INTERVENTIONS_POINTER, value: { intervention_type: type, description } };
  }
}

function* settings(
  { status, flag = [], clear = [] }: ReviewChange,
  reviewer: string,
): Generator<JsonEdit> {
  for (const id of flag) yield { set: flagPointer(id), value: true };
  for (const id of clear) yield { set: flagPointer(id), value: false };
  if (!status) return;
  yield { set: '/review_status', value: status };
  yield { set: REVIEWER, value: reviewer };
  yield { set: '/coordinator_review/accepted_for_training', value: isAccepted(status) };
}

/** Writing a review replaces a block that is no object. What stood there is kept as a note. */
function rescued(capture: JsonObject, edits: JsonEdit[]): JsonEdit[] {
  const written = edits.flatMap((edit) =>
    'set' in edit ? edit.set : 'append' in edit ? edit.append : [],
  );
  return ['/leakage_audit', '/coordinator_review'].flatMap((block) => {
    const value = valueAt(capture, block) ?? null;
    if (value === null || isObject(value) || !written.some((pointer) => isWithin(pointer, block)))
      return [];
    const notes = NOTE_LISTS.find((list) => isWithin(list, block)) ?? REVIEW_NOTES;
    return [{ append: notes, value: typeof value === 'string' ? value : JSON.stringify(value) }];
  });
}

function editsFor(capture: JsonObject, change: ReviewChange, reviewer: string): JsonEdit[] {
  const edits = [
    ...removals(capture, change),
    ...settings(change, reviewer),
    ...additions(capture, change),
  ];
  return [...rescued(capture, edits), ...edits];
}

export const captureReview: ReviewFormat = {
  vocabulary: {
    checklist: LEAK_FLAGS,
    interventions: INTERVENTIONS,
    suggestedLabels: SUGGESTED_LABELS,
  },
  reviewKeys: ['review_status', 'leakage_audit', 'coordinator_review'],
  read,
  edits: editsFor,
  prompt: (capture, follow) => asText(packetOf(capture, follow)?.packet_prompt_text) || undefined,
  objections: objectionsToEdit,
  view: captureView,
};
