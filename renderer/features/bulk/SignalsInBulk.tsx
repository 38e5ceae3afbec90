// What a bulk accept is about to take unread, by signal.
import type { ReactElement } from 'react';
import type { BulkTarget } from '#shared/queues.ts';
import { formatNumber, listOf } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { CheckField } from '../../ui/Field.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';

interface SignalsInBulkProps {
  target: BulkTarget;
  includesSignals: boolean;
  onChange(includesSignals: boolean): void;
}

export function SignalsInBulk({
  target,
  includesSignals,
  onChange,
}: SignalsInBulkProps): ReactElement {
  const { data: counts, error } = useEngine('countSignals', target);
  if (error) return <Refusal error={error} />;
  if (!counts) return <Notice>Looking for signals…</Notice>;
  if (counts.length === 0) return <Notice>None of them has a signal.</Notice>;
  const holding = counts.filter(({ holdsBack }) => holdsBack).map(({ label }) => `“${label}”`);
  return (
    <>
      <Notice tone="warning">
        <strong>Some of them have signals</strong>
        <ul>
          {counts.map(({ id, label, count, holdsBack }) => (
            <li key={id}>
              {label}: {formatNumber(count)}
              {holdsBack && !includesSignals && <span className="muted">, passed over</span>}
            </li>
          ))}
        </ul>
      </Notice>
      {holding.length > 0 && (
        <CheckField checked={includesSignals} onChange={onChange}>
          Accept those with {listOf(holding, 'or')} too
        </CheckField>
      )}
    </>
  );
}
