import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { NEAREST_SHOWN, type Nearest } from '#shared/evidence.ts';
import { engineQuery, useEngine } from '../../app/engine.ts';

/** The model answers within this where it has read the sentences before, and the list then never changes. */
const PATIENCE_MS = 50;

/** While the local model is still reading, it gives the ranking by stems. */
export function useNearest(
  key: number,
  selection: string | undefined,
): { data: Nearest | undefined; error: unknown } {
  const request = { key, limit: NEAREST_SHOWN, selection };
  const { data, error, isPending } = useEngine('findNearest', request);
  const asked = JSON.stringify(request);
  const [overdue, setOverdue] = useState<string>();
  useEffect(() => {
    if (!isPending) return;
    const timer = setTimeout(() => setOverdue(asked), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [asked, isPending]);
  const byStems = useQuery({
    ...engineQuery('findNearest', { ...request, byStems: true }),
    enabled: isPending && overdue === asked,
  });
  return { data: data ?? byStems.data, error };
}
