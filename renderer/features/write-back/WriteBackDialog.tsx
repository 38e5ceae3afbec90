// Shows what a write-back would change, before anything is written.
import './write-back.css';
import { useQuery } from '@tanstack/react-query';
import { type KeyboardEvent, type ReactElement, useId } from 'react';
import { countOf } from '#shared/wording.ts';
import type { WriteBackPreview } from '#shared/write-back.ts';
import { callUntilAborted } from '../../app/engine.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Refusal } from '../../ui/Notice.tsx';
import { Pending } from '../../ui/States.tsx';
import { closeWriteBack, useWriteBackDialog, writeShownChanges } from './actions.ts';
import { LastWriteBack } from './LastWriteBack.tsx';
import { WaitingChanges } from './WaitingChanges.tsx';

function describePreview(preview: WriteBackPreview | undefined): string {
  if (!preview) return 'Nothing is written until you say so.';
  const { keys, files } = preview;
  if (keys.length === 0) return 'No change is waiting to be written back.';
  return `${countOf(keys.length, 'record')} changed, in ${countOf(files, 'file')}. Nothing is written until you say so, and you can undo it afterwards.`;
}

function Changes({ preview: { keys, token } }: { preview: WriteBackPreview }): ReactElement {
  const write = (): void => writeShownChanges(token);
  // The diff's editor would take this key for itself.
  const onKeyDownCapture = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    write();
  };
  return (
    <div className="stack" onKeyDownCapture={onKeyDownCapture}>
      <div className="waiting-changes">
        <WaitingChanges keys={keys} />
      </div>
      <div className="actions">
        <Button onClick={closeWriteBack}>Cancel</Button>
        <Button look="primary" keys="Mod+Enter" onClick={write}>
          Write {countOf(keys.length, 'record')}
        </Button>
      </div>
    </div>
  );
}

function OpenDialog({ refusal }: { refusal: unknown }): ReactElement {
  const { data: preview, error } = useQuery({
    // It is asked for once at each opening. If it followed later changes, they would be written unseen.
    queryKey: ['previewWriteBack', useId()],
    queryFn: ({ signal }) => callUntilAborted('previewWriteBack', { query: '' }, signal),
    staleTime: 'static',
    gcTime: 0,
  });
  return (
    <Dialog title="Write back" description={describePreview(preview)} wide onClose={closeWriteBack}>
      <div className="stack">
        <Refusal error={refusal} />
        {!preview && <Pending error={error} label="Looking for the changes…" />}
        {preview && preview.keys.length > 0 && <Changes preview={preview} />}
        {preview?.keys.length === 0 && (
          <div className="card">
            <LastWriteBack />
          </div>
        )}
      </div>
    </Dialog>
  );
}

export function WriteBackDialog(): ReactElement | null {
  const { isOpen, refusal } = useWriteBackDialog();
  return isOpen ? <OpenDialog refusal={refusal} /> : null;
}
