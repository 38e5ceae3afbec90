import { CircleCheck, CircleDashed, ListChecks, RotateCcw, SkipForward } from 'lucide-react';
import { lazy, type ReactElement, Suspense, useState } from 'react';
import {
  isUnfinished,
  MAX_ATTEMPTS,
  type RunView,
  type StepTexts,
  type StepView,
} from '#shared/families/commonplace/runs.ts';
import { countOf } from '#shared/wording.ts';
import { call, useFromDisk } from '../../../app/engine.ts';
import { toastError } from '../../../app/toasts.ts';
import { Button } from '../../../ui/Button.tsx';
import { LazyDiffView } from '../../../ui/editor/LazyDiffView.tsx';
import { MarkedText } from '../../../ui/MarkedText.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { recall, remember } from '../../../ui/remembered.ts';
import { ScrollArea } from '../../../ui/ScrollArea.tsx';
import { Empty, Pending } from '../../../ui/States.tsx';
import { openDocument } from '../reviews/open.ts';
import { structureOf } from '../reviews/QuotedNote.tsx';
import { PlanPane } from './PlanPane.tsx';
import { ReopenDialog } from './ReopenDialog.tsx';
import { ReviewComposer } from './ReviewComposer.tsx';
import { draftName, handIn, moveOn, type RunStep } from './run-step.ts';
import { SelectionPane } from './SelectionPane.tsx';

const AnswerEditor = lazy(() => import('./AnswerEditor.tsx'));

interface PaneProps {
  place: RunStep;
  step: StepView;
  texts: StepTexts;
}

function OpenStep({ place, step, texts }: PaneProps): ReactElement {
  const isReview = step.takes === 'review';
  const [isFile, setFile] = useState(
    texts.isStarted || typeof recall(draftName(place, 'text')) === 'string',
  );
  const editAsFile = (text?: string): void => {
    if (text !== undefined && typeof recall(draftName(place, 'text')) !== 'string')
      remember(draftName(place, 'text'), text);
    setFile(true);
  };
  if (isReview && !isFile)
    return <ReviewComposer place={place} step={step} texts={texts} onEditAsFile={editAsFile} />;
  return (
    <AnswerEditor
      place={place}
      label={step.label}
      texts={texts}
      action="Hand in"
      onSubmit={(text) => handIn(place, text)}
    >
      {isReview && (
        <Button
          small
          look="quiet"
          icon={ListChecks}
          title="The form keeps its own draft"
          onClick={() => setFile(false)}
        >
          Use the form
        </Button>
      )}
    </AnswerEditor>
  );
}

function FinishedStep({ place, step, texts }: PaneProps): ReactElement {
  if (step.state === 'open') return <Empty icon={CircleDashed} title="This was never handed in" />;
  if (step.takes === 'review' && step.state !== 'stopped')
    return (
      <Empty
        icon={CircleCheck}
        title={step.state === 'reused' ? 'The stored result still holds' : 'Handed in and stored'}
        action={
          <Button onClick={() => openDocument(place.root, step.intended)}>Read the result</Button>
        }
      >
        {step.state === 'reused' &&
          'Nothing that it was made from has changed, so it was not asked for again.'}
      </Empty>
    );
  if (step.state === 'skipped') return <Empty icon={SkipForward} title="This pass was skipped" />;
  if (texts.before !== undefined && step.state !== 'stopped')
    return (
      <LazyDiffView
        isMarkdown
        before={{ label: 'Before this step', text: texts.before }}
        after={{ label: 'After it', text: texts.text }}
      />
    );
  return (
    <ScrollArea label="Answer">
      <MarkedText className="quoted-note" text={texts.text} marks={structureOf(texts.text)} />
    </ScrollArea>
  );
}

function StepNotices({
  place,
  step,
  isEnded,
}: Omit<PaneProps, 'texts'> & { isEnded: boolean }): ReactElement {
  const { state, help, refusal, attemptsLeft, output, hasIgnoredEdits, canSkip } = step;
  const isUnsettled = (state === 'open' || state === 'stopped') && !isEnded;
  const skip = (): void =>
    void call('skipStep', place).then(() => moveOn('Skipped the pass'), toastError);
  const skipAction = { label: 'Skip this pass', icon: SkipForward, onClick: skip };
  return (
    <>
      {isUnsettled && (
        <Notice banner action={canSkip ? skipAction : undefined}>
          {help}
        </Notice>
      )}
      {refusal.length > 0 && (
        <Notice banner tone="warning">
          <strong>
            {state === 'stopped'
              ? `Refused ${MAX_ATTEMPTS} times.`
              : `Refused, with ${countOf(attemptsLeft, 'attempt')} left.`}
          </strong>{' '}
          {refusal
            .filter(({ severity }) => severity === 'error')
            .slice(0, 3)
            .map(({ message }) => message)
            .join(' ')}
        </Notice>
      )}
      {hasIgnoredEdits && (
        <Notice banner tone="warning">
          <code>{output}</code> has been edited since. That is ignored.
        </Notice>
      )}
    </>
  );
}

function StepContent({ isEnded, ...props }: PaneProps & { isEnded: boolean }): ReactElement {
  const { step, texts } = props;
  if (step.takes === 'selection')
    return <SelectionPane key={JSON.stringify(texts.items)} {...props} isEnded={isEnded} />;
  if (isEnded) return <FinishedStep {...props} />;
  if (step.name === 'plan') return <PlanPane key={step.state} {...props} />;
  return step.state === 'open' ? <OpenStep {...props} /> : <FinishedStep {...props} />;
}

function ReopenNotice({ root, run, step }: StepPaneProps): ReactElement {
  const [isAsking, setAsking] = useState(false);
  const action = { label: 'Reopen…', icon: RotateCcw, onClick: () => setAsking(true) };
  return (
    <>
      <Notice banner action={action}>
        This step is finished. Reopen it to give another answer.
      </Notice>
      {isAsking && (
        <ReopenDialog root={root} run={run} step={step} onClose={() => setAsking(false)} />
      )}
    </>
  );
}

interface StepPaneProps {
  root: number;
  run: RunView;
  step: StepView;
}

export function StepPane({ root, run, step }: StepPaneProps): ReactElement {
  const place = { root, run: run.id, step: step.name };
  const { data: texts, error } = useFromDisk('readStep', place);
  const isEnded = !isUnfinished(run.state);
  return (
    <div className="fill">
      <StepNotices place={place} step={step} isEnded={isEnded} />
      {step.canReopen && run.state !== 'abandoned' && (
        <ReopenNotice root={root} run={run} step={step} />
      )}
      <Suspense fallback={<Pending />}>
        {texts ? (
          <StepContent place={place} step={step} texts={texts} isEnded={isEnded} />
        ) : (
          <Pending error={error} />
        )}
      </Suspense>
    </div>
  );
}
