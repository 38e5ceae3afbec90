import '../reviews/reviews.css';
import './run.css';
import {
  ArrowLeft,
  Ban,
  Circle,
  CircleCheck,
  CircleDashed,
  CircleX,
  type LucideIcon,
  RotateCcw,
  SkipForward,
} from 'lucide-react';
import type { ReactElement } from 'react';
import {
  isUnfinished,
  RUN_LABELS,
  type RunView,
  type StepState,
  type StepView,
} from '#shared/families/commonplace/runs.ts';
import { humanise } from '#shared/wording.ts';
import { useCommands } from '../../../app/commands/registry.ts';
import { callAndRefresh, useFromDisk } from '../../../app/engine.ts';
import { goBack, type Screen } from '../../../app/navigation.ts';
import { DialogButton } from '../../../app/shell/DialogButton.tsx';
import { toastError } from '../../../app/toasts.ts';
import { Button } from '../../../ui/Button.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { Failed, Pending } from '../../../ui/States.tsx';
import { type Tab, Tabs } from '../../../ui/Tabs.tsx';
import { RunBadge } from '../reviews/badges.tsx';
import { openDocument } from '../reviews/open.ts';
import { AbandonDialog } from './AbandonDialog.tsx';
import { PublicationPane } from './PublicationPane.tsx';
import { showStep } from './run-step.ts';
import { StepPane } from './StepPane.tsx';

/** No step has a name with a colon. */
const PUBLICATION = ':publication';

const MARKS: Partial<Record<StepState, [LucideIcon, string]>> = {
  open: [Circle, 'muted'],
  stopped: [CircleX, 'danger'],
  skipped: [SkipForward, 'muted'],
};

function tabOf({ name, label, state, isOptional }: StepView): Tab<string> {
  const isOffer = isOptional && state === 'open';
  const [Icon, tone] = isOffer
    ? [CircleDashed, 'muted']
    : (MARKS[state] ?? [CircleCheck, 'success']);
  return {
    id: name,
    label: isOffer ? `${label} (optional)` : label,
    badge: <Icon className={tone} role="img" aria-label={humanise(state)} />,
  };
}

function StateNotice({ root, run }: { root: number; run: RunView }): ReactElement | null {
  const { id, state, summary, packet } = run;
  if (state === 'open' || state === 'ready') return null;
  if (state === 'abandoned') {
    const reopen = (): void =>
      void callAndRefresh('reopenRun', { root, run: id }).catch(toastError);
    return (
      <Notice banner action={{ label: 'Reopen the run', icon: RotateCcw, onClick: reopen }}>
        {summary}
      </Notice>
    );
  }
  const action = packet
    ? { label: 'Read the packet', onClick: () => openDocument(root, packet, 'source') }
    : undefined;
  const tone = state === 'done' || state === 'published' ? 'success' : 'warning';
  return (
    <Notice banner tone={tone} action={action}>
      {summary}
    </Notice>
  );
}

function OpenRun({ run, screen }: { run: RunView; screen: Screen<'run'> }): ReactElement {
  const { root, step: asked } = screen;
  const { kind, note, state, direction, steps, hasCandidate } = run;
  const tabs = [
    ...steps.map(tabOf),
    ...(hasCandidate ? [{ id: PUBLICATION, label: 'Publication' }] : []),
  ];
  const waiting = steps.find((step) => step.state === 'open' && !step.isOptional);
  const current = tabs.find(({ id }) => id === asked)?.id ?? waiting?.name ?? tabs.at(-1)?.id ?? '';
  const step = steps.find(({ name }) => name === current);
  return (
    <>
      <header className="screen-header run-header">
        <Button icon={ArrowLeft} look="quiet" label="Back (Esc)" onClick={goBack} />
        <h1>{RUN_LABELS[kind]}</h1>
        <button
          type="button"
          className="link mono truncate"
          title="Open the note"
          onClick={() => openDocument(root, note, 'source')}
        >
          {note}
        </button>
        <RunBadge state={state} />
        <code
          className="muted push truncate"
          title={`Scripts name this run by its id. Its files are in ${run.folder}`}
        >
          {run.id}
        </code>
        {isUnfinished(state) && (
          <DialogButton
            small
            icon={Ban}
            command="abandonRun"
            dialog={<AbandonDialog root={root} run={run.id} note={note} />}
          >
            Abandon…
          </DialogButton>
        )}
      </header>
      <StateNotice root={root} run={run} />
      {direction && (
        <Notice banner>
          <strong>Direction:</strong> {direction}
        </Notice>
      )}
      <Tabs label="Steps" tabs={tabs} current={current} onChange={showStep}>
        {step && <StepPane key={step.name} root={root} run={run} step={step} />}
        {current === PUBLICATION && (
          <PublicationPane key={state} root={root} run={run.id} state={state} />
        )}
      </Tabs>
    </>
  );
}

export function RunScreen({ screen }: { screen: Screen<'run'> }): ReactElement {
  const { data: run, error } = useFromDisk('readRun', { root: screen.root, run: screen.run });
  useCommands({ back: goBack });
  if (error) return <Failed error={error} action={<Button onClick={goBack}>Back</Button>} />;
  return run ? <OpenRun key={run.id} run={run} screen={screen} /> : <Pending />;
}
