// Undo and redo. Both append, and a bulk action is one step.

import { toFailure, WinnowError } from '#shared/errors.ts';
import type { WriteResult } from '#shared/records.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { inTransactions } from '../pace.ts';
import type { LoadedRecord } from '../records/load.ts';
import type { Stamp } from '../records/revisions.ts';
import { scanIfWaiting } from '../records/scanner.ts';
import { loadInPlaceOf } from '../records/stored-links.ts';
import { accountForChange } from '../records/unexplained-changes.ts';
import { applyEntries } from '../review/apply.ts';
import { contentDigest } from '../review/binding.ts';
import type { ReviewContext } from '../review/context.ts';
import { enterEdit } from '../review/edits.ts';
import type { StoredEntry } from '../review/entry.ts';
import { dismissalEntries, repairEntry } from '../review/intentions.ts';
import { currentContext } from '../review/refresh.ts';
import { redoing, undoing } from '../review/reversal.ts';
import type { Store } from '../store/store.ts';
import type { UndoStep } from '../store/undo-steps.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { inWorkspace } from './handler.ts';
import { recheckAll, recheckSome } from './recheck.ts';

type Direction = 'undo' | 'redo';

const DONE = { undo: 'Undid', redo: 'Redid' };
const STEPS_AT_ONCE = 50;

/** A step that is being undone or redone, which leads from one revision to another. */
interface Reversal {
  step: UndoStep;
  direction: Direction;
  from: number;
  to: number;
  stamp: Stamp;
}

function loadRevision({ store, record }: ReviewContext, revision: number): LoadedRecord {
  const { text, storedReview } = store.revisions.get(record.key, revision);
  return { ...loadInPlaceOf(store, record, text), storedReview };
}

function refuseAsChanged({ record }: ReviewContext, { summary }: UndoStep): never {
  throw new WinnowError(
    'refused',
    `"${record.id}" has changed since, so "${summary}" was left as it is. Its History can restore any revision.`,
  );
}

/** A repair is the whole text, so going back on it would also take away what others did after it. */
function checkRepairIsUnused(
  { entries, record }: ReviewContext,
  step: UndoStep,
  made: StoredEntry[],
): void {
  const repair = made.find((each) => each.type === 'repair');
  for (const later of repair ? entries.slice(entries.indexOf(repair)) : []) {
    const buildsOnIt = later.type === 'repair' || later.type === 'verdict';
    if (buildsOnIt && later.reviewer !== repair?.reviewer)
      throw new WinnowError(
        'refused',
        `${later.reviewer} has worked on "${record.id}" since, so "${step.summary}" was left as it is.`,
      );
  }
}

/** Gives the record with the text from the other side of the step, if the step changed its text. */
function withTextRestored(
  context: ReviewContext,
  reversal: Reversal,
  made: StoredEntry[],
): ReviewContext {
  const { step, from, to, stamp } = reversal;
  const hasRepair = made.some(({ type }) => type === 'repair');
  const mayChangeText =
    hasRepair || context.store.revisions.header(step.key, step.after).action === 'resolve';
  if (!mayChangeText || from === to) return context;
  const expected = loadRevision(context, from);
  const loaded = loadRevision(context, to);
  if (!hasRepair && contentDigest(expected) === contentDigest(loaded)) return context;
  checkRepairIsUnused(context, step, made);
  if (contentDigest(context.loaded) !== contentDigest(expected)) refuseAsChanged(context, step);
  context.enter([repairEntry(context, context.with({ loaded }))], stamp);
  return context.with({ loaded });
}

/** Takes back only the step's own entries, so whatever others have said since still stands. */
function reverseByEntries(
  before: ReviewContext,
  reversal: Reversal,
  made: StoredEntry[],
): ReviewContext {
  const context = withTextRestored(before, reversal, made);
  const opposite = reversal.direction === 'undo' ? undoing : redoing;
  const entries = made.flatMap((said) => opposite(context, said));
  const ids = context.enter(entries, reversal.stamp);
  // A verdict that had to be given afresh is the step's own from now on.
  for (const id of ids.filter((_, index) => entries[index]?.type === 'verdict'))
    context.store.undoSteps.addEntry(reversal.step.id, id);
  return context;
}

/** A step without entries is reversed by restoring its other side, if nothing has changed since. */
function reverseByRevision(
  before: ReviewContext,
  { step, from, to, stamp }: Reversal,
  reason: string,
): ReviewContext {
  const { store, record, header } = before;
  const expected = store.revisions.header(step.key, from);
  const wanted = store.revisions.header(step.key, to);
  const loaded = loadRevision(before, to);
  const isUnchanged = before.kind.review
    ? contentDigest(before.loaded) === contentDigest(loadRevision(before, from)) &&
      header.status === expected.status
    : header.hash === expected.hash;
  if (!isUnchanged) refuseAsChanged(before, step);
  // Where the way back needs a reason, the undo is that reason.
  accountForChange(store, record, loaded, { ...stamp, reason });
  const { context } = enterEdit(before, loaded, 'restore', stamp);
  const were = new Set(expected.dismissed.split(' ').filter(Boolean));
  const are = new Set(wanted.dismissed.split(' ').filter(Boolean));
  const reopened = dismissalEntries([...were.difference(are)], false);
  const dismissed = dismissalEntries([...are.difference(were)], true);
  context.enter([...reopened, ...dismissed], stamp);
  return context;
}

function reverseStep(store: Store, step: UndoStep, direction: Direction, stamp: Stamp): void {
  const [from, to] = direction === 'undo' ? [step.after, step.before] : [step.before, step.after];
  const reversal = { step, direction, from, to, stamp };
  const before = currentContext(store, store.records.get(step.key), stamp.at);
  const ids = step.entries.split(' ');
  const made = before.entries.filter(({ id }) => ids.includes(id));
  const reason = `${DONE[direction]}: ${step.summary}`;
  const context =
    made.length > 0
      ? reverseByEntries(before, reversal, made)
      : reverseByRevision(before, reversal, reason);
  applyEntries(context, from === to ? { at: stamp.at } : { ...stamp, action: direction, reason });
  store.undoSteps.setUndone(step.id, direction === 'undo');
}

/** A step that is refused is dropped, so that it does not block the steps behind it. */
function attempt(store: Store, step: UndoStep, work: () => void): unknown {
  try {
    return store.transaction(work);
  } catch (error) {
    if (toFailure(error).code !== 'refused') throw error;
    store.undoSteps.drop(step.id);
    return error;
  }
}

async function reverseBatch(
  workspace: Workspace,
  { key, batch }: UndoStep & { batch: number },
  direction: Direction,
  { author, job }: Caller,
): Promise<WriteResult> {
  const { store } = workspace;
  const total = store.undoSteps.countInBatch(batch, direction === 'redo');
  const counts = { done: 0, left: 0 };
  const reverseSome = (): boolean => {
    const steps = store.undoSteps.inBatch(batch, direction === 'redo', STEPS_AT_ONCE);
    for (const step of steps) {
      const refusal = attempt(store, step, () =>
        reverseStep(store, step, direction, workspace.stamp(author)),
      );
      counts[refusal ? 'left' : 'done'] += 1;
    }
    return steps.length > 0;
  };
  const label = direction === 'undo' ? 'Undoing' : 'Redoing';
  await inTransactions(store, job, reverseSome, () => ({ label, done: counts.done }));
  await recheckAll(workspace, job);
  const { done, left } = counts;
  const rest = left > 0 ? `. Left ${formatNumber(left)} that had changed since` : '';
  // Any new change clears what could be redone.
  const dropped = total - done - left;
  const ending =
    dropped > 0
      ? `. Stopped before ${formatNumber(dropped)} more, because another change was made meanwhile`
      : '';
  const summary = `${DONE[direction]}: ${store.log.read(batch)?.summary ?? 'A bulk action'}, on ${countOf(done, 'record')}${rest}${ending}`;
  return { key, revision: store.records.get(key).revision, summary, records: done };
}

/** A bulk action that is still running keeps adding steps, which must not bury what was done meanwhile. */
function stepToUndo({ store, runningBatches }: Workspace, author: string): UndoStep | undefined {
  const last = store.undoSteps.nextToUndo(author);
  if (!last?.batch || !runningBatches.has(last.batch)) return last;
  return store.undoSteps.latestDuring(author, last.batch) ?? last;
}

function undoOrRedo(
  workspace: Workspace,
  direction: Direction,
  caller: Caller,
): WriteResult | Promise<WriteResult> {
  const { store } = workspace;
  const { author } = caller;
  const step =
    direction === 'undo' ? stepToUndo(workspace, author) : store.undoSteps.nextToRedo(author);
  if (!step) throw new WinnowError('not-found', `There is nothing to ${direction}.`);
  if (store.undoSteps.passRemovedBefore(step.id))
    throw new WinnowError(
      'refused',
      `The change to ${direction} went with a source that was removed, so nothing has changed. The next ${direction} reaches "${step.summary}".`,
    );
  const { key, batch } = step;
  if (batch !== null) return reverseBatch(workspace, { ...step, batch }, direction, caller);

  const refusal = attempt(store, step, () => {
    reverseStep(store, step, direction, workspace.stamp(author));
    recheckSome(workspace);
    scanIfWaiting(store, key);
  });
  if (refusal) throw refusal;
  const summary = `${DONE[direction]}: ${step.summary}`;
  return { key, revision: store.records.get(key).revision, summary };
}

export const undoHandlers = inWorkspace({
  undo: (workspace, _request, caller) => undoOrRedo(workspace, 'undo', caller),
  redo: (workspace, _request, caller) => undoOrRedo(workspace, 'redo', caller),
});
