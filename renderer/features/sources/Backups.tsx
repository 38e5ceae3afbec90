import { History, Trash2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { BACKUP_REASONS, type Backup, isSetAside } from '#shared/upkeep.ts';
import { call, callAndRefresh, useEngine } from '../../app/engine.ts';
import { DialogButton } from '../../app/shell/DialogButton.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { formatTime } from '../../ui/time.ts';

const megabytes = new Intl.NumberFormat('en', {
  style: 'unit',
  unit: 'megabyte',
  maximumFractionDigits: 1,
});

function RestoreDialog({ backup }: { backup: Backup }): ReactElement {
  return (
    <FormDialog
      title={`Go back to ${formatTime(backup.at)}?`}
      description="The workspace as it is now is kept beside the backups, until you delete it. Your source files do not change."
      action="Restore"
      onSubmit={() => call('restoreBackup', { name: backup.name })}
    />
  );
}

function DeleteDialog({ backup }: { backup: Backup }): ReactElement {
  const loss = isSetAside(backup)
    ? 'A restore set it aside, so it may hold work that is nowhere else.'
    : 'The workspace and its other backups stay.';
  return (
    <FormDialog
      title={`Delete the backup of ${formatTime(backup.at)}?`}
      description={`${loss} This cannot be undone.`}
      action="Delete for good"
      onSubmit={() => callAndRefresh('deleteBackup', { name: backup.name })}
    />
  );
}

/** The backups of the open workspace, or of the one that would not open, as rows of a card. */
export function Backups({ onlySetAside = false }: { onlySetAside?: boolean }): ReactElement[] {
  const { data: backups = [] } = useEngine('listBackups', {}, { always: true });
  return (onlySetAside ? backups.filter(isSetAside) : backups).map((backup) => (
    <div key={backup.name} className="list-row">
      <History className="muted" aria-hidden />
      <span className="list-main">
        Backup of {formatTime(backup.at)}
        <span className="muted">
          {BACKUP_REASONS[backup.reason]} · {megabytes.format(backup.bytes / 1e6)}
          {isSetAside(backup) && ' · Kept until you delete it'}
        </span>
      </span>
      {backup.reason !== 'damaged' && (
        <DialogButton dialog={<RestoreDialog backup={backup} />}>Restore…</DialogButton>
      )}
      <DialogButton
        icon={Trash2}
        look="quiet"
        label={`Delete the backup of ${formatTime(backup.at)}…`}
        dialog={<DeleteDialog backup={backup} />}
      />
    </div>
  ));
}
