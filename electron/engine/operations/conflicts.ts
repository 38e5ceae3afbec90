import { WinnowError } from '#shared/errors.ts';
import { indentAt, layoutOf, relayout } from '#shared/json/layout.ts';
import { childNode, rangeOf, treeOf } from '#shared/json/tree.ts';
import type { Conflict, WriteResult } from '#shared/records.ts';
import { applyTextEdits } from '#shared/text.ts';
import { toEditorText } from '../files/editor-text.ts';
import { appendRevision, latestVerdict, moveRecord } from '../records/ledger.ts';
import { type Reading, readRecord } from '../records/reading.ts';
import { latestReading } from '../records/stored-links.ts';
import type { Rival } from '../store/conflicts.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { commit, currentRecord, type WriteTarget, writeRecord } from './write.ts';

export type Resolution = 'ours' | 'theirs' | 'merge';

/** Their text with our review fields, when both are readable records of one kind that has them. */
function withOurReview(ours: Reading, theirs: Reading): string | undefined {
  const [ourTree, theirTree] = [treeOf(ours.text), treeOf(theirs.text)];
  if (!ours.kind.review || ours.kind !== theirs.kind || !ourTree || !theirTree) return undefined;
  const edits = ours.kind.review.reviewKeys.flatMap((key) => {
    const [from, to] = [childNode(ourTree, key), childNode(theirTree, key)];
    if (!from || !to) return [];
    const value = ours.text.slice(from.offset, rangeOf(from).end);
    return [
      {
        ...rangeOf(to),
        text: relayout(value, layoutOf(theirs.text), indentAt(theirs.text, to.offset)),
      },
    ];
  });
  return applyTextEdits(theirs.text, edits);
}

const readRival = ({ text, position }: Rival): Reading => readRecord(text, position > 0);

export function listConflicts({ store }: Workspace, { key }: { key: number }): Conflict[] {
  const ours = latestReading(store, store.records.get(key));
  return store.conflicts.of(key).map((rival) => ({
    id: rival.id,
    cause: rival.cause,
    path: store.sources.file(rival.fileId).path,
    line: rival.line,
    ours: toEditorText(ours.text),
    theirs: toEditorText(rival.text),
    canMerge: withOurReview(ours, readRival(rival)) !== undefined,
  }));
}

function takeTheirs(
  workspace: Workspace,
  found: StoredRecord,
  rival: Rival,
  author: string,
): WriteResult {
  const { store } = workspace;
  const record = moveRecord(store, found, store.sources.file(rival.fileId), rival);
  const verdict = latestVerdict(store, record);
  const revision = {
    reading: readRival(rival),
    verdict,
    action: 'resolve',
    reason: "Took the file's version",
    isFromSource: true,
  };
  return commit(workspace, record, { ...workspace.stamp(author), ...revision });
}

function keepOurs(
  workspace: Workspace,
  record: StoredRecord,
  rival: Rival,
  author: string,
): WriteResult {
  const { store } = workspace;
  const stamp = workspace.stamp(author);
  const summary = "Kept Winnow's version";
  if (rival.cause === 'same-id') {
    store.conflicts.decline(record.key, rival.hash);
    store.log.append(record.key, {
      ...stamp,
      action: 'resolve',
      reason: summary,
      declined: rival.hash,
    });
    return { key: record.key, revision: record.revision, summary };
  }
  // The file's text enters the history first, so that writing over it later loses nothing.
  const [ours, verdict] = [latestReading(store, record), latestVerdict(store, record)];
  const reason = 'Changed in its source file';
  const theirs = appendRevision(store, record, {
    ...stamp,
    reading: readRival(rival),
    verdict,
    action: 'import',
    reason,
    isFromSource: true,
  });
  return commit(workspace, theirs, {
    ...stamp,
    reading: ours,
    verdict,
    action: 'resolve',
    reason: summary,
  });
}

function merge(
  workspace: Workspace,
  record: StoredRecord,
  rival: Rival,
  author: string,
): WriteResult {
  const text = withOurReview(latestReading(workspace.store, record), readRival(rival));
  if (text === undefined)
    throw new WinnowError('refused', 'These two versions cannot be merged. Keep one of them.');
  const verdict = latestVerdict(workspace.store, record);
  return writeRecord(workspace, takeTheirs(workspace, record, rival, author), author, () => ({
    text,
    verdict,
    action: 'resolve',
    summary: "Kept Winnow's review on the file's version",
  }));
}

const RESOLVERS = { ours: keepOurs, theirs: takeTheirs, merge };

export function resolveConflict(
  workspace: Workspace,
  request: WriteTarget & { conflict: number; keep: Resolution },
  { author }: Pick<Caller, 'author'>,
): WriteResult {
  const { store } = workspace;
  return store.transaction(() => {
    const record = currentRecord(store, request);
    const rival = store.conflicts.of(record.key).find(({ id }) => id === request.conflict);
    if (!rival)
      throw new WinnowError(
        'stale',
        'This conflict has changed in the meantime. Look at it again first.',
      );
    store.conflicts.close(record.key, rival.id);
    return RESOLVERS[request.keep](workspace, record, rival, author);
  });
}
