import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { NEAREST_SHOWN, type Nearest } from '#shared/evidence.ts';
import type { RecordDetail } from '#shared/records.ts';
import { engineQuery } from '../../app/engine.ts';

/** The model answers within this where it has read the sentences before, and the list then never changes. */
const PATIENCE_MS = 50;

/** Tells whether a frame has been drawn since the record was opened. */
function useIsDrawn(key: number, isNeeded: boolean): boolean {
  const [drawn, setDrawn] = useState<number>();
  useEffect(() => {
    if (!isNeeded) return;
    let timer: number | undefined;
    const frame = requestAnimationFrame(() => {
      timer = window.setTimeout(() => setDrawn(key));
    });
    return () => {
      cancelAnimationFrame(frame);
      clearTimeout(timer);
    };
  }, [key, isNeeded]);
  return drawn === key;
}

/** While the local model is still reading, it gives the ranking by stems. */
export function useNearest(
  { key, leaks }: RecordDetail,
  selection: string | undefined,
): { data: Nearest | undefined; error: unknown } {
  const request = { key, limit: NEAREST_SHOWN, selection };
  // Ranking by meaning keeps a core busy, which would delay the record's first frame.
  const hasModel = leaks?.meaning !== undefined && leaks.meaning.state !== 'no-model';
  const isDrawn = useIsDrawn(key, hasModel);
  const enabled = isDrawn || !hasModel;
  const { data, error, isPending } = useQuery({ ...engineQuery('findNearest', request), enabled });
  const asked = JSON.stringify(request);
  const [overdue, setOverdue] = useState<string>();
  useEffect(() => {
    if (!enabled || !isPending) return;
    const timer = setTimeout(() => setOverdue(asked), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [asked, enabled, isPending]);
  const byStems = useQuery({
    ...engineQuery('findNearest', { ...request, byStems: true }),
    enabled: isPending && (overdue === asked || leaks?.meaning?.state === 'waiting'),
  });
  return { data: data ?? byStems.data, error };
}
