import { WinnowError } from '#shared/errors.ts';
import type { Conflict, WriteResult } from '#shared/records.ts';
import { toEditorText } from '../files/editor-text.ts';
import { moveRecord, type Stamp } from '../records/ledger.ts';
import type { Reading } from '../records/reading.ts';
import { readingFor } from '../records/stored-links.ts';
import { canMerge, enterMerge, enterOurs, enterTheirs } from '../review/conflict-choices.ts';
import { ReviewContext } from '../review/context.ts';
import { isObjection } from '../review/entry.ts';
import { rememberFileVerdict } from '../review/filed.ts';
import {
  appendSourceRevision,
  CHANGED_IN_SOURCE,
  conflictWith,
  takeSourceText,
  withSourceText,
} from '../review/source-change.ts';
import type { Rival } from '../store/conflicts.ts';
import type { Store } from '../store/store.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { commitStep, openRecord, type WriteTarget } from './write.ts';

export type Resolution = 'ours' | 'theirs' | 'merge';

const readRival = (store: Store, rival: Rival): Reading => readingFor(store, rival, rival.text);

const isMergeable = (context: ReviewContext, rival: Rival): boolean =>
  canMerge(context, withSourceText(context, readRival(context.store, rival)));

export function listConflicts({ store }: Workspace, { key }: { key: number }): Conflict[] {
  const context = new ReviewContext(store, store.records.get(key));
  return store.conflicts.of(key).map((rival) => ({
    id: rival.id,
    cause: rival.cause,
    path: store.sources.file(rival.fileId).path,
    line: rival.line,
    ours: toEditorText(context.reading.text),
    theirs: toEditorText(rival.text),
    canMerge: isMergeable(context, rival),
  }));
}

/** The file's text enters the history first, so that whatever is written over it later loses nothing. */
function withRivalAsSource(before: ReviewContext, rival: Rival, stamp: Stamp): ReviewContext {
  const { store } = before;
  rememberFileVerdict(before);
  const record = moveRecord(store, before.record, store.sources.file(rival.fileId), rival);
  const cause = { ...stamp, ...CHANGED_IN_SOURCE };
  const appended = appendSourceRevision(store, record, readRival(store, rival), cause);
  store.standings.forgetRepair(record.key);
  return new ReviewContext(store, appended);
}

/** Says which objection stands after all, since the user may have expected it to go. */
function withObjection(summary: string, { resolution, flagsAreFacts }: ReviewContext): string {
  const objection = resolution.judgments.findLast((each) => isObjection(each, flagsAreFacts));
  if (!objection) return summary;
  return `${summary} · The objection by ${objection.reviewer || 'its file'} stands until somebody reads the record and says otherwise`;
}

function takeTheirs(
  workspace: Workspace,
  before: ReviewContext,
  rival: Rival,
  stamp: Stamp,
): WriteResult {
  const context = withRivalAsSource(before, rival, stamp);
  const entries = enterTheirs(context, stamp);
  const cause = {
    ...stamp,
    action: 'resolve',
    reason: withObjection("Took the file's version", context),
  };
  return commitStep(workspace, context, { cause, entries, since: before.record.revision });
}

function decline(
  { store, record }: ReviewContext,
  rival: Rival,
  stamp: Stamp,
  summary: string,
): WriteResult {
  store.conflicts.decline(record.key, rival.hash);
  store.log.append(record.key, {
    ...stamp,
    action: 'resolve',
    reason: summary,
    declined: rival.hash,
  });
  return { key: record.key, revision: record.revision, summary };
}

function keepOurs(
  workspace: Workspace,
  before: ReviewContext,
  rival: Rival,
  stamp: Stamp,
): WriteResult {
  const summary = "Kept Winnow's version";
  if (rival.cause === 'same-id') return decline(before, rival, stamp, summary);
  const { context, ids: entries } = enterOurs(
    withRivalAsSource(before, rival, stamp),
    before,
    stamp,
  );
  const cause = { ...stamp, action: 'resolve', reason: withObjection(summary, context) };
  return commitStep(workspace, context, { cause, entries });
}

function merge(
  workspace: Workspace,
  before: ReviewContext,
  rival: Rival,
  stamp: Stamp,
): WriteResult {
  if (!isMergeable(before, rival))
    throw new WinnowError(
      'refused',
      'These versions have different verdicts, or no review to merge. Keep one of them.',
    );
  const context = withRivalAsSource(before, rival, stamp);
  const entries = enterMerge(context, before, stamp);
  const cause = {
    ...stamp,
    action: 'resolve',
    reason: "Added Winnow's review to the file's version",
  };
  return commitStep(workspace, context, { cause, entries, since: before.record.revision });
}

const RESOLVERS = { ours: keepOurs, theirs: takeTheirs, merge };

export function resolveConflict(
  workspace: Workspace,
  request: WriteTarget & { conflict: number; keep: Resolution },
  { author }: Pick<Caller, 'author'>,
): WriteResult {
  const { store } = workspace;
  return store.transaction(() => {
    const context = openRecord(workspace, request);
    const rival = store.conflicts.of(request.key).find(({ id }) => id === request.conflict);
    if (!rival)
      throw new WinnowError(
        'stale',
        'This conflict has changed in the meantime. Look at it again first.',
      );
    store.conflicts.close(request.key, rival.id);
    return RESOLVERS[request.keep](workspace, context, rival, workspace.stamp(author));
  });
}

/** A file may only have been ahead of a sync. Its conflict ends once the entries say the same. */
export function closeIfAgreed(store: Store, key: number, stamp: Stamp): void {
  const [rival, another] = store.conflicts.of(key);
  if (!rival || another || rival.cause === 'same-id') return;
  const record = store.records.get(key);
  const reading = readRival(store, rival);
  if (conflictWith(store, record, reading, rival.hash)) return;
  store.conflicts.close(key, rival.id);
  takeSourceText(store, record, reading, { ...stamp, ...CHANGED_IN_SOURCE });
}
