// Brings a record up to date after something that it depends on has changed.

import { hasChangedPictures } from '../records/changed-pictures.ts';
import { promptHolderOf } from '../records/evidence.ts';
import { recheckRecord } from '../records/revisions.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { applyEntries } from './apply.ts';
import { ReviewContext } from './context.ts';
import { rememberFileVerdict } from './filed.ts';
import { bindReleasedEntries, upgradeReview } from './upgrade.ts';

/** Works a record's review out again. A record without entries has nothing to work out. */
export function refreshReview(store: Store, key: number, at: string): void {
  const context = new ReviewContext(store, store.records.get(key));
  if (context.reviewState) applyEntries(context, { at });
}

/** One import may store an answer before its changed prompt, and the two still belong together. */
function cameWithItsPrompt(store: Store, record: StoredRecord): boolean {
  const holder = promptHolderOf(store, record);
  if (!holder) return false;
  const sourceHeaderOf = ({ key, sourceHash }: StoredRecord) =>
    store.revisions.header(key, store.revisions.numberWithHash(key, sourceHash) ?? 1);
  const own = sourceHeaderOf(record);
  const prompt = sourceHeaderOf(holder);
  const hasChanged = holder.revision > 1 && prompt.number === holder.revision;
  return (
    hasChanged && prompt.action === 'import' && own.action === 'import' && own.at === prompt.at
  );
}

/** Checks a record again, and then works out its review. */
export function refreshRecord(store: Store, key: number, at: string): void {
  const before = store.records.get(key);
  const { judged } = recheckRecord(store, before);
  bindReleasedEntries(store, key);
  if (before.subject === '') upgradeReview(store, before);
  else if (judged !== before.judged && !cameWithItsPrompt(store, before))
    rememberFileVerdict(new ReviewContext(store, before));
  refreshReview(store, key, at);
}

/** Tells whether a prompt, a kind file or a picture has changed since the record was last checked. */
export function isOutdated(store: Store, record: StoredRecord): boolean {
  return store.dependents.isQueued(record.key) || hasChangedPictures(store, record);
}

/** Gives a record with its entries, for a write, which must not start from an outdated prompt. */
export function currentContext(store: Store, record: StoredRecord, at: string): ReviewContext {
  if (!isOutdated(store, record)) return new ReviewContext(store, record);
  refreshRecord(store, record.key, at);
  return new ReviewContext(store, store.records.get(record.key));
}
