// Looks for secrets in records. Many are read on the second thread, so that a scan for leaks can run meanwhile.
import type { RecordHits } from '#shared/evidence.ts';
import type { Job } from '../job.ts';
import { secretsOf } from '../records/secrets.ts';
import { connectToRead } from '../store/connection.ts';
import { createStore, type Store } from '../store/store.ts';
import { SecondThread, type Task } from '../threads/share-work.ts';
import type { Workspace } from '../workspace.ts';

/** Fewer records are read before a thread has started. */
const BATCH = 1000;

function secretsAmong(store: Store, keys: number[]): RecordHits[] {
  return keys.flatMap((key) => {
    const record = store.records.get(key);
    const hits = secretsOf(store, record);
    return hits.length > 0 ? [{ id: record.id, kind: record.kind, checks: [], hits }] : [];
  });
}

export const findingSecrets: Task<string, number[], RecordHits[]> = {
  name: 'find secrets',
  start(path) {
    const store = createStore(connectToRead(path));
    return (keys) => store.reading(() => secretsAmong(store, keys));
  },
};

export async function findSecrets(
  { store, path }: Workspace,
  keys: number[],
  job: Job,
): Promise<RecordHits[]> {
  if (keys.length <= BATCH) return secretsAmong(store, keys);
  await using second = new SecondThread<number[], RecordHits[]>(findingSecrets.name, path);
  const found: RecordHits[] = [];
  for (let done = 0; done < keys.length; done += BATCH) {
    found.push(...(await second.send(keys.slice(done, done + BATCH))));
    job.report();
  }
  return found;
}
