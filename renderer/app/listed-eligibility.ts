// Asks what an export would do with the accepted rows on screen. A page of a list does not wait
// for this, since it means reading each record whole.
import { useQuery } from '@tanstack/react-query';
import type { ResponseOf } from '#shared/contract.ts';
import type { RecordRow } from '#shared/records.ts';
import type { Eligibility } from '#shared/training.ts';
import { call } from './engine.ts';

interface Batch {
  keys: number[];
  answers: Promise<ResponseOf<'listEligibility'>>;
}

let gathering: Batch | undefined;

/** Rows that are drawn together share one request. */
function newBatch(): Batch {
  const keys: number[] = [];
  const answers = new Promise((resolve) => setTimeout(resolve)).then(() => {
    gathering = undefined;
    return call('listEligibility', { keys });
  });
  return { keys, answers };
}

async function fetchEligibility(key: number): Promise<Eligibility | null> {
  gathering ??= newBatch();
  gathering.keys.push(key);
  return (await gathering.answers)[key] ?? null;
}

export function useListedEligibility({ key, revision }: RecordRow): Eligibility | undefined {
  const { data } = useQuery({
    queryKey: ['eligibility', key, revision],
    queryFn: () => fetchEligibility(key),
  });
  return data ?? undefined;
}
