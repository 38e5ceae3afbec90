// Whether a changed source text can simply become a record's next revision.
import { parseExact, sameValue } from '#shared/json/exact.ts';
import type { Conflict } from '#shared/records.ts';
import { isAccepted, type Review } from '#shared/review.ts';
import type { LoadedRecord } from '../records/load.ts';
import { appendRevision, type RevisionCause } from '../records/revisions.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { applyEntries } from './apply.ts';
import { contentDigest } from './binding.ts';
import { ReviewContext, reviewIn } from './context.ts';
import { rememberAnyObjection, rememberDroppedLabel, rememberFileVerdict } from './filed.ts';
import { refreshReview } from './refresh.ts';
import { REMARK_FIELDS, remarksBetween, remarkTextsIn } from './remarks.ts';
import { latestRepair } from './repairs.ts';
import { bindReleasedEntries } from './upgrade.ts';
import { withReview } from './write-review.ts';

export const CHANGED_IN_SOURCE = { action: 'import', reason: 'Changed in its source file' };

function haveSameValue(one: LoadedRecord, other: LoadedRecord): boolean {
  if (!one.isJson || !other.isJson) return false;
  return sameValue(parseExact(one.text, one.value), parseExact(other.text, other.value));
}

/** Gives the record as it would be if its file held this text, and nothing were edited here. */
export const withSourceText = (context: ReviewContext, incoming: LoadedRecord): ReviewContext =>
  context.with({ loaded: incoming, source: incoming });

/** Tells whether the file has dropped or overturned something that the entries still say. */
function contradictsEntries(context: ReviewContext, preview: ReviewContext): boolean {
  const { resolution, source } = preview;
  const repair = context.reviewState?.repair ? latestRepair(preview) : undefined;
  if (repair && repair.after.content !== contentDigest(source)) return true;
  if (!preview.hasReviewFields) return false;
  const theirs = reviewIn(source);
  const merged = reviewIn(withReview(preview, resolution));
  // What the entries only now bring to the record was never in its file, and so was not dropped.
  const differs = (partOf: (review: Review) => string[]): boolean => {
    const inFile = new Set(partOf(theirs));
    const changed = inFile.symmetricDifference(new Set(partOf(context.review)));
    return !changed.isDisjointFrom(inFile.symmetricDifference(new Set(partOf(merged))));
  };
  if (differs(({ flags }) => flags)) return true;
  if (preview.kind.review?.isStoredInWorkspace) return false;
  const isOnlyStale = merged.status === 'draft' && resolution.audit === 'stale';
  return (
    (!isOnlyStale && differs(({ status }) => [status])) ||
    REMARK_FIELDS.some((field) => differs((review) => remarkTextsIn(review)[field]))
  );
}

/** A text that the record has had before is an old copy, and no decision to take anything away. */
function isOldCopyLacking(context: ReviewContext, preview: ReviewContext, hash: string): boolean {
  const { store, record, review, binding } = context;
  if (!context.hasReviewFields || context.kind.review?.isStoredInWorkspace) return false;
  if (binding.judged !== preview.binding.judged) return false;
  if (store.revisions.numberWithHash(record.key, hash) === undefined) return false;
  const theirs = reviewIn(withReview(preview, preview.resolution));
  const lost = remarksBetween(remarkTextsIn(review), remarkTextsIn(theirs), '');
  return (
    (isAccepted(review.status) && theirs.status === 'draft') ||
    lost.some(({ isPresent }) => !isPresent)
  );
}

/** Gives the cause of the conflict that the text would raise, if any. It stores nothing. */
function conflictWith(
  context: ReviewContext,
  incoming: LoadedRecord,
  hash: string,
): Conflict['cause'] | undefined {
  const isUnwritten = context.record.hash !== context.record.sourceHash;
  if (!incoming.kind.review) return isUnwritten ? 'both-changed' : undefined;

  const preview = withSourceText(context, incoming);
  if (isUnwritten) {
    const bringsNothing =
      preview.resolution.fileVoice.status === context.resolution.fileVoice.status &&
      haveSameValue(withReview(preview, preview.resolution), context.loaded);
    return bringsNothing ? undefined : 'both-changed';
  }
  if (!contradictsEntries(context, preview) && !isOldCopyLacking(context, preview, hash))
    return undefined;
  const claimsAcceptance = isAccepted(reviewIn(incoming).status);
  return claimsAcceptance && !isAccepted(preview.resolution.status) ? 'overruled' : 'dropped';
}

/** What the file said until now is stored first, since the new text is judged against that too. */
export function keepFileVerdictAndFindConflict(
  store: Store,
  record: StoredRecord,
  incoming: LoadedRecord,
  hash: string,
): Conflict['cause'] | undefined {
  const context = new ReviewContext(store, record);
  if (context.kind.review && haveSameValue(context.source, incoming)) return undefined;
  rememberFileVerdict(context);
  rememberDroppedLabel(context, incoming);
  return conflictWith(context, incoming, hash);
}

/** An objection in a text that is in conflict counts already, whichever text is kept. */
export function rememberIncomingObjection(
  store: Store,
  record: StoredRecord,
  incoming: LoadedRecord,
): void {
  const context = new ReviewContext(store, record);
  const preview = withSourceText(context, incoming);
  if (preview.binding.subject === record.subject) rememberAnyObjection(preview);
}

/** Makes a source text the record's latest revision, and the base for the next import. */
export function appendSourceRevision(
  store: Store,
  record: StoredRecord,
  loaded: LoadedRecord,
  cause: RevisionCause,
): StoredRecord {
  const appended = appendRevision(store, record, { ...cause, loaded, isFromSource: true });
  bindReleasedEntries(store, record.key);
  return appended;
}

/** Takes in a text that raises no conflict. What is not yet written back stays on top of it. */
export function takeSourceText(
  store: Store,
  record: StoredRecord,
  incoming: LoadedRecord,
  cause: RevisionCause,
): void {
  const { loaded, source } = new ReviewContext(store, record);
  const hasOwnEdits = record.hash !== record.sourceHash && haveSameValue(source, incoming);
  const appended = appendSourceRevision(store, record, incoming, cause);
  const context = new ReviewContext(store, appended);
  if (hasOwnEdits && !haveSameValue(withReview(context, context.resolution), loaded))
    applyEntries(context.with({ loaded }), { ...cause, reason: "Kept Winnow's changes" });
  else refreshReview(store, record.key, cause.at);
}
