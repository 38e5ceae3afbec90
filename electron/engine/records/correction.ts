// A record's correction, for the passes over many records that do not load their reviews.
import { parseStoredReview } from '../review/stored-review.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { storedReviewOf } from './stored-links.ts';

export function correctionOf(store: Store, record: StoredRecord): string | undefined {
  // A record's first revision is its import, which brings no review.
  if (record.revision === 1) return undefined;
  return parseStoredReview(storedReviewOf(store, record)).correction?.text;
}
