// Remembers which sources were removed, so that nothing but an import by name brings them back.
import { sha256Of } from '../files/digests.ts';
import { statIfPresent } from '../files/paths.ts';
import type { Store } from '../store/store.ts';
import { ancestorsFrom } from './find-root.ts';

const SETTING = 'removed sources';

/** Has the time of each removal under a hash, since even a file's name may have to go. */
type Removals = Record<string, number>;

const removalsIn = (store: Store): Removals => JSON.parse(store.setting(SETTING) ?? '{}');

export function noteRemoved(store: Store, path: string): void {
  const removals = { ...removalsIn(store), [sha256Of(path)]: Date.now() };
  store.saveSetting(SETTING, JSON.stringify(removals));
}

/** Makes a test for whether a file was removed after the time `since`, and has not changed on disk afterwards. */
export function removedSince(store: Store, since = 0): (path: string) => boolean {
  const removals = new Map(Object.entries(removalsIn(store)).filter(([, at]) => at >= since));
  if (removals.size === 0) return () => false;
  return (path) => {
    const changedAt = Math.floor(statIfPresent(path)?.ctimeMs ?? 0);
    return ancestorsFrom(path).some((each) => (removals.get(sha256Of(each)) ?? -1) >= changedAt);
  };
}
