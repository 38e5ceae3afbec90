import { Quote } from 'lucide-react';
import type { ReactElement } from 'react';
import type { FlagCheck, Hit } from '#shared/evidence.ts';
import type { Choice } from '#shared/kinds.ts';
import type { RecordDetail } from '#shared/records.ts';
import { countOf, shorten } from '#shared/wording.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { openRecord } from '../../app/navigation.ts';
import { useKind } from '../../app/session.ts';
import { Button } from '../../ui/Button.tsx';
import { Keys } from '../../ui/Keys.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { CheckStatus } from '../evidence/CheckStatus.tsx';
import { HitCard, sourceOpener } from '../evidence/HitCard.tsx';
import { allHits, currentHit, setPicked, usePicked } from '../evidence/picked.ts';
import { showHit } from '../evidence/show-hit.ts';
import { selectedText, useSelectedText } from '../evidence/use-selected-text.ts';
import type { ReviewSession } from './use-review.ts';

interface ChecklistProps {
  record: RecordDetail;
  /** The flags that the record has. A record without any may still be checked for them. */
  choices: Choice[];
  session: ReviewSession;
}

type RowProps = Omit<ChecklistProps, 'choices'> & { flag: Choice };

function showCheck({ key }: RecordDetail, { id }: FlagCheck): void {
  setPicked(key, { detail: 'evidence', flag: id });
}

function Status({ record, check }: { record: RecordDetail; check: FlagCheck }): ReactElement {
  return (
    <button
      type="button"
      className="check-status"
      title={check.reason}
      onClick={() => showCheck(record, check)}
    >
      <span className="visually-hidden">{check.label}: </span>
      <CheckStatus check={check} hits={record.leaks?.hits ?? []} />
    </button>
  );
}

interface HitsProps extends Omit<ChecklistProps, 'choices'> {
  label: string;
  hits: Hit[];
}

function Hits({ record, session, label, hits }: HitsProps): ReactElement {
  const current = currentHit(record, usePicked(record.key).hit);
  return (
    <ul className="stack hit-list" aria-label={label}>
      {hits.map((hit) => (
        <HitCard
          key={hit.id}
          hit={hit}
          isCurrent={hit === current}
          onPick={() => showHit(record, hit)}
          onDecide={(decision) => session.decide(decision, hit.id)}
        />
      ))}
    </ul>
  );
}

function useHitCommands({ record, session }: ChecklistProps): void {
  const hits = allHits(record);
  const current = currentHit(record, usePicked(record.key).hit);
  const next = hits[(current ? hits.indexOf(current) + 1 : 0) % hits.length];
  useCommands({
    nextHit: next && (() => showHit(record, next)),
    confirmHit: current && (() => session.decide('confirm')),
    dismissHit: current && (() => session.decide('dismiss')),
    hitSource: sourceOpener(current?.source),
  });
}

function PromptHits({ record, session }: ChecklistProps): ReactElement | null {
  const inPrompt = record.leaks?.inPrompt;
  if (!inPrompt) return null;
  return (
    <>
      <Notice tone="warning">
        The prompt itself has {countOf(inPrompt.hits.length, 'match', 'matches')}. What it showed is
        not looked for in the answer. A decision here holds for every answer to this prompt.{' '}
        <button type="button" className="link" onClick={() => openRecord(inPrompt.key)}>
          Open its packet
        </button>
      </Notice>
      <Hits record={record} session={session} label="Evidence in the prompt" hits={inPrompt.hits} />
    </>
  );
}

function FlagLabel({ flag: { label, help } }: { flag: Choice }): ReactElement {
  return (
    <span>
      <strong>{label}</strong>
      <span className="muted">{help}</span>
    </span>
  );
}

function Checkbox({ record, flag, session, keys }: RowProps & { keys: string }): ReactElement {
  return (
    <label className="row" title={flag.id}>
      <input
        type="checkbox"
        checked={record.review?.flags.includes(flag.id)}
        onChange={() => session.toggleFlag(flag.id)}
      />
      <FlagLabel flag={flag} />
      <Keys keys={keys} />
    </label>
  );
}

function attach(session: ReviewSession, flag: Choice, text: string): void {
  document.getSelection()?.removeAllRanges();
  session.attach(flag, text);
}

function AttachButton({ flag, session, quote }: RowProps & { quote: string }): ReactElement {
  return (
    <Button
      small
      look="quiet"
      className="check-status"
      icon={Quote}
      label={`Attach to ${flag.label}`}
      // The press must not take the selection away before the click.
      onMouseDown={(event) => event.preventDefault()}
      onClick={() => attach(session, flag, quote)}
    >
      Attach
    </Button>
  );
}

interface UncheckedReasonProps {
  record: RecordDetail;
  check: FlagCheck;
}

function UncheckedReason({ record, check }: UncheckedReasonProps): ReactElement {
  return (
    <p className="muted unchecked-reason">
      {check.reason}{' '}
      {check.facts && (
        <button type="button" className="link" onClick={() => showCheck(record, check)}>
          What it saw
        </button>
      )}
    </p>
  );
}

/** Without `keys`, the record has no such flag to set. */
function FlagRow({
  keys,
  quote,
  ...props
}: RowProps & { keys?: string; quote: string }): ReactElement {
  const { record, flag } = props;
  const check = record.leaks?.checks.find(({ id }) => id === flag.id);
  const hits = record.leaks?.hits.filter((hit) => hit.flag === flag.id) ?? [];
  return (
    <div>
      <div className="flag-row">
        {keys ? (
          <Checkbox {...props} keys={keys} />
        ) : (
          <div className="row">
            <FlagLabel flag={flag} />
          </div>
        )}
        {quote ? (
          <AttachButton {...props} quote={quote} />
        ) : (
          check && <Status record={record} check={check} />
        )}
      </div>
      {check?.isChecked === false && <UncheckedReason record={record} check={check} />}
      <Hits {...props} label={`Evidence for ${flag.label}`} hits={hits} />
    </div>
  );
}

export function Checklist(props: ChecklistProps): ReactElement | null {
  const { record, choices, session } = props;
  const { vocabulary } = useKind(record.kind) ?? {};
  const hasFlags = choices.length > 0;
  const selected = useSelectedText();
  const quote = hasFlags ? selected : '';
  const press = (flag: Choice): void =>
    selectedText() ? attach(session, flag, selectedText()) : session.toggleFlag(flag.id);
  useCommands(
    Object.fromEntries(choices.map((flag, index) => [`flag${index + 1}`, () => press(flag)])),
    Object.fromEntries(choices.map(({ label }, index) => [`flag${index + 1}`, `Flag: ${label}`])),
  );
  useHitCommands(props);
  const rows = hasFlags ? choices : (record.leaks?.checks ?? []);
  if (rows.length === 0) return null;
  const {
    title = 'Leakage audit',
    hint = hasFlags ? 'Tick what the answer does' : 'What reached the prompt',
  } = vocabulary ?? {};
  return (
    <fieldset className="stack review-section checklist">
      <legend>
        <h2>{title}</h2>
        <span className="muted truncate">{quote ? `Attach “${shorten(quote, 18)}” to` : hint}</span>
      </legend>
      <PromptHits {...props} />
      {rows.map((flag, index) => (
        <FlagRow
          key={flag.id}
          record={record}
          session={session}
          flag={flag}
          quote={quote}
          keys={hasFlags ? String(index + 1) : undefined}
        />
      ))}
    </fieldset>
  );
}
