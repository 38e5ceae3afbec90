import { type ReactElement, useState } from 'react';
import type { RunState } from '#shared/families/commonplace/runs.ts';
import { countOf } from '#shared/wording.ts';
import { call, refreshAll, useEngine } from '../../../app/engine.ts';
import { toast } from '../../../app/toasts.ts';
import { Button } from '../../../ui/Button.tsx';
import { LazyDiffView } from '../../../ui/editor/LazyDiffView.tsx';
import { CheckField } from '../../../ui/Field.tsx';
import { Notice, Refusal } from '../../../ui/Notice.tsx';
import { Pending } from '../../../ui/States.tsx';
import { useAttempt } from '../../../ui/use-attempt.ts';

const NAMED_FILES = 5;

interface PublicationPaneProps {
  root: number;
  run: string;
  state: RunState;
}

export function PublicationPane({ root, run, state }: PublicationPaneProps): ReactElement {
  const isPublished = state === 'published';
  // The screen itself says why an outdated run cannot be published.
  const isReady = state === 'ready';
  const { data, error } = useEngine('readPublication', { root, run }, { always: true });
  // The tick is for one key, so it goes by itself when the candidate or its context changes.
  const [approved, setApproved] = useState<string>();
  const { attempt, isBusy, refusal } = useAttempt();
  if (!data || error) return <Pending error={error} />;
  const { start, candidate, key, needsApproval, obstacles, changedFiles } = data;
  const publish = async (): Promise<void> => {
    try {
      const { written, note } = await call('publish', { root, run, approve: approved });
      toast(written ? `Published ${note}` : 'Finished. The note had this text already.');
    } finally {
      await refreshAll();
    }
  };
  return (
    <div className="fill">
      <Refusal banner error={refusal} />
      {isReady && !refusal && obstacles.length > 0 && (
        <Notice banner tone="danger">
          <strong>This cannot be published.</strong> {obstacles.join(' ')}
        </Notice>
      )}
      {isReady && changedFiles.length > 0 && (
        <Notice banner tone="warning">
          {countOf(changedFiles.length, 'other file has', 'other files have')} changed since this
          run began: {changedFiles.slice(0, NAMED_FILES).join(', ')}
          {changedFiles.length > NAMED_FILES && ' and more'}.
        </Notice>
      )}
      {isReady && obstacles.length === 0 && (
        <Notice banner>
          The note is untouched until you publish. If this is not right, reopen an earlier step.
        </Notice>
      )}
      <LazyDiffView
        isMarkdown
        before={{ label: 'The note when the run began', text: start }}
        after={{ label: isPublished ? 'As published' : 'The candidate', text: candidate }}
      />
      {isReady && (
        <div className="row wrapping bottom-bar composer-foot">
          {needsApproval ? (
            <CheckField
              checked={approved === key}
              onChange={(isOn) => setApproved(isOn ? key : undefined)}
            >
              I have read these changes, and approve exactly this text
            </CheckField>
          ) : (
            <span className="muted">
              The candidate is the same as the note, so there is nothing to approve.
            </span>
          )}
          <Button
            className="push"
            look="primary"
            aria-busy={isBusy}
            disabled={needsApproval && approved !== key}
            onClick={() => attempt(publish)}
          >
            {needsApproval ? 'Publish' : 'Finish'}
          </Button>
        </div>
      )}
    </div>
  );
}
