import type { ReactElement } from 'react';
import { termFor } from '#shared/query/parse.ts';
import { BY_ID } from '#shared/queue.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { showView } from '../../app/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { Refusal } from '../../ui/Notice.tsx';
import { Step, StepLine } from './Step.tsx';

/** Finds the records that nobody has read or turned down. */
export const UNREAD = '-is:read -is:disputed (status:draft OR status:accepted*)';

function describeLeft(count: number | undefined): string {
  if (count === undefined) return 'Looking for signals…';
  if (count === 0) return 'No unread row has a signal.';
  return `${countOf(count, 'unread row has', 'unread rows have')} a signal. Any that you leave stay out of the sample and the export.`;
}

export function SignalsStep({ kind }: { kind: string }): ReactElement {
  const selection = { kind, view: '-is:missing', query: `signal:* ${UNREAD}` };
  const { data: count, error } = useEngine('countRecords', selection);
  const signals = useEngine('countSignals', { selection }).data ?? [];
  const open = (term: string): void =>
    showView({ selection: { kind, query: `${term} ${UNREAD}` }, sort: BY_ID });
  return (
    <Step
      title="1. Clear the signals"
      help="Read each of these rows, reject them in bulk, or dismiss the signal."
    >
      <StepLine text={describeLeft(count)}>
        {!!count && <Button onClick={() => open('signal:*')}>Open {formatNumber(count)}</Button>}
      </StepLine>
      {signals.length > 0 && (
        <div className="row wrapping">
          {signals.map(({ id, label, help, count: rows }) => (
            <Button key={id} small title={help} onClick={() => open(termFor('signal', id))}>
              {label}: {formatNumber(rows)}
            </Button>
          ))}
        </div>
      )}
      <Refusal error={error} />
    </Step>
  );
}
