import type { ReactElement } from 'react';
import { create } from 'zustand';
import { type BulkReport, describeNotGold } from '#shared/queues.ts';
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

/** Whoever accepts records as drafts expects drafts. */
const hasUnexpectedTier = ({ eligibility }: BulkReport): boolean =>
  eligibility?.notGold.some(({ code }) => code !== 'accepted-as-draft') ?? false;

/** Refusals, and acceptances that are not gold, stay on screen until they have been read. */
export function reportBulk(report: BulkReport, outcome: string): void {
  if (report.refused.length > 0 || hasUnexpectedTier(report))
    useReport.setState({ report, outcome });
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
  const hasRefusals = report.refused.length > 0;
  const title = hasRefusals ? 'Some records were refused' : 'Accepted, but not all are gold';
  return (
    <Dialog title={title} description={`${outcome}.`} wide onClose={close}>
      <div className="card">
        {report.refused.map(({ reason, ...group }) => (
          <RecordGroupRow key={reason} group={group} label={reason}>
            <span className="count">{formatNumber(group.count)}</span>
          </RecordGroupRow>
        ))}
        {report.eligibility?.notGold.map((group) => (
          <RecordGroupRow key={group.code} group={group} label={`${describeNotGold(group)}.`}>
            <span className="count">{formatNumber(group.count)}</span>
          </RecordGroupRow>
        ))}
      </div>
      <div className="actions">
        {report.changed > 0 && (
          <Button onClick={undoTheRest}>{hasRefusals ? 'Undo the rest' : 'Undo'}</Button>
        )}
        <Button look="primary" onClick={close}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}
