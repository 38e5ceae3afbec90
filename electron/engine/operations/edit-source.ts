// Editing a record as text.

import { applyPatch, structuredPatch } from 'diff';
import { WinnowError } from '#shared/errors.ts';
import type { Finding } from '#shared/findings.ts';
import type { EditorSource } from '#shared/records.ts';
import { applyTextEdits } from '#shared/text.ts';
import { MARKDOWN_RECORDS } from '../families/index.ts';
import { learnDigests } from '../files/digests.ts';
import { fromEditorText, isShownExpanded, toEditorText } from '../files/editor-text.ts';
import { RootFiles } from '../files/root-files.ts';
import type { Job } from '../job.ts';
import { refsOf } from '../kind.ts';
import { refreshKinds } from '../records/kinds.ts';
import { type LoadedRecord, problemsOf } from '../records/load.ts';
import { checkContextOf, linksOf, loadInPlaceOf, loadLatest } from '../records/stored-links.ts';
import { DiskLinks } from '../sources/disk-links.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { locateProblems } from '../validation/problem.ts';
import type { FollowRef } from '../validation/rule.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { inWorkspace } from './handler.ts';
import { ImportRun } from './import/import-run.ts';
import { readForRubrics } from './rubrics.ts';
import { type WriteTarget, writeRecord } from './write.ts';

type EditedText = WriteTarget & { text: string };

export function findingsOf(store: Store, record: StoredRecord): Finding[] {
  const loaded = loadLatest(store, record);
  return locateProblems(loaded.text, problemsOf(loaded, checkContextOf(store, record)));
}

function readSource({ store }: Workspace, { key }: { key: number }): EditorSource {
  const record = store.records.get(key);
  const { text, intendedKind } = loadLatest(store, record);
  return {
    revision: record.revision,
    text: toEditorText(text),
    kind: intendedKind.name,
    isExpanded: isShownExpanded(text),
    draft: store.drafts.get(key, 'source'),
  };
}

/** An edit can point a ref at a file that has not been imported. */
function refersOutsideStore(
  store: Store,
  record: StoredRecord,
  { kind, value }: LoadedRecord,
): boolean {
  const links = linksOf(store, record);
  const { path } = store.sources.file(record.fileId);
  return (
    kind.checks.rules.length > 0 &&
    refsOf(kind, value, path).some((ref) => links.resolveEither(ref).link.state === 'file')
  );
}

export async function hashVouchedFiles(
  store: Store,
  record: StoredRecord,
  { kind, value }: LoadedRecord,
  job: Job,
): Promise<void> {
  const { root, path } = store.sources.file(record.fileId);
  await learnDigests(root.path, kind.links?.hashedFiles?.(value, path) ?? [], store.digests, job);
}

async function importNewLinks(
  workspace: Workspace,
  { key, text }: EditedText,
  caller: Caller,
): Promise<void> {
  const { store } = workspace;
  const record = store.records.get(key);
  const loaded = loadInPlaceOf(store, record, text);
  await hashVouchedFiles(store, record, loaded, caller.job);
  if (!refersOutsideStore(store, record, loaded)) return;
  using run = new ImportRun(workspace, caller);
  await run.reader.readLinked(store.sources.file(record.fileId), loaded);
  await run.finish();
}

export const sourceEditingHandlers = inWorkspace({
  assistSource({ store }, { key, text, offset }) {
    if (!MARKDOWN_RECORDS) throw new WinnowError('refused', 'No family reads Markdown.');
    const { root, path } = store.sources.file(store.records.get(key).fileId);
    return MARKDOWN_RECORDS.assist(new RootFiles(root.path), { path, text, offset });
  },

  readSource,

  async checkSource({ store }, { key, text }, { job }) {
    const record = store.records.get(key);
    const loaded = loadInPlaceOf(store, record, text);
    await hashVouchedFiles(store, record, loaded, job);
    const links = linksOf(store, record);
    const { root, path } = store.sources.file(record.fileId);
    const onDisk = refersOutsideStore(store, record, loaded)
      ? await new DiskLinks(root.path, job).checkContextOf(loaded, path)
      : links;
    const follow: FollowRef = (ref) => {
      const target = links.resolve(ref);
      return target.link.state === 'file' && !target.record ? onDisk.follow(ref) : target.link;
    };
    return locateProblems(
      text,
      problemsOf(loaded, { ...links.checkContext(path, record), follow }),
    );
  },

  async saveSource(workspace, request, caller) {
    await importNewLinks(workspace, request, caller);
    await readForRubrics(workspace, caller.job);
    const { store } = workspace;
    const result = writeRecord(workspace, request, caller.author, (before, record) => {
      store.drafts.discard(record.key, 'source');
      const { container } = store.sources.file(record.fileId).form;
      const text = fromEditorText(request.text, before.text, container);
      return { text, action: 'edit', summary: 'Edited the source' };
    });
    refreshKinds(store);
    return result;
  },

  keepSourceDraft({ store }, { key, revision, text }) {
    store.drafts.keep(key, 'source', { revision, text });
  },

  discardSourceDraft({ store }, { key }) {
    store.drafts.discard(key, 'source');
  },

  /** Carries edits made over an older revision across to the latest, where they do not collide. */
  rebaseSource(workspace, { key, revision, text }) {
    const base = toEditorText(workspace.store.revisions.get(key, revision).text);
    const latest = readSource(workspace, { key });
    const patch = structuredPatch('', '', base, text, '', '', { context: 1 });
    const merged = applyPatch(latest.text, patch);
    if (merged === false) {
      throw new WinnowError(
        'refused',
        'Your edits touch lines that have changed since. Copy what you need, then discard them.',
      );
    }
    return { revision: latest.revision, text: merged };
  },

  applyFix(workspace, request, { author }) {
    return writeRecord(workspace, request, author, (before, record) => {
      const fix = findingsOf(workspace.store, record)[request.finding]?.fix;
      if (!fix) throw new WinnowError('stale', 'That finding has no fix any more.');
      const text = applyTextEdits(before.text, fix.edits);
      return { text, action: 'edit', summary: `Quick fix: ${fix.title}` };
    });
  },
});
