// Offers what has changed in the source folders. Nothing is imported unasked.
import { useQuery } from '@tanstack/react-query';
import { FileClock } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { countOf, describeCounts, formatNumber, humanise } from '#shared/wording.ts';
import { call } from '../../app/engine.ts';
import { reportImport } from '../../app/import-report.ts';
import { runJob } from '../../app/jobs.ts';
import { toastError } from '../../app/toasts.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';

const TONES = { new: 'success', changed: 'accent', gone: 'warning' } as const;

export function SourceChanges(): ReactElement | null {
  const [isOpen, setOpen] = useState(false);
  const { data: changes, refetch } = useQuery({
    queryKey: ['findSourceChanges'],
    queryFn: () => call('findSourceChanges', {}),
    // It keeps its own pace, and is not asked again after every verdict.
    meta: { isOfDisk: true },
    refetchInterval: ({ state }) => state.data?.lookAgainMs ?? 5000,
  });
  const total = Object.values(changes?.counts ?? {}).reduce((sum, count) => sum + count, 0);
  if (!changes || total === 0) return null;
  const answer = (work: () => Promise<unknown>): void => {
    setOpen(false);
    work().catch(toastError).finally(refetch);
  };
  return (
    <>
      <Button
        icon={FileClock}
        title="Source files have changed since they were imported"
        onClick={() => setOpen(true)}
      >
        {countOf(total, 'file')} changed…
      </Button>
      {isOpen && (
        <Dialog
          title="Source files have changed"
          description={`${describeCounts(changes.counts)}. Importing keeps every verdict, and overwrites no change made here.`}
          wide
          onClose={() => setOpen(false)}
        >
          <ScrollArea label="Files" className="card changed-files">
            {changes.files.map(({ root, path, change }) => (
              <p key={`${root} ${path}`} className="list-row">
                <code className="list-main">{path}</code>
                <Badge tone={TONES[change]}>{humanise(change)}</Badge>
              </p>
            ))}
            {total > changes.files.length && (
              <p className="list-row muted">
                And {formatNumber(total - changes.files.length)} more.
              </p>
            )}
          </ScrollArea>
          <div className="actions">
            <Button onClick={() => answer(() => call('ignoreSourceChanges', {}))}>
              Ignore these
            </Button>
            <Button
              look="primary"
              onClick={() =>
                answer(() => runJob('Importing', 'importSourceChanges', {}).then(reportImport))
              }
            >
              Import them
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
