// What samples have found among the records that are about to be judged unread.
import type { ReactElement } from 'react';
import { type BulkTarget, describeSample } from '#shared/queues.ts';
import { formatNumber } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { Notice } from '../../ui/Notice.tsx';

/** More would push the dialog's buttons out of sight. The latest come first. */
const MOST_SHOWN = 2;

export function SamplesInBulk({ target }: { target: BulkTarget }): ReactElement[] {
  const samples = useEngine('listSamplesCovering', target).data ?? [];
  return samples.slice(0, MOST_SHOWN).map((sample) => (
    <Notice key={sample.name} tone={sample.found > 0 ? 'warning' : 'muted'}>
      <strong>{sample.name}</strong> was drawn from a list that had {formatNumber(sample.covered)}{' '}
      of these. {describeSample(sample)}
    </Notice>
  ));
}
