import { Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { countOf } from '#shared/wording.ts';
import { useEngine } from '../../app/engine.ts';
import { Button } from '../../ui/Button.tsx';
import { formatTime } from '../../ui/time.ts';
import { undoWriteBack } from './actions.ts';

/** Offers to undo the latest write-back, for as long as there is one. */
export function LastWriteBack({ isBusy = false }: { isBusy?: boolean }): ReactElement | null {
  const { data: last } = useEngine('readLastWriteBack', {});
  if (!last) return null;
  return (
    <div className="list-row">
      <span className="list-main">
        <strong>
          {countOf(last.records, 'record')} written to {countOf(last.files, 'file')} on{' '}
          <time dateTime={last.at}>{formatTime(last.at)}</time>
        </strong>
        <span className="muted">
          Undoing this restores the files. Your verdicts stay, and wait to be written again.
        </span>
      </span>
      <Button icon={Undo2} disabled={isBusy} onClick={undoWriteBack}>
        Undo write-back
      </Button>
    </div>
  );
}
