// Marks the records that an import no longer found in their files.
import type { ImportReport } from '#shared/reports.ts';
import { BUILT_IN } from '../../families/index.ts';
import type { Job } from '../../job.ts';
import { eachInTransactions } from '../../pace.ts';
import type { Stamp } from '../../records/revisions.ts';
import { markSubjectDue } from '../../review/entries.ts';
import { rememberObjectionOfGone } from '../../review/filed.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';
import type { Matcher } from './matcher.ts';

const MARKED_AT_ONCE = 100;

/** These are some of the records that one file has lost. They are marked and logged together. */
interface MissingGroup {
  fileId: number;
  keys: number[];
}

function missingFrom(store: Store, matcher: Matcher, fileId: number): MissingGroup[] {
  const keys = store.records.presentKeys(fileId).filter((key) => !matcher.hasSeen(key));
  const groups: MissingGroup[] = [];
  for (let from = 0; from < keys.length; from += MARKED_AT_ONCE)
    groups.push({ fileId, keys: keys.slice(from, from + MARKED_AT_ONCE) });
  return groups;
}

/** Call this once the record is marked as missing. */
function followUp(store: Store, matcher: Matcher, record: StoredRecord): void {
  const { key, kind, sourceId, subject } = record;
  rememberObjectionOfGone(store, record);
  // Its review passes to a namesake in another root. Copies without an id share it already.
  if (sourceId !== null && store.reviewStates.get(key)) markSubjectDue(store, subject, key);
  store.dependents.queueSeekers(key);
  store.likeness.queueIfSketched(key);
  if (!BUILT_IN.named(kind).checks.history) return;
  store.dependents.queue(key);
  matcher.withHistory.add(key);
}

/** Counts the records that it has marked. */
export async function markMissing(
  store: Store,
  matcher: Matcher,
  stamp: Stamp,
  job: Job,
): Promise<Pick<ImportReport, 'missing' | 'missingWithChanges'>> {
  const groups: MissingGroup[] = [];
  await job.each(matcher.fullyReadFiles, (fileId) => {
    for (const group of missingFrom(store, matcher, fileId)) groups.push(group);
  });
  const counts = { missing: 0, missingWithChanges: 0 };
  await eachInTransactions(store, job, groups, ({ fileId, keys }) => {
    // A file that is empty or gone has brought no row, so nothing else has noted it.
    store.imports.noteBegun(stamp.at, fileId);
    store.batchRows.markJoinDue();
    for (const key of keys) {
      store.records.markMissing(key);
      const record = store.records.get(key);
      followUp(store, matcher, record);
      counts.missing += 1;
      if (record.hash !== record.sourceHash) counts.missingWithChanges += 1;
    }
    const { root, path } = store.sources.file(fileId);
    store.dependents.queueReferrers(root.id, path);
    store.log.append(null, { ...stamp, action: 'missing', keys });
  });
  return counts;
}
