// The match and the detail tab that the reviewer has picked on one record. The next record resets them.
import { create } from 'zustand';
import type { Hit } from '#shared/evidence.ts';
import type { RecordDetail } from '#shared/records.ts';
import type { FamilyDetailTabs } from '../../app/family.ts';
import type { PaneId } from '../audit/arrangement.ts';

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
  /** This pane has been asked for, so no enlarged pane may hide it. */
  pane?: PaneId;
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
  const needed = change.detail && { pane: 'details' as const };
  useStored.setState({ ...pickedOn(key), ...needed, ...change, key }, true);
}

/** Returns the hits in the record, and then those in the prompt that it answers. */
export function allHits({ leaks }: RecordDetail): Hit[] {
  return [...(leaks?.hits ?? []), ...(leaks?.inPrompt?.hits ?? [])];
}

export function openHits(record: RecordDetail): Hit[] {
  return allHits(record).filter(({ state }) => state === 'open');
}

export function isInPrompt({ leaks }: RecordDetail, hit: Hit): boolean {
  return leaks?.inPrompt?.hits.includes(hit) ?? false;
}

/** Returns the hit that keys act on: the one that was picked, or else the first that is open. */
export function currentHit(record: RecordDetail, picked: string | undefined): Hit | undefined {
  return allHits(record).find(({ id }) => id === picked) ?? openHits(record)[0];
}
