import { type BulkReport, describeBulk } from '#shared/queues.ts';
import { toastError } from '../../app/toasts.ts';
import { reportBulk } from './report.tsx';

const PATIENCE_MS = 400;

interface BulkOptions<Report> {
  onStart?(): void;
  /** Words the outcome in one line. */
  describe?(report: Report): string;
}

/**
 * Settles once the action is under way, so that its dialog can show a refusal of the whole, and
 * does not stand in the way of a long one. The sidebar shows its progress.
 */
export async function startBulk<Report extends BulkReport>(
  running: Promise<Report>,
  { onStart, describe = describeBulk }: BulkOptions<Report>,
): Promise<void> {
  await Promise.race([running, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  onStart?.();
  running.then((report) => reportBulk(report, describe(report)), toastError);
}
