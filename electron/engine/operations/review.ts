import { WinnowError } from '#shared/errors.ts';
import { isError } from '#shared/findings.ts';
import { applyJsonEdits } from '#shared/json/edit.ts';
import type { Choice, ReviewVocabulary } from '#shared/kinds.ts';
import type { WriteResult } from '#shared/records.ts';
import {
  isAccepted,
  notesAddedBy,
  type ReviewChange,
  type Shown,
  STATUS_LABELS,
} from '#shared/review.ts';
import { countOf, listOf, quote } from '#shared/wording.ts';
import type { Kind } from '../kind.ts';
import { evidenceOf } from '../records/evidence.ts';
import { checkEdit, refuseAcceptance } from '../records/gate.ts';
import { loadRecord, problemsOf } from '../records/load.ts';
import { unreadable } from '../records/plain-kinds.ts';
import { checkContextOf } from '../records/stored-links.ts';
import type { AppliedReview } from '../review/apply.ts';
import { isBlindTo } from '../review/blind-review.ts';
import type { ReviewContext } from '../review/context.ts';
import { checkNoUnsavedCorrection, enterCorrection } from '../review/correcting.ts';
import type { NewEntry } from '../review/entry.ts';
import type { ReviewFormat } from '../review/format.ts';
import {
  dismissalEntries,
  flagsAfter,
  remarkEntries,
  type VerdictIntention,
  verdictEntries,
} from '../review/intentions.ts';
import { maskEntries } from '../review/masks.ts';
import { withReview } from '../review/write-review.ts';
import { checkRequiredAnswers, describeUnusedRubrics, enterAnswers } from '../rubrics/answering.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { eligibilityAfterVerdict } from './eligibility.ts';
import { inWorkspace } from './handler.ts';
import { whenRubricsAreReady } from './rubrics.ts';
import { commitStep, openRecord, refuseAsStale, type WriteTarget } from './write.ts';

function labelOf(choices: Choice[], id: string, noun: string): string {
  const choice = choices.find((candidate) => candidate.id === id);
  if (choice) return choice.label;
  if (choices.length === 0)
    throw new WinnowError(
      'refused',
      `This kind of record takes no ${noun}. Give it a label instead.`,
    );
  const known = choices.map((each) => each.id);
  throw new WinnowError('usage', `There is no ${noun} ${quote(id)}. Use ${listOf(known, 'or')}.`);
}

/** Also checks that the change names only flags and interventions that exist. */
export function describeChange(
  change: ReviewChange,
  { checklist, interventions }: Pick<ReviewVocabulary, 'checklist' | 'interventions'>,
): string[] {
  const { status, flag = [], clear = [], addLabels = [], addIntervention: added, mask } = change;
  const notes = notesAddedBy(change).length;
  return [
    status && (status === 'draft' ? 'Verdict withdrawn' : STATUS_LABELS[status]),
    ...flag.map((id) => `Flagged ${labelOf(checklist, id, 'flag').toLowerCase()}`),
    ...clear.map((id) => `Cleared ${labelOf(checklist, id, 'flag').toLowerCase()}`),
    ...addLabels.map((label) => `Labelled ${quote(label)}`),
    change.removeLabel !== undefined && `Removed the label ${quote(change.removeLabel)}`,
    notes > 0 && `Added ${notes === 1 ? 'a note' : `${notes} notes`}`,
    change.removeNote && 'Removed a note',
    added && `Declared ${labelOf(interventions, added.type, 'intervention').toLowerCase()}`,
    change.removeIntervention !== undefined && 'Removed an intervention',
    mask && `${mask.isMasked ? 'Masked' : 'Unmasked'} turn ${mask.turn + 1}`,
  ].filter((part) => typeof part === 'string');
}

export function reviewFormatOf(kind: Kind): ReviewFormat {
  if (kind.review) return kind.review;
  if (kind.isBatchRow)
    throw new WinnowError(
      'refused',
      `A ${kind.label.toLowerCase()} takes no verdict, and is never exported. Only an answer that is joined to its request can be judged.`,
    );
  const message =
    kind === unreadable
      ? 'This record cannot be read, so it has nowhere to hold a verdict, and is never exported. Repair its source first.'
      : `A ${kind.label.toLowerCase()} takes no verdict.`;
  throw new WinnowError('refused', message);
}

/** A flag that is set can be cleared, even once the checklist has dropped it. */
function checklistOf({ kind, review }: ReviewContext): Choice[] {
  const dropped = review.flags.map((id) => ({ id, label: id, help: '' }));
  return [...reviewFormatOf(kind).vocabulary.checklist, ...dropped];
}

/** Recording a leak must never be refused, and a flagged record cannot stay accepted. */
export function withdrawingAcceptance(
  { record, flagsAreFacts }: ReviewContext,
  change: ReviewChange,
): ReviewChange {
  const flagsAccepted = change.flag?.length && isAccepted(record.status) && !flagsAreFacts;
  return flagsAccepted && !change.status ? { ...change, status: 'draft' } : change;
}

/** Throws the gate's refusal of an acceptance, once its entries have been applied. */
export function checkAccepted(context: ReviewContext, { resolution, errors }: AppliedReview): void {
  const { store, record } = context;
  // In a disagreement no accepted text comes about, so the record is judged as it was.
  const isUnchecked = resolution.state === 'disputed' && record.errors > 0;
  const found = isUnchecked
    ? problemsOf(context.loaded, checkContextOf(store, record)).filter(isError)
    : errors;
  if (found.length > 0) refuseAcceptance(found.map(({ message }) => message));
}

interface ReviewRequest extends WriteTarget {
  change: ReviewChange;
  isRuling?: boolean;
  shown?: Shown;
}

function checkChange({ change, isRuling }: ReviewRequest): void {
  const contradicted = change.flag?.find((id) => change.clear?.includes(id));
  if (contradicted)
    throw new WinnowError('usage', `${quote(contradicted)} cannot be both set and cleared.`);
  const rulesOnAnswers = change.answers?.length && !change.status;
  if (isRuling && (change.status ?? 'draft') === 'draft' && !rulesOnAnswers)
    throw new WinnowError('usage', 'A ruling needs a verdict or an answer.');
}

/** Accepting decides the matches that were on screen. The others keep the record out of exports. */
function decideMatches(
  { store, record }: ReviewContext,
  shown: Shown | undefined,
): { entries: NewEntry[]; remarks: string[] } {
  const { checks = [], hits = [], inPrompt } = evidenceOf(store, record) ?? {};
  const open = hits.filter(
    ({ state, detector }) => state !== 'dismissed' && detector !== 'attached',
  );
  const decided = open.filter(({ id }) => shown?.matches.includes(id)).map(({ id }) => id);
  const left = open.length - decided.length + (inPrompt?.hits.length ?? 0);
  return {
    entries: dismissalEntries(decided, true),
    remarks: [
      ...(decided.length > 0 ? [`${countOf(decided.length, 'match', 'matches')} dismissed`] : []),
      ...(left > 0 ? [`${countOf(left, 'match', 'matches')} left open`] : []),
      ...(checks.some(({ hasMore }) => hasMore) ? ['further matches are still open'] : []),
    ],
  };
}

/** The correction must be the one that was on screen, and the record must have no flag once the change is made. */
function checkMayAccept(
  context: ReviewContext,
  intention: VerdictIntention,
  shown: Shown | undefined,
): void {
  if (shown && shown.correction !== context.resolution.correction?.text)
    refuseAsStale('Its correction has');
  const flags = context.flagsAreFacts ? [] : flagsAfter(context, intention);
  const labels = flags.map((id) => labelOf(checklistOf(context), id, 'flag'));
  if (labels.length > 0)
    refuseAcceptance(labels.map((label) => `The flag ${quote(label)} is set.`));
}

function giveReview(workspace: Workspace, request: ReviewRequest, author: string): WriteResult {
  const { store } = workspace;
  const { key, isRuling, shown } = request;
  const context = openRecord(workspace, request);
  const { interventions } = reviewFormatOf(context.kind).vocabulary;
  const checklist = checklistOf(context);
  const change = withdrawingAcceptance(context, request.change);
  const parts = describeChange(change, { checklist, interventions });
  if (parts.length === 0 && !change.answers?.length && change.correction === undefined)
    throw new WinnowError('usage', 'Give a status, a flag, a note, a label, an answer or a mask.');

  const intention = { ...change, author, isRuling: isRuling && change.status !== undefined };
  const accepts = isAccepted(change.status);
  if (accepts) checkMayAccept(context, intention, shown);
  if (change.addNote && store.drafts.get(key, 'note')?.text.trim() === change.addNote)
    store.drafts.discard(key, 'note');

  const withdrawsAcceptance = change !== request.change && !isBlindTo(store, key, author);
  const matches = accepts ? decideMatches(context, shown) : { entries: [], remarks: [] };
  const stamp = workspace.stamp(author);
  const correction = enterCorrection(context, change.correction, stamp);
  checkNoUnsavedCorrection(context, change.status);
  const answers = enterAnswers(context, workspace.rubrics, { ...change, isRuling }, stamp);
  if (accepts) checkRequiredAnswers(context, workspace.rubrics, author);
  const manner = isRuling ? ['As a ruling'] : [];
  const summary = [
    ...correction.parts,
    ...parts,
    ...answers.parts,
    ...manner,
    ...matches.remarks,
    ...(accepts ? describeUnusedRubrics(workspace.rubrics) : []),
  ].join(' · ');
  const masks = change.mask && maskEntries(context, change.mask);
  // The mask comes first, so that a verdict that is given with it is about the masked turns.
  const entries = [
    ...correction.ids,
    ...answers.ids,
    ...context.enter(masks ?? [], stamp),
    ...context.enter(
      [
        ...remarkEntries(context, change),
        ...matches.entries,
        ...verdictEntries(context, intention),
      ],
      stamp,
    ),
  ];
  if (change.removeIntervention !== undefined)
    checkEdit(
      context.loaded,
      withReview(context, context.resolution),
      checkContextOf(store, context.record),
    );
  const cause = { ...stamp, action: change.status ? 'verdict' : 'review', reason: summary };
  const result = commitStep(workspace, context, { cause, entries }, (applied) => {
    if (accepts) checkAccepted(context, applied);
  });
  return { ...result, withdrawsAcceptance };
}

export function review(
  workspace: Workspace,
  request: ReviewRequest,
  { author }: Pick<Caller, 'author'>,
): WriteResult {
  checkChange(request);
  return workspace.store.shortTransaction(() => giveReview(workspace, request, author));
}

export const reviewHandlers = inWorkspace({
  review: (workspace, request, caller) =>
    whenRubricsAreReady(workspace, caller.job, () => {
      const result = review(workspace, request, caller);
      if (!isAccepted(request.change.status)) return result;
      return { ...result, eligibility: eligibilityAfterVerdict(workspace, result.key) };
    }),

  keepNoteDraft({ store }, { key, text }) {
    if (text === '') store.drafts.discard(key, 'note');
    else store.drafts.keep(key, 'note', { text, revision: store.records.get(key).revision });
  },

  keepCorrectionDraft({ store }, { key, text }) {
    if (text === null) store.drafts.discard(key, 'correction');
    else store.drafts.keep(key, 'correction', { text, revision: store.records.get(key).revision });
  },

  keepAnswerDrafts({ store }, { key, drafts }, { author }) {
    store.drafts.keepAnswers(key, author, drafts);
  },

  reviewSource(_workspace, { text, change }, { author }) {
    const loaded = loadRecord(text, false);
    if (!loaded.isJson) throw new WinnowError('refused', 'Repair the syntax first.');
    return applyJsonEdits(text, reviewFormatOf(loaded.kind).edits(loaded.value, change, author));
  },
});
