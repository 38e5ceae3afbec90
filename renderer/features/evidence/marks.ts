// Where hits are marked in the texts on screen.
import { type RefObject, useEffect, useMemo } from 'react';
import type { Hit } from '#shared/evidence.ts';
import { isWithin } from '#shared/json/pointer.ts';
import type { RecordDetail } from '#shared/records.ts';
import type { Mark } from '../../ui/segments.ts';
import { currentHit, usePicked } from './picked.ts';

export type MarkedHit = Pick<Hit, 'pointer' | 'range' | 'text'> & { className: string };

export function useMarkedHits(record: RecordDetail): MarkedHit[] {
  const picked = usePicked(record.key).hit;
  const { leaks, signals } = record;
  const isSignalPicked = signals.some(({ id }) => id === picked);
  const current = isSignalPicked ? undefined : currentHit(record, picked);
  return useMemo(
    () => [
      ...(leaks?.hits ?? [])
        .filter((hit) => hit.state !== 'dismissed' || hit === current)
        .map((hit) => ({ ...hit, className: hit === current ? 'hit current' : 'hit' })),
      ...signals
        .filter(({ isDismissed }) => !isDismissed)
        .map((hit) => ({
          ...hit,
          className: hit.id === picked ? 'hit signal current' : 'hit signal',
        })),
    ],
    [leaks, signals, current, picked],
  );
}

/** Places a hit at its own offsets if they fit this text, and otherwise where its words first occur. */
function markIn(text: string, hit: MarkedHit): Mark[] {
  // A signal quotes only the beginning of a long range.
  if (text.startsWith(hit.text, hit.range.start))
    return [{ ...hit.range, className: hit.className }];
  const start = text.indexOf(hit.text);
  return start === -1 ? [] : [{ start, end: start + hit.text.length, className: hit.className }];
}

/** Marks the text of one item. A hit outside `base`, as in the raw text, may belong to any item. */
export function marksInItem(
  hits: MarkedHit[],
  base: string,
  pointer: string,
  text: string,
): Mark[] {
  return hits
    .filter(
      (hit) =>
        isWithin(hit.pointer, base + pointer) || hit.pointer === '' || !isWithin(hit.pointer, base),
    )
    .flatMap((hit) => markIn(text, hit));
}

/** Keeps the current hit in view in a pane. */
export function useCurrentHitInView(area: RefObject<HTMLElement | null>, hits: MarkedHit[]): void {
  const current = hits.find(({ className }) => className.includes('current'));
  const identity = current && `${current.pointer} ${current.range.start}`;
  useEffect(() => {
    if (identity) area.current?.querySelector('.hit.current')?.scrollIntoView({ block: 'nearest' });
  }, [area, identity]);
}
