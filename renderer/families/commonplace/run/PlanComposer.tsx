// The plan's form, with the findings that handing it in would give.
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { FileCode } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { WinnowError } from '#shared/errors.ts';
import type { PlanForm, StepTexts } from '#shared/families/commonplace/runs.ts';
import { isError } from '#shared/findings.ts';
import { useCommands } from '../../../app/commands/registry.ts';
import { call, engineQuery, useEngine } from '../../../app/engine.ts';
import { toastError } from '../../../app/toasts.ts';
import { Button } from '../../../ui/Button.tsx';
import { Refusal } from '../../../ui/Notice.tsx';
import { forget, recall, remember } from '../../../ui/remembered.ts';
import { ScrollArea } from '../../../ui/ScrollArea.tsx';
import { Empty, Pending } from '../../../ui/States.tsx';
import { useAttempt } from '../../../ui/use-attempt.ts';
import { AnswerLayout } from './AnswerLayout.tsx';
import { PlanFields } from './PlanFields.tsx';
import { draftName, type RunStep } from './run-step.ts';

/** A finding with such a pointer is shown beside its field. */
const AT_A_FIELD = /^\/frontmatter\/(purpose|defend|stop|passes\/\d+)(\/|$)/;

interface PlanComposerProps {
  place: RunStep;
  texts: StepTexts;
  action: string;
  /** Without a text, the step's file is as its worker left it. */
  onSubmit(text?: string): Promise<void>;
  onShowYaml(): void;
}

export function PlanComposer(props: PlanComposerProps): ReactElement {
  const { place, texts, action, onSubmit, onShowYaml } = props;
  const { root, run } = place;
  const draft = draftName(place, 'text');
  // The form's entries point into the text that it was read from, so that text is kept with it.
  // Until something is typed here, the form follows what a worker writes to the file.
  const [edited, setEdited] = useState<{ text: string; form: PlanForm }>();
  const text = edited?.text ?? recall<string | null>(draft) ?? texts.text;
  const { data: reading, error } = useEngine('readPlanForm', { root, run, text });
  const shown = reading && 'form' in reading ? reading : undefined;
  const form = edited?.form ?? shown?.form;
  const { data: preview } = useQuery({
    ...engineQuery('previewPlan', { root, run, text, form: form as PlanForm }),
    enabled: form !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const [isJudged, setJudged] = useState(false);
  const { attempt, isBusy, refusal } = useAttempt();

  const keepDraft = async (typed: PlanForm) => {
    const written = await call('previewPlan', { root, run, text, form: typed });
    if (written.text === texts.text) forget(draft);
    else remember(draft, written.text);
    return written;
  };
  const change = (typed: PlanForm): void => {
    setEdited({ text, form: typed });
    keepDraft(typed).catch(toastError);
  };
  const showYaml = (): void =>
    attempt(async () => {
      if (edited) await keepDraft(edited.form);
      onShowYaml();
    });
  // It is checked first, so that a slip costs none of the three attempts.
  const submit = async (): Promise<void> => {
    if (!form) return;
    const written = await keepDraft(form);
    setJudged(true);
    const errors = written.findings.filter(isError);
    const details = errors
      .filter(({ pointer }) => !AT_A_FIELD.test(pointer))
      .map(({ message }) => `In the YAML: ${message}`);
    if (errors.length > 0) throw new WinnowError('refused', 'Mend the errors first.', { details });
    await onSubmit(written.text === texts.text ? undefined : written.text);
  };
  useCommands({ switchPlanView: showYaml, handIn: () => attempt(submit) });

  // A field that is still empty is no fault until the plan is handed in.
  const faults = preview?.findings.filter(
    (finding) => isError(finding) && (isJudged || finding.rule !== 'schema'),
  );
  return (
    <AnswerLayout inputs={texts.inputs} answerWidth="54%">
      <div className="pane-header">
        <h2 className="eyebrow">Plan</h2>
        <Button className="push" small look="quiet" icon={FileCode} keys="Mod+J" onClick={showYaml}>
          YAML
        </Button>
        <Button
          small
          look="primary"
          disabled={!form}
          aria-busy={isBusy}
          onClick={() => attempt(submit)}
        >
          {action}
        </Button>
      </div>
      <Refusal banner error={refusal} />
      {!reading && <Pending error={error} />}
      {reading && 'obstacle' in reading && (
        <Empty icon={FileCode} title="Only the YAML can show this plan">
          {reading.obstacle}
        </Empty>
      )}
      {shown && form && (
        <ScrollArea label="The plan's form" className="stack composer plan-form">
          <PlanFields form={form} choices={shown.choices} faults={faults ?? []} onChange={change} />
        </ScrollArea>
      )}
    </AnswerLayout>
  );
}
