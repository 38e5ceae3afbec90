import { bindingOf } from '../review/binding.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { kindOf } from './kinds.ts';
import { loadLatest, surroundingsOf } from './stored-links.ts';

/**
 * Tells whether a picture on disk is no longer the one that the record was last checked with.
 * Nothing watches such files, since there may be millions, so whoever uses the record asks.
 */
export function hasChangedPictures(store: Store, record: StoredRecord): boolean {
  // Only a conversation has pictures, so other records are spared the lookup.
  if (!kindOf(store, record).conversation || !store.dependents.hasPictureFiles(record.key))
    return false;
  const { judged } = bindingOf(loadLatest(store, record), surroundingsOf(store, record));
  return judged !== record.judged;
}
