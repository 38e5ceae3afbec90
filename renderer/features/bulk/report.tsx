import type { ReactElement } from 'react';
import { create } from 'zustand';
import type { BulkReport } from '#shared/queues.ts';
import { formatNumber } from '#shared/wording.ts';
import { useNavigation } from '../../app/navigation.ts';
import { toast } from '../../app/toasts.ts';
import { announce, undo } from '../../app/writes.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { RecordGroupRow } from '../export/RecordGroupRow.tsx';

const useReport = create<{ report?: BulkReport; outcome?: string }>(() => ({}));
const close = (): void => useReport.setState({ report: undefined });

// Following one of its links leaves it behind.
useNavigation.subscribe((now, before) => now.screen !== before.screen && close());

/** Refusals stay on screen until they have been read. */
export function reportBulk(report: BulkReport, outcome: string): void {
  if (report.refused.length > 0) useReport.setState({ report, outcome });
  else if (report.changed > 0) announce({ summary: outcome });
  else toast(outcome);
}

export function BulkReportDialog(): ReactElement | null {
  const { report, outcome } = useReport();
  if (!report) return null;
  const undoTheRest = (): void => {
    close();
    undo();
  };
  return (
    <Dialog title="Some records were refused" description={`${outcome}.`} wide onClose={close}>
      <div className="card">
        {report.refused.map(({ reason, ...group }) => (
          <RecordGroupRow key={reason} group={group} label={reason}>
            <span className="count">{formatNumber(group.count)}</span>
          </RecordGroupRow>
        ))}
      </div>
      <div className="actions">
        {report.changed > 0 && <Button onClick={undoTheRest}>Undo the rest</Button>}
        <Button look="primary" onClick={close}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
