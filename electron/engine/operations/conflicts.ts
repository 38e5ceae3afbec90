import { WinnowError } from '#shared/errors.ts';
import type { WriteResult } from '#shared/records.ts';
import { toEditorText } from '../files/editor-text.ts';
import type { LoadedRecord } from '../records/load.ts';
import { moveRecord, type Stamp } from '../records/revisions.ts';
import { loadInPlaceOf } from '../records/stored-links.ts';
import { canMerge, enterMerge, enterOurs, enterTheirs } from '../review/conflict-choices.ts';
import { ReviewContext } from '../review/context.ts';
import { isObjection } from '../review/entry.ts';
import { rememberFileVerdict } from '../review/filed.ts';
import {
  appendSourceRevision,
  CHANGED_IN_SOURCE,
  keepFileVerdictAndFindConflict,
  takeSourceText,
  withSourceText,
} from '../review/source-change.ts';
import type { ConflictingText } from '../store/conflicts.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { inWorkspace } from './handler.ts';
import { commitStep, openRecord } from './write.ts';

const loadIncoming = (store: Store, incoming: ConflictingText): LoadedRecord =>
  loadInPlaceOf(store, incoming, incoming.text);

const isMergeable = (context: ReviewContext, incoming: ConflictingText): boolean =>
  canMerge(context, withSourceText(context, loadIncoming(context.store, incoming)));

/** The file's text enters the history first, so that whatever is written over it later loses nothing. */
function withIncomingAsSource(
  before: ReviewContext,
  incoming: ConflictingText,
  stamp: Stamp,
): ReviewContext {
  const { store } = before;
  rememberFileVerdict(before);
  const record = moveRecord(store, before.record, store.sources.file(incoming.fileId), incoming);
  const cause = { ...stamp, ...CHANGED_IN_SOURCE };
  const appended = appendSourceRevision(store, record, loadIncoming(store, incoming), cause);
  store.reviewStates.forgetRepair(record.key);
  return new ReviewContext(store, appended);
}

/** Says which objection stands after all, since the user may have expected it to go. */
function withObjection(summary: string, { resolution, flagsAreFacts }: ReviewContext): string {
  const objection = resolution.judgments.findLast((each) => isObjection(each, flagsAreFacts));
  if (!objection) return summary;
  return `${summary} · The objection by ${objection.reviewer || 'its file'} stands until somebody reads the record and says otherwise`;
}

/** A conflict that somebody is settling. `before` is the record as it was in Winnow. */
interface OpenConflict {
  before: ReviewContext;
  incoming: ConflictingText;
  stamp: Stamp;
}

function takeTheirs(workspace: Workspace, { before, incoming, stamp }: OpenConflict): WriteResult {
  const context = withIncomingAsSource(before, incoming, stamp);
  const entries = enterTheirs(context, stamp);
  const reason = withObjection("Took the file's version", context);
  const cause = { ...stamp, action: 'resolve', reason };
  return commitStep(workspace, context, { cause, entries, since: before.record.revision });
}

function keepOurs(workspace: Workspace, { before, incoming, stamp }: OpenConflict): WriteResult {
  const summary = "Kept Winnow's version";
  if (incoming.cause === 'same-id') {
    const { key, revision } = before.record;
    const declined = incoming.hash;
    workspace.store.conflicts.decline(key, declined);
    workspace.store.log.append(key, { ...stamp, action: 'resolve', reason: summary, declined });
    return { key, revision, summary };
  }
  const theirs = withIncomingAsSource(before, incoming, stamp);
  const { context, ids: entries } = enterOurs(theirs, before, stamp);
  const cause = { ...stamp, action: 'resolve', reason: withObjection(summary, context) };
  return commitStep(workspace, context, { cause, entries });
}

function merge(workspace: Workspace, { before, incoming, stamp }: OpenConflict): WriteResult {
  if (!isMergeable(before, incoming))
    throw new WinnowError(
      'refused',
      'These versions have different verdicts, or no review to merge. Keep one of them.',
    );
  const context = withIncomingAsSource(before, incoming, stamp);
  const entries = enterMerge(context, before, stamp);
  const reason = "Added Winnow's review to the file's version";
  const cause = { ...stamp, action: 'resolve', reason };
  return commitStep(workspace, context, { cause, entries, since: before.record.revision });
}

const RESOLVERS = { ours: keepOurs, theirs: takeTheirs, merge };

/** A file may only have been ahead of a sync. Its conflict ends once the entries say the same. */
export function closeIfAgreed(store: Store, key: number, stamp: Stamp): void {
  const incoming = store.conflicts.firstOf(key);
  if (!incoming || store.conflicts.countOf(key) > 1 || incoming.cause === 'same-id') return;
  const record = store.records.get(key);
  const loaded = loadIncoming(store, incoming);
  if (keepFileVerdictAndFindConflict(store, record, loaded, incoming.hash)) return;
  store.conflicts.close(key, incoming.id);
  takeSourceText(store, record, loaded, { ...stamp, ...CHANGED_IN_SOURCE });
}

export const conflictHandlers = inWorkspace({
  readConflict({ store }, { key }) {
    const context = new ReviewContext(store, store.records.get(key));
    const incoming = store.conflicts.firstOf(key);
    if (!incoming) return null;
    return {
      id: incoming.id,
      cause: incoming.cause,
      path: store.sources.file(incoming.fileId).path,
      line: incoming.line,
      ours: toEditorText(context.loaded.text),
      theirs: toEditorText(incoming.text),
      canMerge: isMergeable(context, incoming),
      total: store.conflicts.countOf(key),
    };
  },

  resolveConflict(workspace, request, { author }) {
    const { store } = workspace;
    return store.transaction(() => {
      const before = openRecord(workspace, request);
      const incoming = store.conflicts.firstOf(request.key);
      if (incoming?.id !== request.conflict)
        throw new WinnowError(
          'stale',
          'This conflict has changed in the meantime. Look at it again first.',
        );
      store.conflicts.close(request.key, incoming.id);
      return RESOLVERS[request.keep](workspace, {
        before,
        incoming,
        stamp: workspace.stamp(author),
      });
    });
  },
});
