// Showing, making and undoing a write-back, from the menu, the sidebar or a screen.
import { create } from 'zustand';
import { toFailure } from '#shared/errors.ts';
import {
  describeUndoneWriteBack,
  describeWriteBack,
  type WriteBackReport,
} from '#shared/write-back.ts';
import { runCommand } from '../../app/commands/registry.ts';
import { useJobReport } from '../../app/job-report.ts';
import { runJob } from '../../app/jobs.ts';
import { toast, toastError } from '../../app/toasts.ts';
import { inTurn } from '../../app/writes.ts';

/** `refusal` says why the dialog has opened a second time. */
export const useWriteBackDialog = create<{ isOpen: boolean; refusal?: unknown }>(() => ({
  isOpen: false,
}));

export const closeWriteBack = (): void =>
  useWriteBackDialog.setState({ isOpen: false, refusal: undefined });

/** Opens the dialog that shows the changes. Nothing is written before they are confirmed there. */
export function showWriteBack(): void {
  runCommand('addNote');
  // Waits for writes that are on their way, so that the dialog shows them too.
  void inTurn(async () => useWriteBackDialog.setState({ isOpen: true }));
}

export function undoWriteBack(): void {
  closeWriteBack();
  runJob('Undoing the write-back', 'undoWriteBack', {}).then((result) => {
    const summary = describeUndoneWriteBack(result);
    const report = { title: 'Not every file was restored', summary, findings: result.findings };
    if (result.refused > 0) useJobReport.setState({ report });
    else toast(summary);
  }, toastError);
}

function reportWritten(result: WriteBackReport): void {
  const summary = describeWriteBack(result);
  const report = { title: 'Not everything was written', summary, findings: result.findings };
  const offer = { label: 'Undo write-back', run: undoWriteBack };
  if (report.findings.length > 0) useJobReport.setState({ report });
  else toast(summary, result.written > 0 ? offer : undefined);
}

/** The dialog closes at once, so that a long write-back stands in nobody's way. */
export function writeShownChanges(token: string): void {
  closeWriteBack();
  runJob('Writing back', 'writeBack', { query: '', token }).then(reportWritten, (refusal) => {
    if (toFailure(refusal).code === 'stale') useWriteBackDialog.setState({ isOpen: true, refusal });
    else toastError(refusal);
  });
}
