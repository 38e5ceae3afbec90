// What is under way or waiting to be done, at the foot of the sidebar.
import { RefreshCw, Save, ScanSearch } from 'lucide-react';
import type { ReactElement } from 'react';
import { formatNumber } from '#shared/wording.ts';
import { SourceChanges } from '../../features/sources/SourceChanges.tsx';
import { syncOrAsk } from '../../features/team/actions.ts';
import { showWriteBack } from '../../features/write-back/actions.ts';
import { Button } from '../../ui/Button.tsx';
import { useEngine } from '../engine.ts';
import { TO_WRITE_BACK } from '../sections.ts';
import { toastError } from '../toasts.ts';
import { JobList } from './JobList.tsx';
import { MeaningProgress } from './MeaningProgress.tsx';

function ScanProgress(): ReactElement | null {
  const { data: waiting } = useEngine('countWaitingScans', {});
  if (!waiting) return null;
  return (
    <p
      className="row nav-item muted"
      role="status"
      title="Scanning for leak evidence in the background"
    >
      <ScanSearch aria-hidden />
      <span className="truncate">Scanning, {formatNumber(waiting)} to go</span>
    </p>
  );
}

function WriteBackButton(): ReactElement | null {
  const { data: count } = useEngine('countRecords', TO_WRITE_BACK);
  if (!count) return null;
  return (
    <Button
      icon={Save}
      title="See the changes, and write them to their source files"
      onClick={showWriteBack}
    >
      Write back {formatNumber(count)}
    </Button>
  );
}

function SyncButton(): ReactElement | null {
  const { folder, unsent = 0 } = useEngine('readSyncState', {}).data ?? {};
  if (!folder) return null;
  return (
    <Button
      icon={RefreshCw}
      title={`Exchange verdicts through ${folder}`}
      onClick={() => syncOrAsk().catch(toastError)}
    >
      Sync{unsent > 0 && ` ${formatNumber(unsent)}`}
    </Button>
  );
}

export function PendingWork(): ReactElement {
  return (
    <>
      <ScanProgress />
      <MeaningProgress />
      <JobList />
      <SourceChanges />
      <SyncButton />
      <WriteBackButton />
    </>
  );
}
