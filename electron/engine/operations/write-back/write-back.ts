// Writes changed records into their source files.

import { WinnowError } from '#shared/errors.ts';
import type { WriteBackReport } from '#shared/write-back.ts';
import { kindOf } from '../../records/kinds.ts';
import { conflictFinding } from '../../sources/reporting.ts';
import type { ListedVersion } from '../../store/lists.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { recheckAll } from '../recheck.ts';
import { lockSources } from '../source-lock.ts';
import { findWaiting } from './waiting.ts';
import { writeIntoFile } from './write-file.ts';

const NOT_AS_SHOWN = 'The changes are no longer those that were shown, so nothing was written.';

/** Prompts go first, since an acceptance is written only beside the prompt that it was given on. */
function byFile(store: Store, records: ListedVersion[]): Map<number, ListedVersion[]> {
  const { prompts = [], others = [] } = Object.groupBy(records, (record) =>
    kindOf(store, record).links?.holdsPrompt ? 'prompts' : 'others',
  );
  return Map.groupBy([...prompts, ...others], ({ fileId }) => fileId);
}

export async function writeBack(
  workspace: Workspace,
  { query, token }: { query: string; token?: string },
  caller: Caller,
): Promise<WriteBackReport> {
  const { store } = workspace;
  const { job, author } = caller;
  using _lock = await lockSources(workspace, job);
  const waiting = await findWaiting(workspace, query, caller);
  if (token !== undefined && token !== waiting.token) throw new WinnowError('stale', NOT_AS_SHOWN);
  const { missing } = waiting;
  const report: WriteBackReport = { written: 0, conflicts: 0, files: 0, missing, findings: [] };
  const run = { run: store.writtenFiles.nextRun(), at: workspace.stamp(author).at };

  for (const [fileId, versions] of byFile(store, waiting.records)) {
    const done = report.written + report.conflicts;
    await job.yieldAndReport({ label: 'Writing files', done, total: waiting.records.length });
    const records: StoredRecord[] = [];
    await job.each(versions, ({ key, revision }) => {
      const record = store.records.get(key);
      // What has changed since it was shown waits for the next write-back.
      const isAsShown = token === undefined || record.revision === revision;
      if (record.missing) report.missing += 1;
      else if (isAsShown) records.push(record);
    });
    if (records.length === 0) continue;

    const file = store.sources.file(fileId);
    const refused = await writeIntoFile(workspace, file, records, { ...caller, run });
    for (const [record, reason] of refused) {
      const message = `"${record.id}" was not written, because ${reason}.`;
      report.findings.push(conflictFinding(file.path, record, message));
    }
    report.conflicts += refused.size;
    report.written += records.length - refused.size;
    if (refused.size < records.length) report.files += 1;
  }
  await recheckAll(workspace, job);
  return report;
}
