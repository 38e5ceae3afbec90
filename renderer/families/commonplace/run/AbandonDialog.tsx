import { type ReactElement, useState } from 'react';
import type { RunView } from '#shared/families/commonplace/runs.ts';
import { callAndRefresh } from '../../../app/engine.ts';
import { TextField } from '../../../ui/Field.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';

interface AbandonDialogProps {
  root: number;
  run: string;
  /** A damaged run is named by its id instead. */
  note?: string;
}

export function AbandonDialog({ root, run, note }: AbandonDialogProps): ReactElement {
  const [reason, setReason] = useState('');
  const abandon = (): Promise<RunView> => callAndRefresh('abandonRun', { root, run, reason });
  return (
    <FormDialog
      title="Abandon this run"
      description={note ?? run}
      action="Abandon"
      onSubmit={abandon}
    >
      <p>The note is left as it is. What has been handed in is kept, and you can reopen the run.</p>
      <TextField label="Reason" required value={reason} onChange={setReason} />
    </FormDialog>
  );
}
