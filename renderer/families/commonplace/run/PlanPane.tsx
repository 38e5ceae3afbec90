// A revision's plan, as a form or as YAML. Both edit one draft, which is the plan's text.
import { ListChecks } from 'lucide-react';
import { lazy, type ReactElement, useState } from 'react';
import type { StepTexts, StepView } from '#shared/families/commonplace/runs.ts';
import { useCommands } from '../../../app/commands/registry.ts';
import { call } from '../../../app/engine.ts';
import { Button } from '../../../ui/Button.tsx';
import { PlanComposer } from './PlanComposer.tsx';
import { forgetDrafts, handIn, moveOn, type RunStep } from './run-step.ts';

const AnswerEditor = lazy(() => import('./AnswerEditor.tsx'));

interface PlanPaneProps {
  place: RunStep;
  step: StepView;
  texts: StepTexts;
}

function BackToForm({ onClick }: { onClick(): void }): ReactElement {
  useCommands({ switchPlanView: onClick });
  return (
    <Button small look="quiet" icon={ListChecks} keys="Mod+J" onClick={onClick}>
      Form
    </Button>
  );
}

export function PlanPane({ place, step, texts }: PlanPaneProps): ReactElement {
  const [isYaml, setYaml] = useState(false);
  // The operator's own plan takes the place of a recorded or stopped one.
  const replace = async (plan = texts.text): Promise<void> => {
    await call('replacePlan', { root: place.root, run: place.run, plan });
    forgetDrafts(place);
    await moveOn('Replaced the plan');
  };
  const isOpen = step.state === 'open';
  const answer = {
    place,
    texts,
    action: isOpen ? 'Hand in' : 'Replace the plan',
    onSubmit: isOpen ? (text?: string) => handIn(place, text) : replace,
  };
  if (!isYaml) return <PlanComposer {...answer} onShowYaml={() => setYaml(true)} />;
  return (
    <AnswerEditor {...answer} label={step.label} takesFocus>
      <BackToForm onClick={() => setYaml(false)} />
    </AnswerEditor>
  );
}
