// The records' top-level keys, as a query can name them without `$.` in front.
import { LRUCache } from 'lru-cache';
import { isFieldName } from '#shared/query/parse.ts';
import { foldedKey, ownValuesIn } from '../records/values.ts';
import type { RecordKey } from '../store/conditions.ts';
import type { Store } from '../store/store.ts';

const keysOfKind = (kind: string, names: string[]): RecordKey[] =>
  names
    .map(foldedKey)
    .filter(isFieldName)
    .map((name) => ({ name, kind }));

function ownKeys({ readings, lists }: Store): RecordKey[] {
  const keys = new Map<string, RecordKey>();
  for (const { kind, text } of readings.latest(lists.variedKeys()))
    for (const key of keysOfKind(kind, Object.keys(ownValuesIn(text))))
      keys.set(`${kind} ${key.name}`, key);
  return [...keys.values()];
}

function attachedKeys({ attachments }: Store): RecordKey[] {
  return attachments.all().flatMap(({ kinds, columns }) => {
    const names = columns.map(({ name }) => name);
    return kinds.flatMap((kind) => keysOfKind(kind, names));
  });
}

/** Makes the function that gives those keys. It reads records again only after more have come. */
export function keyNamesFinder(store: Store): () => RecordKey[] {
  const ownByLastKey = new LRUCache<number, RecordKey[]>({
    max: 1,
    memoMethod: () => ownKeys(store),
  });
  return () => [...ownByLastKey.memo(store.records.lastKey()), ...attachedKeys(store)];
}
