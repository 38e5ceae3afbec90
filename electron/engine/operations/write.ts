// Every change by a person ends here: its entries are applied, and it becomes a step that they can undo.

import { WinnowError } from '#shared/errors.ts';
import type { WriteResult } from '#shared/records.ts';
import { isAccepted } from '#shared/review.ts';
import { isTooLarge, TOO_LARGE } from '../files/record-text.ts';
import { passGate } from '../records/gate.ts';
import type { LoadedRecord } from '../records/load.ts';
import type { RevisionCause } from '../records/revisions.ts';
import { scanIfWaiting } from '../records/scanner.ts';
import { checkContextOf, loadInPlaceOf } from '../records/stored-links.ts';
import { accountForChange } from '../records/unexplained-changes.ts';
import { type AppliedReview, applyEntries } from '../review/apply.ts';
import type { ReviewContext } from '../review/context.ts';
import { enterEdit } from '../review/edits.ts';
import { ofType } from '../review/entry.ts';
import { digestOfMasks } from '../review/masks.ts';
import { currentContext } from '../review/refresh.ts';
import { parseStoredReview } from '../review/stored-review.ts';
import { checkRequiredAnswers } from '../rubrics/answering.ts';
import type { StoredRecord } from '../store/records.ts';
import { DUE } from '../store/review-states.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { recheckSome } from './recheck.ts';

/** Names the revision that the writer was looking at. */
export interface WriteTarget {
  key: number;
  revision: number;
  /** Names the prompt and answer that were on screen. */
  judged?: string;
  /** Some changes are allowed only with a reason, which is logged. */
  reason?: string;
}

export interface Change {
  text: string;
  /** A restore brings back the review that was stored at the time. */
  storedReview?: string;
  action: string;
  summary: string;
}

function currentRecord(store: Store, { key, revision }: WriteTarget): StoredRecord {
  const record = store.records.get(key);
  if (record.revision === revision) return record;
  const { author } = store.revisions.header(key, record.revision);
  throw new WinnowError(
    'stale',
    `This record was changed by ${author} in the meantime, so nothing was saved. Look at it again first.`,
  );
}

export function refuseAsStale(whatHas: string): never {
  throw new WinnowError(
    'stale',
    `${whatHas} just changed, so nothing was saved. Look at it again first.`,
  );
}

/** A sync stores a teammate's mask some time before it makes the revision that shows it. */
function hasUnshownMasks(context: ReviewContext): boolean {
  if (context.reviewState?.due !== DUE.toApply) return false;
  const shown = parseStoredReview(context.header.storedReview).masks;
  return digestOfMasks(shown) !== digestOfMasks(context.resolution.masks);
}

/** Gives the record that a write is about, with its entries. It must run inside a transaction. */
export function openRecord({ store, stamp }: Workspace, target: WriteTarget): ReviewContext {
  const context = currentContext(store, currentRecord(store, target), stamp('').at);
  if (target.judged !== undefined && target.judged !== context.binding.judged)
    refuseAsStale('Its prompt or answer has');
  if (hasUnshownMasks(context)) refuseAsStale('Its masks have');
  return context;
}

function checkIdIsFree(
  store: Store,
  record: StoredRecord,
  { ownId, matchKey }: LoadedRecord,
  before: LoadedRecord,
): void {
  if (matchKey === null || (ownId === null ? matchKey === before.matchKey : ownId === record.id))
    return;
  const rootId = store.sources.file(record.fileId).root.id;
  const bySource = store.records.withSourceId(rootId, matchKey);
  const holders = ownId === null ? [] : store.records.withIdInRoot(ownId, rootId);
  if (bySource) holders.push(bySource);
  const other = holders.find((each) => each.key !== record.key);
  if (!other) return;
  throw new WinnowError(
    'refused',
    ownId === null
      ? `This would then be the same record as ${other.id}.`
      : `Another record already has the id "${ownId}".`,
  );
}

export interface PendingChange {
  cause: RevisionCause;
  /** The ids of the entries that it has made. */
  entries: string[];
  /** It leaves the record's review as it is, as an assignment does, and so needs no revision. */
  isAside?: boolean;
  /** The revision that an undo returns to, where that is not the record's latest. */
  since?: number;
  /** The log entry of the bulk action that it is part of. */
  batch?: number;
}

/** Applies a step's entries. `check` may still refuse the result, which takes the transaction back. */
export function commitStep(
  workspace: Workspace,
  context: ReviewContext,
  { cause, entries, isAside, since, batch }: PendingChange,
  check?: (applied: AppliedReview) => void,
): WriteResult {
  const { store } = workspace;
  const { key, revision: before } = context.record;
  const { author, at, reason: summary } = cause;
  const isChange =
    entries.length > 0 || context.pending.loaded !== undefined || since !== undefined;
  const applied = applyEntries(context, isChange && !isAside ? cause : { at });
  check?.(applied);
  const { revision } = applied;
  if (isChange) {
    const step = { key, before: since ?? before, after: revision, summary };
    store.undoSteps.push(author, { ...step, entries: entries.join(' '), batch: batch ?? null });
  }
  // A bulk action leaves these to its end.
  if (batch === undefined) {
    recheckSome(workspace);
    scanIfWaiting(store, key);
  }
  return { key, revision, summary };
}

/** Tells whether one of these entries is an acceptance, as when the status is typed into the text. */
function acceptsBy({ entries }: ReviewContext, ids: string[]): boolean {
  return ofType(entries, 'verdict').some(
    ({ id, status }) => ids.includes(id) && isAccepted(status),
  );
}

/** Saves a whole text. An edit or a restore is read into entries, and any other is Winnow's own. */
export function writeRecord(
  workspace: Workspace,
  target: WriteTarget,
  author: string,
  makeChange: (before: LoadedRecord, record: StoredRecord) => Change,
): WriteResult {
  const { store } = workspace;
  return store.transaction(() => {
    const before = openRecord(workspace, target);
    const { record, loaded, header } = before;
    const change = makeChange(loaded, record);
    const { text, storedReview = header.storedReview, action, summary } = change;
    if (isTooLarge(text)) throw new WinnowError('refused', TOO_LARGE);
    const after = { ...loadInPlaceOf(store, record, text), storedReview };
    passGate(loaded, after, checkContextOf(store, record));
    checkIdIsFree(store, record, after, loaded);
    if (text === loaded.text && storedReview === header.storedReview)
      return { key: record.key, revision: record.revision, summary };

    const stamp = workspace.stamp(author);
    accountForChange(store, record, after, { ...stamp, reason: target.reason });
    const { context, ids: entries } =
      action === 'edit' || action === 'restore'
        ? enterEdit(before, after, action, stamp)
        : { context: before.with({ loaded: after }), ids: [] };
    if (acceptsBy(context, entries)) checkRequiredAnswers(context, workspace.rubrics, author);
    const cause = { ...stamp, action, reason: summary };
    return commitStep(workspace, context, { cause, entries });
  });
}
