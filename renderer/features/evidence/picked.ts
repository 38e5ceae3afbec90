// The match and the detail tab that the reviewer has picked on one record. The next record resets them.
import { create } from 'zustand';
import type { Hit } from '#shared/evidence.ts';
import type { RecordDetail } from '#shared/records.ts';
import type { FamilyDetailTabs } from '../../app/family.ts';

export type DetailTab =
  | 'verdicts'
  | 'prompt'
  | 'evidence'
  | 'similar'
  | 'attached'
  | 'context'
  | 'findings'
  | FamilyDetailTabs[keyof FamilyDetailTabs];

interface PickedOnRecord {
  key?: number;
  hit?: string;
  detail?: DetailTab;
  /** The check to bring into view among the details. */
  flag?: string;
}

const useStored = create<PickedOnRecord>(() => ({}));
const NOTHING: PickedOnRecord = {};

export function usePicked(key: number): PickedOnRecord {
  return useStored((stored) => (stored.key === key ? stored : NOTHING));
}

export function pickedOn(key: number): PickedOnRecord {
  const stored = useStored.getState();
  return stored.key === key ? stored : NOTHING;
}

export function setPicked(key: number, change: Omit<PickedOnRecord, 'key'>): void {
  useStored.setState({ ...pickedOn(key), ...change, key }, true);
}

/** Returns the hit that keys act on: the one that was picked, or else the first that is open. */
export function currentHit({ leaks }: RecordDetail, picked: string | undefined): Hit | undefined {
  return (
    leaks?.hits.find(({ id }) => id === picked) ?? leaks?.hits.find(({ state }) => state === 'open')
  );
}

/** Returns the open hits in the record, and in the prompt that it answers. */
export function openHits({ leaks }: RecordDetail): Hit[] {
  return [...(leaks?.hits ?? []), ...(leaks?.inPrompt?.hits ?? [])].filter(
    ({ state }) => state === 'open',
  );
}
