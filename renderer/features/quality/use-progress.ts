import { useQuery } from '@tanstack/react-query';
import type { SampleProgress } from '#shared/quality.ts';
import { engineQuery } from '../../app/engine.ts';

export function useProgress(name: string | undefined): SampleProgress | undefined {
  const query = engineQuery('readSampleProgress', { name: name ?? '' });
  return useQuery({ ...query, enabled: name !== undefined }).data;
}
