// A record's signals, in the review panel. Each can be shown in the text, and dismissed.
import './evidence.css';
import type { ReactElement } from 'react';
import type { RecordDetail } from '#shared/records.ts';
import type { SignalHit } from '#shared/signals.ts';
import { shorten } from '#shared/wording.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { commandInfo } from '../../app/commands/table.ts';
import { call } from '../../app/engine.ts';
import { useSession } from '../../app/session.ts';
import { toastError } from '../../app/toasts.ts';
import { writeTo } from '../../app/writes.ts';
import { Button } from '../../ui/Button.tsx';
import { setPicked } from './picked.ts';

const QUOTED_LENGTH = 70;

const firstOpen = ({ signals }: RecordDetail): SignalHit | undefined =>
  signals.find(({ isDismissed }) => !isDismissed);

/** The signal is chosen when the write's turn comes, so that quick keys each take the next one. */
function setDismissed(
  key: number,
  choose: (record: RecordDetail) => string | undefined,
  isDismissed: boolean,
): void {
  writeTo(key, (record) =>
    call('dismissSignal', {
      key,
      revision: record.revision,
      signal: choose(record) ?? '',
      isDismissed,
    }),
  ).catch(toastError);
}

function SignalCard({
  record,
  hits,
}: {
  record: RecordDetail;
  hits: SignalHit[];
}): ReactElement | null {
  const infos = useSession(({ catalogue }) => catalogue.signals);
  const open = hits.filter(({ isDismissed }) => !isDismissed);
  const [first] = open.length > 0 ? open : hits;
  if (!first) return null;
  const { signal, isDismissed } = first;
  return (
    <li className="stack hit-card signal-card" data-state={isDismissed ? 'dismissed' : 'open'}>
      <div className="row">
        <strong>{infos.find(({ id }) => id === signal)?.label}</strong>
        {isDismissed && <span className="muted">Dismissed</span>}
        <Button
          small
          className="push"
          look={isDismissed ? 'quiet' : undefined}
          keys={first === firstOpen(record) ? commandInfo('dismissSignal').keys : undefined}
          onClick={() => setDismissed(record.key, () => signal, !isDismissed)}
        >
          {isDismissed ? 'Reopen' : 'Dismiss'}
        </Button>
      </div>
      {open.map(({ id, text, reason }) => (
        <p key={id} className="muted">
          {reason}{' '}
          {text !== '' && (
            <button
              type="button"
              className="hit-quote"
              title="Show it in the text"
              onClick={() => setPicked(record.key, { hit: id })}
            >
              “{shorten(text.replace(/\s+/g, ' '), QUOTED_LENGTH)}”
            </button>
          )}
        </p>
      ))}
    </li>
  );
}

export function SignalsSection({ record }: { record: RecordDetail }): ReactElement | null {
  const dismissFirst = (): void =>
    setDismissed(record.key, (latest) => firstOpen(latest)?.signal, true);
  useCommands({ dismissSignal: firstOpen(record) && dismissFirst });
  if (record.signals.length === 0) return null;
  return (
    <section className="stack review-section" aria-label="Signals">
      <h2>Signals</h2>
      <ul className="stack signal-list">
        {[...Map.groupBy(record.signals, ({ signal }) => signal)].map(([signal, hits]) => (
          <SignalCard key={signal} record={record} hits={hits} />
        ))}
      </ul>
    </section>
  );
}
