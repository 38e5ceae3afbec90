// Finds the record that a row without an id was, before its file was renamed, laid out anew or
// given other keys. Such a row is known by its prompt and answer.
import { memoised } from '#shared/memoised.ts';
import type { LoadedRecord } from '../../records/load.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Root } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';

/** More would only be the same row many times over, for which the first vacant one serves. */
const COMPARED = 20;

/** The earlier records that have, or once had, one subject. */
export interface Candidates {
  /** The last comes first. */
  all: StoredRecord[];
  /** Those with an edit that their file lacked, by the hash of the edited text. */
  byEditedHash: Map<string, StoredRecord[]>;
}

export class RewrittenRows {
  readonly #store: Store;
  /** Records with a higher key are of this import, and so were nothing else before. */
  readonly #lastEarlierKey: number;
  readonly #candidates = new Map<string, Candidates>();

  constructor(store: Store, lastEarlierKey: number) {
    this.#store = store;
    this.#lastEarlierKey = lastEarlierKey;
  }

  mayBeOne({ kind, matchKey }: LoadedRecord): boolean {
    return this.#lastEarlierKey > 0 && matchKey === null && kind.review !== undefined;
  }

  candidatesFor(root: Root, subject: string): Candidates {
    const name = `${root.id} ${subject}`;
    const known = this.#candidates.get(name);
    if (known) return known;
    const all = this.#store.records.anonymousWithSubject(root.id, subject, this.#lastEarlierKey);
    const edited = all.filter(({ hash, sourceHash }) => hash !== sourceHash);
    const found = { all, byEditedHash: Map.groupBy(edited, ({ hash }) => hash) };
    return all.length > 1 ? memoised(this.#candidates, name, () => found) : found;
  }

  /** Ask once every row that is unchanged has been seen. A row that is a record's edited text need not wait. */
  formerOf(
    root: Root,
    { subject, hash, ownId }: { subject: string; hash: string; ownId: string | null },
    isVacant: (record: StoredRecord) => boolean,
  ): StoredRecord | undefined {
    const { all: candidates, byEditedHash } = this.candidatesFor(root, subject);
    const edited = byEditedHash.get(hash)?.find(isVacant);
    if (edited) return this.#store.records.get(edited.key);
    for (let last = candidates.at(-1); last && !isVacant(last); last = candidates.at(-1))
      candidates.pop();
    const vacant = candidates.slice(-COMPARED).filter(isVacant);
    const former = vacant.findLast(({ id }) => id === ownId) ?? vacant.at(-1);
    return former && this.#store.records.get(former.key);
  }
}
