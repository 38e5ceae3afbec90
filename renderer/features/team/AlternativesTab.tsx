// Two answers to one prompt, side by side, to pick the better.
import './team.css';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import type {
  Alternative,
  Alternatives,
  ComparedAnswer,
  PickOutcome,
} from '#shared/alternatives.ts';
import type { RecordDetail, RecordRow } from '#shared/records.ts';
import { isAccepted } from '#shared/review.ts';
import { withKeysBuffered } from '../../app/commands/key-buffer.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { commandInfo } from '../../app/commands/table.ts';
import { call, useEngine } from '../../app/engine.ts';
import { openRecord, useNavigation } from '../../app/navigation.ts';
import { moveInQueue } from '../../app/open-queue.ts';
import { announce, inTurn, writeTo } from '../../app/writes.ts';
import { Button } from '../../ui/Button.tsx';
import { Refusal } from '../../ui/Notice.tsx';
import { FlagBadge, StatusBadge } from '../../ui/RecordBadges.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { Split } from '../../ui/Split.tsx';
import { Pending } from '../../ui/States.tsx';
import { useAttempt } from '../../ui/use-attempt.ts';
import { Prompt } from '../audit/DetailPane.tsx';
import { Fields } from '../audit/ParsedPane.tsx';
import { toggleDisplay } from '../conversation/display.ts';
import { promptOf } from '../conversation/steps.ts';
import { Turns } from '../conversation/Turns.tsx';

const CHOICES = [
  ['pickLeft', 'better', 'Left is better'],
  ['pickTie', 'tie', 'Equal'],
  ['pickRight', 'worse', 'Right is better'],
] as const;

function Side({ row, answer }: { row: RecordRow; answer: ComparedAnswer }): ReactElement {
  return (
    <div className="fill">
      <div className="pane-header">
        <button
          type="button"
          className="link mono truncate"
          title="Audit this answer"
          onClick={() => openRecord(row.key, 'audit')}
        >
          {row.id}
        </button>
        {!row.isBlind && <StatusBadge status={row.status} plain />}
        <FlagBadge flags={row.flags} />
      </div>
      <ScrollArea key={row.key} label={row.id}>
        {'turns' in answer ? (
          <Turns recordKey={row.key} {...answer} />
        ) : (
          <Fields fields={answer.fields} />
        )}
      </ScrollArea>
    </div>
  );
}

function SharedPrompt({ record }: { record: RecordDetail }): ReactElement {
  const { key, conversation, prose } = record;
  if (conversation) {
    const { turns, given } = promptOf(conversation);
    return <Turns recordKey={key} turns={turns} given={given} />;
  }
  return prose?.source?.fields ? (
    <Fields fields={prose.source.fields} />
  ) : (
    <Prompt record={record} />
  );
}

function consequenceOf(record: RecordRow, other: Alternative): string {
  const [first] = other.picks;
  if (!first) return 'A pick becomes a preference pair once the better answer is accepted.';
  if (other.picks.some(({ outcome }) => outcome !== first.outcome))
    return 'Reviewers picked differently, so this makes no pair.';
  if (first.outcome === 'tie') return 'Equal answers make no pair.';
  const better = first.outcome === 'better' ? record : other;
  return isAccepted(better.status)
    ? `${better.id} is the chosen one of a pair.`
    : `Accept ${better.id}, and this makes a pair.`;
}

interface ComparisonProps {
  record: RecordDetail;
  alternatives: Alternatives;
}

function Comparison({ record, alternatives }: ComparisonProps): ReactElement | null {
  const { answer, others, hasMore } = alternatives;
  const firstUnpicked = others.findIndex(({ own }) => !own);
  const [at, setAt] = useState(Math.max(0, firstUnpicked));
  const { attempt, refusal } = useAttempt();
  const other = others[at];
  const moveOn = async (): Promise<void> => {
    const next = others.findIndex(({ own }, index) => !own && index !== at);
    const { screen } = useNavigation.getState();
    if (next !== -1) setAt(next);
    else if (screen.name === 'record' && !screen.from) await inTurn(() => moveInQueue(1));
  };
  const pick = async (outcome: PickOutcome, { key, revision }: Alternative): Promise<void> => {
    const other = { key, revision };
    const request = {
      key: record.key,
      revision: record.revision,
      judged: record.judged,
      other,
      outcome,
    };
    announce(await writeTo(record.key, () => call('pick', request)));
    await moveOn();
  };
  const choose = (outcome: PickOutcome): void =>
    other && attempt(() => withKeysBuffered(() => pick(outcome, other)));
  const turn = (by: number): void => setAt((at + by + others.length) % others.length);
  useCommands({
    ...Object.fromEntries(CHOICES.map(([id, outcome]) => [id, () => choose(outcome)])),
    nextDetail: () => turn(1),
    exactText: record.conversation && (() => toggleDisplay('isExact')),
    unfoldAll: record.conversation && (() => toggleDisplay('isUnfolded')),
  });
  if (!other) return null;
  return (
    <>
      <Split
        label="Shared prompt"
        orientation="vertical"
        secondSize="28%"
        minSizes={['140px', '36px']}
      >
        <Split label="Two answers" secondSize="50%" minSizes={['180px', '180px']}>
          <Side row={record} answer={answer} />
          <Side row={other} answer={other.answer} />
        </Split>
        <div className="fill">
          <ScrollArea label="The prompt of both">
            <SharedPrompt record={record} />
          </ScrollArea>
        </div>
      </Split>
      <Refusal banner error={refusal} />
      <div className="row wrapping bottom-bar bulk-bar">
        {CHOICES.map(([id, outcome, label]) => (
          <Button
            key={id}
            keys={commandInfo(id).keys}
            look={other.own === outcome ? 'primary' : undefined}
            aria-pressed={other.own === outcome}
            onClick={() => choose(outcome)}
          >
            {label}
          </Button>
        ))}
        <span className="muted">{consequenceOf(record, other)}</span>
        {others.length > 1 && (
          <span className="row push muted">
            {at + 1} of {hasMore && 'the first '}
            {others.length}
            <Button icon={ChevronLeft} label="Previous answer" onClick={() => turn(-1)} />
            <Button icon={ChevronRight} label="Next answer (P)" onClick={() => turn(1)} />
          </span>
        )}
      </div>
    </>
  );
}

export function AlternativesTab({ record }: { record: RecordDetail }): ReactElement {
  const { key } = record;
  const { data, error } = useEngine('readAlternatives', { key }, { always: true });
  return data ? <Comparison record={record} alternatives={data} /> : <Pending error={error} />;
}
