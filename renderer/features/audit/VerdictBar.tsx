import { Ellipsis } from 'lucide-react';
import { type ReactElement, useEffect, useRef } from 'react';
import { toFailure } from '#shared/errors.ts';
import type { RecordDetail } from '#shared/records.ts';
import { isAccepted, type Status } from '#shared/review.ts';
import { describeEligibility } from '#shared/training.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { commandInfo, VERDICT_COMMANDS } from '../../app/commands/table.ts';
import { Button } from '../../ui/Button.tsx';
import { Menu, MenuItem } from '../../ui/Menu.tsx';
import { Refusal } from '../../ui/Notice.tsx';
import { TIER_BADGES } from '../../ui/RecordBadges.tsx';

const COMMON = VERDICT_COMMANDS.slice(0, 4);
const RARE = VERDICT_COMMANDS.slice(4);

interface VerdictBarProps {
  record: RecordDetail;
  refusal: unknown;
  onVerdict(status: Status): void;
}

/** The details on an unanswered question say how to type an answer, and here its control shows that. */
function forWindow(refusal: unknown): unknown {
  const { unanswered, message } = toFailure(refusal);
  return unanswered ? message : refusal;
}

/** Says what an export does with the record. For an accepted one, that is no footnote. */
function ExportLine({ record }: { record: RecordDetail }): ReactElement | null {
  const { eligibility, isBlind, status } = record;
  if (isBlind) return <p className="muted">Earlier verdicts are hidden until yours is in.</p>;
  if (!eligibility) return null;
  if (!isAccepted(status)) return <p className="muted">{describeEligibility(eligibility)}</p>;
  const { icon: Icon, tone } = TIER_BADGES[eligibility.tier];
  return (
    <p className={`icon-line ${tone}`}>
      <Icon aria-hidden />
      {describeEligibility(eligibility)}
    </p>
  );
}

export function VerdictBar({ record, refusal, onVerdict }: VerdictBarProps): ReactElement {
  useCommands(
    Object.fromEntries(VERDICT_COMMANDS.map(([id, status]) => [id, () => onVerdict(status)])),
  );
  // When the panes are stacked, a key can be refused while this bar is out of view.
  const bar = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (refusal) bar.current?.scrollIntoView({ block: 'nearest' });
  }, [refusal]);
  return (
    <div ref={bar} className="bottom-bar verdict-bar">
      <Refusal error={forWindow(refusal)} />
      <div className="row">
        <ExportLine record={record} />
        <Menu
          trigger={
            <Button className="push" icon={Ellipsis} look="quiet" small label="Other statuses" />
          }
        >
          {RARE.map(([id, status]) => (
            <MenuItem key={id} keys={commandInfo(id).keys} onSelect={() => onVerdict(status)}>
              {commandInfo(id).label}
            </MenuItem>
          ))}
        </Menu>
      </div>
      <div className="verdicts">
        {COMMON.map(([id, status]) => (
          <Button
            key={id}
            look={id === 'accept' ? 'primary' : undefined}
            keys={commandInfo(id).keys}
            onClick={() => onVerdict(status)}
          >
            {commandInfo(id).label}
          </Button>
        ))}
      </div>
    </div>
  );
}
