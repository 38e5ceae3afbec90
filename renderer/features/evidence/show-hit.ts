import { flushSync } from 'react-dom';
import type { Hit } from '#shared/evidence.ts';
import type { RecordDetail } from '#shared/records.ts';
import { reveal } from '../../ui/find/Revealable.tsx';
import { isInPrompt, setPicked } from './picked.ts';

/** Makes a hit the current one, and brings its marks and its card into view. Gives its best mark. */
export function showHit(record: RecordDetail, hit: Hit): Element | undefined {
  const tab = isInPrompt(record, hit) && { detail: 'prompt' as const };
  flushSync(() => setPicked(record.key, { hit: hit.id, ...tab }));
  const panes = [...document.querySelectorAll('[data-pane]')];
  const marks = panes.flatMap((pane) => pane.querySelector('.hit.current') ?? []);
  const best = marks.find((mark) => mark.closest('[data-main-text]')) ?? marks[0];
  if (best) reveal(best);
  const card = document.querySelector('.hit-card[aria-current=true]');
  for (const element of [card, ...marks, best]) element?.scrollIntoView({ block: 'nearest' });
  return best;
}
