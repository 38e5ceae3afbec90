// One action on many records. Each passes the gate by itself, and all are undone in one step.

import { toFailure, WinnowError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import type { BulkChange, BulkReport, BulkTarget } from '#shared/queues.ts';
import { isAccepted } from '#shared/review.ts';
import { RecordGroups } from '../export/record-groups.ts';
import type { Job } from '../job.ts';
import { inTransactions } from '../pace.ts';
import type { ReviewContext } from '../review/context.ts';
import type { NewEntry, StoredEntry } from '../review/entry.ts';
import { flagsAfter, remarkEntries, verdictEntries } from '../review/intentions.ts';
import { Objections } from '../review/objections.ts';
import { currentContext } from '../review/refresh.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { checkBulkVerdict } from './bulk-guards.ts';
import { eligibilityOfAll } from './eligibility.ts';
import { inWorkspace } from './handler.ts';
import { recheckAll } from './recheck.ts';
import { checkAccepted, describeChange, reviewFormatOf, withdrawingAcceptance } from './review.ts';
import { scanForAcceptance, scanIfAskedFor } from './scan.ts';
import { countSignals, signalsByRecord } from './signals.ts';
import { commitStep } from './write.ts';

export async function keysOf(
  workspace: Workspace,
  { selection, only, except }: BulkTarget,
  job: Job,
): Promise<number[]> {
  const where = selectionCondition(selection, workspace.fields);
  await recheckAll(workspace, job);
  if (only) return [...new Set(only)];
  await scanIfAskedFor(workspace, selection.query, job, selection.view);
  const leftOut = new Set(except);
  return workspace.store.lists.keys(where).filter((key) => !leftOut.has(key));
}

export interface BulkAction {
  summary: string;
  /** What the log says of it, besides its author and its size. */
  details: JsonObject;
  keys: number[];
  /** Tells whether it changed anything, or throws a refusal and leaves nothing changed. */
  apply(record: StoredRecord, batch: number): boolean;
}

export async function runBulk(
  workspace: Workspace,
  { summary, details, keys, apply }: BulkAction,
  { author, job }: Caller,
): Promise<BulkReport> {
  const { store } = workspace;
  const entry = { ...workspace.stamp(author), action: 'bulk', summary, records: keys.length };
  const batch = store.transaction(() => store.log.append(null, { ...entry, ...details }));
  const counts = { changed: 0, unchanged: 0 };
  const refused = new RecordGroups();
  const reasons = new Map<string, string>();

  const tryOn = (record: StoredRecord): void => {
    try {
      counts[apply(record, batch) ? 'changed' : 'unchanged'] += 1;
    } catch (error) {
      const { code, message, details: causes } = toFailure(error);
      if (code !== 'refused') throw error;
      const listName = memoised(reasons, message, () => `refused-${reasons.size + 1}`);
      refused.add({ code: listName, text: message }, record, causes[0]);
    }
  };
  let done = 0;
  const step = (): boolean => {
    const key = keys[done];
    if (key === undefined) return false;
    if (store.undoSteps.inBatch(batch, true, 1).length > 0)
      throw new WinnowError('refused', `"${summary}" was undone while it ran, so it has stopped.`);
    tryOn(store.records.get(key));
    done += 1;
    return true;
  };
  workspace.runningBatches.add(batch);
  try {
    await inTransactions(store, job, step, () => ({ label: summary, done, total: keys.length }));
  } finally {
    workspace.runningBatches.delete(batch);
  }
  await recheckAll(workspace, job);
  const groups = refused.publish(workspace.namedLists);
  return {
    summary,
    ...counts,
    refused: groups.map(({ text, code: _, ...rest }) => ({ reason: text, ...rest })),
  };
}

/** A flag is no verdict, so it is the same entry as on the record's screen, and makes nothing count as read. */
function flagEntries(context: ReviewContext, change: BulkChange, author: string): NewEntry[] {
  const { checklist } = reviewFormatOf(context.kind).vocabulary;
  const seen = change.flag ? flagsAfter(context, { author }) : [];
  const flag = change.flag?.filter((id) => !seen.includes(id)) ?? [];
  if (flag.length === 0) return [];
  if (!flag.every((id) => checklist.some((each) => each.id === id)))
    throw new WinnowError('refused', 'This kind of record has no such flag.');
  const { status } = withdrawingAcceptance(context, { flag });
  return verdictEntries(context, { author, flag, status });
}

/** Words the change, and refuses one that is empty or at odds with itself. */
function summaryOf({ catalogue }: Workspace, change: BulkChange, kind?: string): string {
  const checklist = catalogue.kinds
    .filter(({ name }) => kind === undefined || name === kind)
    .flatMap(({ vocabulary }) => vocabulary?.checklist ?? []);
  const summary = describeChange(change, { checklist, interventions: [] }).join(' · ');
  if (summary === '') throw new WinnowError('usage', 'Give a status, a label or a note.');
  if (change.flag?.length && isAccepted(change.status))
    throw new WinnowError('usage', 'A record cannot be flagged and accepted at once.');
  return summary;
}

/** Makes the function that gives each record of a bulk action its verdict, flag, label or note. */
function bulkReview(
  workspace: Workspace,
  change: BulkChange,
  author: string,
  summary: string,
  signals: Map<number, string[]>,
): BulkAction['apply'] {
  const { store } = workspace;
  const objections = new Objections(store);
  // The same reviewer may have another action running. No two entries that are made here have one clock.
  const ownClocks = new Set<number>();
  const isFromThisAction = (entry: StoredEntry): boolean =>
    'clock' in entry && entry.isOurs && ownClocks.has(entry.clock);
  const noteOwn = ({ entries }: ReviewContext, ids: string[]): void => {
    for (const entry of entries)
      if ('clock' in entry && ids.includes(entry.id)) ownClocks.add(entry.clock);
  };

  // A row that stands twice is judged with its first copy.
  const isDone = ({ entries, binding }: ReviewContext): boolean =>
    entries
      .filter(isFromThisAction)
      .some((each) =>
        each.type === 'verdict'
          ? each.judged === binding.judged
          : each.type === 'remark' && !change.status,
      );

  const give = (context: ReviewContext, batch: number): boolean => {
    if (isDone(context)) return true;
    const { resolution } = context;
    // A verdict that was given on reading stays that.
    const isRead = resolution.audit === 'here' && !resolution.isBulk;
    const status = isRead && resolution.status === change.status ? undefined : change.status;
    if (status) checkBulkVerdict(context, status, objections, signals);
    const flags = flagEntries(context, change, author);

    const stamp = workspace.stamp(author);
    const entries = context.enter([...remarkEntries(context, change), ...flags], stamp);
    if (status)
      entries.push(
        ...context.enter(verdictEntries(context, { author, status, isBulk: true }), stamp),
      );
    if (entries.length === 0) return false;
    const cause = {
      ...stamp,
      action: status ? 'verdict' : 'review',
      reason: `${summary} · In bulk`,
    };
    commitStep(workspace, context, { cause, entries, batch }, (applied) => {
      if (isAccepted(status)) checkAccepted(context, applied);
    });
    noteOwn(context, entries);
    return true;
  };

  return (record, batch) => {
    const context = currentContext(store, record, workspace.stamp('').at);
    reviewFormatOf(context.kind);
    // Only a text that is rewritten can meet the gate after its entries are stored.
    return context.hasReviewFields
      ? store.transaction(() => give(context, batch))
      : give(context, batch);
  };
}

export const bulkHandlers = inWorkspace({
  async reviewInBulk(workspace, { change, includesSignals, ...target }, caller) {
    const summary = summaryOf(workspace, change, target.selection.kind);
    const keys = await keysOf(workspace, target, caller.job);
    const accepts = isAccepted(change.status);
    if (accepts) await scanForAcceptance(workspace, keys, caller.job);
    const signals = accepts ? await signalsByRecord(workspace, keys, caller.job) : new Map();
    const heeded = includesSignals ? new Map() : signals;
    const give = bulkReview(workspace, change, caller.author, summary, heeded);
    const notRefused: number[] = [];
    const apply: BulkAction['apply'] = (record, batch) => {
      const isChanged = give(record, batch);
      notRefused.push(record.key);
      return isChanged;
    };
    const details = { query: target.selection.query, ...(includesSignals && { includesSignals }) };
    const report = await runBulk(workspace, { summary, details, keys, apply }, caller);
    if (!accepts) return report;
    const eligibility = await eligibilityOfAll(workspace, notRefused, caller.job);
    return { ...report, signals: countSignals(signals), eligibility };
  },

  async countSignals(workspace, target, { job }) {
    const keys = await keysOf(workspace, target, job);
    return countSignals(await signalsByRecord(workspace, keys, job));
  },
});
