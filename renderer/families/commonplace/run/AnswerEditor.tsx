// A step's answer as a file, with the findings that handing it in would give.
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import { WinnowError } from '#shared/errors.ts';
import type { StepTexts } from '#shared/families/commonplace/runs.ts';
import { isError } from '#shared/findings.ts';
import { useCommands } from '../../../app/commands/registry.ts';
import { call } from '../../../app/engine.ts';
import { Button } from '../../../ui/Button.tsx';
import { CheckedEditor } from '../../../ui/editor/CheckedEditor.tsx';
import type { CodeEditorHandle } from '../../../ui/editor/CodeEditor.tsx';
import { useChecked } from '../../../ui/editor/use-checked.ts';
import { Refusal } from '../../../ui/Notice.tsx';
import { useRemembered } from '../../../ui/remembered.ts';
import { useAttempt } from '../../../ui/use-attempt.ts';
import { AnswerLayout } from './AnswerLayout.tsx';
import { draftName, type RunStep } from './run-step.ts';

interface AnswerEditorProps {
  place: RunStep;
  label: string;
  texts: StepTexts;
  action: string;
  takesFocus?: boolean;
  /** Without a text, the step's file is as its worker left it. */
  onSubmit(text?: string): Promise<void>;
  children?: ReactNode;
}

export default function AnswerEditor({
  place,
  label,
  texts,
  action,
  takesFocus,
  onSubmit,
  children,
}: AnswerEditorProps): ReactElement {
  const editor = useRef<CodeEditorHandle>(null);
  const [draft, setDraft] = useRemembered<string | null>(draftName(place, 'text'), null);

  const { attempt, isBusy, refusal } = useAttempt();
  const text = draft ?? texts.text;
  const check = (typed: string) => call('checkAnswer', { ...place, text: typed });
  const { checked, error } = useChecked(['checkAnswer', place], text, check);

  // Until something is typed here, the editor follows what a worker writes to the file.
  const follow = useEffectEvent(
    (written: string) => draft === null && editor.current?.setText(written),
  );
  useEffect(() => void follow(texts.text), [texts.text]);
  useEffect(() => {
    if (takesFocus) editor.current?.focus();
  }, [takesFocus]);

  // It is checked first, so that a slip costs none of the three attempts.
  const submit = async (): Promise<void> => {
    const details = (await check(text)).filter(isError).map(({ message }) => message);
    if (details.length > 0)
      throw new WinnowError('refused', 'Mend the errors first.', { details: details.slice(0, 3) });
    await onSubmit(draft ?? undefined);
  };
  useCommands({ handIn: () => attempt(submit) });
  return (
    <AnswerLayout inputs={texts.inputs} answerWidth="54%">
      <div className="pane-header">
        <h2 className="eyebrow truncate">{label}</h2>
        <span className="push" />
        {children}
        <Button small disabled={draft === null} onClick={() => editor.current?.setText(texts.text)}>
          Discard
        </Button>
        <Button small look="primary" aria-busy={isBusy} onClick={() => attempt(submit)}>
          {action}
        </Button>
      </div>
      <Refusal banner error={refusal} />
      <CheckedEditor
        editor={editor}
        label={label}
        text={text}
        assistant={(typed, offset) => call('assistAnswer', { ...place, text: typed, offset })}
        checked={checked}
        error={error}
        onChange={(typed) => setDraft(typed === texts.text ? null : typed)}
      />
    </AnswerLayout>
  );
}
