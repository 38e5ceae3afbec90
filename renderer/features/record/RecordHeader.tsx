import { ArrowLeft, ChevronDown, ChevronUp, Download, PencilLine, TextSearch } from 'lucide-react';
import type { ReactElement } from 'react';
import type { RecordDetail } from '#shared/records.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { withKeysBuffered } from '../../app/commands/key-buffer.ts';
import { useAvailableCommands, useCommands } from '../../app/commands/registry.ts';
import { commandInfo } from '../../app/commands/table.ts';
import { families } from '../../app/family.ts';
import {
  goBack,
  type OpenQueue,
  type Screen,
  showTab,
  useNavigation,
} from '../../app/navigation.ts';
import { useNextRecordFetched } from '../../app/next-record.ts';
import { moveInQueue } from '../../app/open-queue.ts';
import { useKind } from '../../app/session.ts';
import { toast, toastError } from '../../app/toasts.ts';
import { inTurn } from '../../app/writes.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { spelledKeys } from '../../ui/Keys.tsx';
import { AuditBadge, RowStatus } from '../../ui/RecordBadges.tsx';

function move(direction: 1 | -1): void {
  const go = async (): Promise<void> => {
    if (!(await moveInQueue(direction)))
      toast(`This is the ${direction === 1 ? 'last' : 'first'} record in the queue.`);
  };
  withKeysBuffered(() => inTurn(go)).catch(toastError);
}

function Stepper({ openQueue }: { openQueue: OpenQueue }): ReactElement {
  const { firstIndex, at, total } = openQueue;
  useNextRecordFetched(openQueue);
  useCommands({ next: () => move(1), previous: () => move(-1) });
  const place = firstIndex + at + 1;
  return (
    <div className="row stepper">
      <span className="muted">
        {formatNumber(place)}
        {total !== undefined && ` of ${formatNumber(Math.max(place, total))}`}
      </span>
      <Button icon={ChevronUp} label="Previous record (K)" onClick={() => move(-1)} />
      <Button icon={ChevronDown} label="Next record (J)" onClick={() => move(1)} />
    </div>
  );
}

interface RecordHeaderProps {
  record: RecordDetail;
  screen: Screen;
}

export function RecordHeader({ record, screen }: RecordHeaderProps): ReactElement {
  const openQueue = useNavigation((navigation) => navigation.openQueue);
  return (
    <header className="screen-header record-header">
      <Button
        icon={ArrowLeft}
        look="quiet"
        label={screen.from ? 'Back (Esc)' : 'Back to the queue (Esc)'}
        onClick={goBack}
      />
      <h1 className="truncate mono" title={`${record.path} in ${record.root}`}>
        {record.id}
      </h1>
      <RowStatus row={record} />
      <AuditBadge {...record} />
      {openQueue && !screen.from && <Stepper openQueue={openQueue} />}
    </header>
  );
}

function FindButton(): ReactElement | undefined {
  const find = useAvailableCommands(({ handlers }) => handlers.find);
  const { label, keys } = commandInfo('find');
  const name = `${label} (${spelledKeys(keys)})`;
  return find && <Button small look="quiet" icon={TextSearch} label={name} onClick={find} />;
}

export function RecordFacts({ record }: { record: RecordDetail }): ReactElement {
  const kind = useKind(record.kind);
  const values = record.columns
    .slice(0, 2)
    .filter((value, index) => value && !kind?.columns[index]?.isProse);
  return (
    <div className="row push record-facts">
      {record.unwritten && (
        <Badge
          plain
          icon={PencilLine}
          title="The change is saved in the workspace, and is not in the source file yet"
        >
          Not written back
        </Badge>
      )}
      {record.exports.length > 0 && (
        <Button small look="quiet" icon={Download} onClick={() => showTab('links')}>
          In {countOf(record.exports.length, 'export')}
        </Button>
      )}
      <span className="muted truncate">{[kind?.label, ...values].join(' · ')}</span>
      {families.map(
        ({ RecordButtons }, index) =>
          RecordButtons && <RecordButtons key={index} record={record} />,
      )}
      <FindButton />
    </div>
  );
}
