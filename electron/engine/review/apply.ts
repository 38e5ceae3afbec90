// The last steps of the review flow: a record's entries are resolved, the gate may refuse the
// result, and what passes is a revision. All of it must run inside a transaction.
import { isError } from '#shared/findings.ts';
import { isAccepted, STATUS_LABELS, type Status } from '#shared/review.ts';
import { type LoadedRecord, problemsOf } from '../records/load.ts';
import {
  appendRevision,
  appendStatusRevision,
  type RevisionCause,
  type Stamp,
} from '../records/revisions.ts';
import { checkContextOf } from '../records/stored-links.ts';
import type { Problem } from '../validation/problem.ts';
import { type ReviewContext, reviewIn } from './context.ts';
import type { Repair } from './entry.ts';
import { rememberFileObjection } from './filed.ts';
import { withLatestRepair } from './repairs.ts';
import type { Resolution } from './resolve.ts';
import { storeReviewState } from './review-state.ts';
import { parseStoredReview } from './stored-review.ts';
import { storedReviewFor, withReview } from './write-review.ts';

/** The author of a revision that nobody asked for, since it follows from entries or a changed prompt. */
const TEAM = 'The team';

export interface AppliedReview {
  revision: number;
  resolution: Resolution;
  /** The errors that stand against the acceptance, where the entries come to one. */
  errors: Problem[];
}

interface GateResult {
  resolution: Resolution;
  /** It is absent where the text cannot have changed. */
  loaded?: LoadedRecord;
  /** The findings of `loaded`, where the gate has needed them. */
  problems?: Problem[];
  errors: Problem[];
  refusal: string;
}

function throughGate(context: ReviewContext): GateResult {
  const { store, record, resolution } = context;
  const keepsText = !context.hasReviewFields && !context.pending.loaded;
  const loaded = keepsText ? undefined : withReview(context, resolution);
  const { by } = resolution;
  const isSound = keepsText && record.errors === 0;
  if (!by || !isAccepted(resolution.status) || isSound)
    return { resolution, loaded, errors: [], refusal: '' };

  const problems = problemsOf(loaded ?? context.loaded, checkContextOf(store, record));
  const errors = problems.filter(isError);
  // A file that says "accepted" may have errors, as any that arrives may. No export takes it.
  const isInFile = context.hasReviewFields && isAccepted(reviewIn(context.source).status);
  if (errors.length === 0 || isInFile) return { resolution, loaded, problems, errors, refusal: '' };
  const refused: Resolution = {
    ...resolution,
    status: 'draft',
    reviewer: resolution.fileVoice.reviewer,
    isBulk: false,
    audit: 'none',
    by: undefined,
  };
  return {
    resolution: refused,
    loaded: loaded && withReview(context, refused),
    errors,
    refusal: `The acceptance by ${by.reviewer} was not applied. ${errors[0]?.message}`,
  };
}

function describeCorrection({ header }: ReviewContext, { correction }: Resolution): string {
  if (parseStoredReview(header.storedReview).correction?.text === correction?.text) return '';
  return correction ? `Corrected by ${correction.reviewer}` : 'The correction stands no longer';
}

function describeOutcome(
  context: ReviewContext,
  { resolution, refusal }: GateResult,
  repair?: Repair,
): string {
  const { state, status, audit, reviewer } = resolution;
  const outcomes = [
    state === 'disputed' && 'Reviewers disagree',
    refusal !== '' && 'The acceptance waits until the errors are mended',
    status !== 'draft' && `${STATUS_LABELS[status as Status] ?? status} by ${reviewer}`,
    audit === 'stale' && 'The verdict was given on another version',
  ];
  const parts = [describeCorrection(context, resolution), outcomes.find(Boolean)];
  const outcome = parts.filter(Boolean).join(' · ') || "Took up the reviewers' changes";
  return repair ? `Repaired by ${repair.reviewer} · ${outcome}` : outcome;
}

/** These are the parts of a stored review that are indexed or scanned. */
function haveSameIndexedParts(one: string, other: string): boolean {
  const restOf = (storedReview: string): string => {
    const { flags, labels, notes, correction } = parseStoredReview(storedReview);
    return JSON.stringify([flags, labels, notes, correction?.text]);
  };
  return one === other || restOf(one) === restOf(other);
}

/** Gives the number of the record's latest revision. */
function save(
  context: ReviewContext,
  result: GateResult,
  cause: RevisionCause,
  isForced: boolean,
): number {
  const { store, record, header } = context;
  const { resolution, loaded, problems } = result;
  const storedReview = storedReviewFor(context, resolution);
  const dismissed = resolution.dismissed.join(' ');
  const keepsText = !loaded || loaded.text === context.storedText;
  const keepsRest =
    keepsText &&
    dismissed === header.dismissed.split(' ').sort().join(' ') &&
    haveSameIndexedParts(storedReview, header.storedReview);
  const audit = context.kind.review ? resolution.audit : 'none';

  if (keepsRest && storedReview === header.storedReview && !isForced) {
    if (audit !== record.audit) store.records.setAudit(record.key, audit);
    return record.revision;
  }
  if (keepsRest && context.kind.review) {
    const { status, reviewer } = context.kind.review.isStoredInWorkspace ? resolution : record;
    const review = { status, reviewer, audit, storedReview, dismissed };
    appendStatusRevision(store, record, { ...cause, ...review });
  } else {
    const after = { ...(loaded ?? context.loaded), storedReview };
    appendRevision(store, record, { ...cause, loaded: after, audit, dismissed, problems });
  }
  return record.revision + 1;
}

/**
 * Brings a record into line with its entries. With an `action`, the revision is its author's own,
 * and is appended even where the text stays the same.
 */
export function applyEntries(
  before: ReviewContext,
  cause: RevisionCause | Pick<Stamp, 'at'>,
): AppliedReview {
  const { context, taken, refusal } = withLatestRepair(before);
  const result = throughGate(context);
  const { resolution, errors } = result;
  const isOwn = 'action' in cause;
  const revisionCause = isOwn
    ? cause
    : { ...cause, author: TEAM, action: 'team', reason: describeOutcome(context, result, taken) };
  const revision = save(context, result, revisionCause, isOwn);
  // A disputed record shows no status, so nothing else would tell its twins of the file's objection.
  if (resolution.state === 'disputed') rememberFileObjection(context);
  storeReviewState(context, resolution, { repair: taken?.id, refusal: refusal || result.refusal });
  return { revision, resolution, errors };
}
