import type { ReactElement } from 'react';
import type { RequestOf } from '#shared/contract.ts';
import { isMarkdownName } from '#shared/markdown.ts';
import type { Conflict, RecordDetail } from '#shared/records.ts';
import { countOf } from '#shared/wording.ts';
import { call, useEngine } from '../../app/engine.ts';
import { toast } from '../../app/toasts.ts';
import { writeTo } from '../../app/writes.ts';
import { Button } from '../../ui/Button.tsx';
import { LazyDiffView } from '../../ui/editor/LazyDiffView.tsx';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { Pending } from '../../ui/States.tsx';
import { useAttempt } from '../../ui/use-attempt.ts';

const EXPLANATIONS: Record<Conflict['cause'], string> = {
  'both-changed': 'This record was changed both in Winnow and in its source file.',
  overruled:
    'The file marks this answer as accepted, but somebody has turned it down or flagged it.',
  dropped:
    'The file lacks a verdict, flag, note or repair that this record has in Winnow, or has another. It may be an old copy.',
  'same-id': 'Another record with the same id, but other text, was imported.',
};

export function ConflictTab({ record }: { record: RecordDetail }): ReactElement {
  const { key, revision, path } = record;
  const { data: conflict, error } = useEngine('readConflict', { key });
  const { attempt, refusal } = useAttempt();
  if (!conflict) return <Pending error={error} />;

  const resolve = (keep: RequestOf<'resolveConflict'>['keep']): void =>
    attempt(async () => {
      const request = { key, revision, conflict: conflict.id, keep };
      toast((await writeTo(key, () => call('resolveConflict', request))).summary);
    });
  return (
    <>
      <Notice banner tone="warning">
        <p>
          <strong>{EXPLANATIONS[conflict.cause]}</strong> Nothing has been overwritten. Until you
          choose, it is left out of exports and is not written back.
          {conflict.total > 1 && ` This is the first of ${countOf(conflict.total, 'conflict')}.`}
        </p>
        <div className="row notice-choices">
          <Button onClick={() => resolve('ours')}>Keep Winnow's version</Button>
          <Button onClick={() => resolve('theirs')}>Take the file's version</Button>
          {conflict.canMerge && (
            <Button onClick={() => resolve('merge')}>
              Take the file's version, add Winnow's review
            </Button>
          )}
        </div>
      </Notice>
      <Refusal banner error={refusal} />
      <LazyDiffView
        isMarkdown={isMarkdownName(path)}
        before={{ label: 'In Winnow', text: conflict.ours }}
        after={{
          label: `In ${conflict.path}${conflict.line > 1 ? `:${conflict.line}` : ''}`,
          text: conflict.theirs,
        }}
      />
    </>
  );
}
