// Takes a column as one person's or one judge's answers, and shows beforehand what each value becomes.
import './answers.css';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import type { Selection } from '#shared/queue.ts';
import type { AnswerRole } from '#shared/rubrics/answers.ts';
import { type AnswerColumn, describeColumnReport } from '#shared/rubrics/column-answers.ts';
import { engineQuery, useEngine } from '../../app/engine.ts';
import { runJob } from '../../app/jobs.ts';
import { useSession } from '../../app/session.ts';
import { ChoiceField, TextField, useFields } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { startBulk } from '../bulk/start.ts';
import { ValueMap } from './ValueMap.tsx';

const ROLES: [AnswerRole, string][] = [
  ['judge', 'A judge: a model or a program'],
  ['person', 'A person'],
  ['ruling', 'A person, as a ruling'],
];

interface ColumnAnswersDialogProps {
  selection: Selection;
  /** This question is chosen at first. */
  questionId?: string;
  onClose?(): void;
}

/** It reads every record, so it is not repeated when the records change. */
function usePreview(request: AnswerColumn) {
  return useQuery({
    ...engineQuery('previewColumnAnswers', request),
    enabled: request.column !== '',
    gcTime: 0,
    meta: { isOfDisk: true },
  });
}

export function ColumnAnswersDialog(props: ColumnAnswersDialogProps): ReactElement {
  const { selection, questionId, onClose } = props;
  const questions = useSession(({ catalogue }) => catalogue.questions);
  const keys = useEngine('listKeyColumns', selection).data ?? [];
  const [form, field] = useFields({
    question: questionId ?? questions[0]?.id ?? '',
    column: '',
    role: 'judge' as AnswerRole,
  });
  const { column, role } = form;
  const [typedName, setName] = useState<string>();
  const name = typedName ?? column;
  // What was mapped for one column and question means nothing for another.
  const [maps, setMaps] = useState<Record<string, Map<string, string>>>({});
  const mapName = `${form.question} ${column}`;
  const map = maps[mapName] ?? new Map<string, string>();

  const question = questions.find(({ id }) => id === form.question);
  const request = { selection, question: form.question, column };
  const preview = usePreview(request);
  const take = (): Promise<void> => {
    const answers = { ...request, answerer: { role, name }, map: [...map] };
    return startBulk(runJob('Taking answers', 'takeColumnAnswers', answers), {
      describe: describeColumnReport,
    });
  };
  return (
    <FormDialog
      title="Take answers from a column"
      description="Each record's value becomes one answer to the question. A judge's answers are measured against people's, and never count as theirs. One undo takes them all back."
      action="Take the answers"
      wide
      disabled={!preview.data}
      error={preview.error}
      onSubmit={take}
      onClose={onClose}
    >
      <div className="columns pair">
        <ChoiceField
          label="Question"
          options={questions.map(({ id, label }) => [id, label])}
          {...field('question')}
        />
        <ChoiceField
          label="Column"
          options={keys.map((key) => [key.name, key.name])}
          {...field('column')}
        />
        <ChoiceField label="Answered by" options={ROLES} {...field('role')} />
        <TextField label="Name" required maxLength={100} value={name} onChange={setName} />
      </div>
      {preview.isLoading && <Notice>Reading the column…</Notice>}
      {preview.data && question && (
        <ValueMap
          question={question}
          preview={preview.data}
          map={map}
          onChange={(changed) => setMaps({ ...maps, [mapName]: changed })}
        />
      )}
    </FormDialog>
  );
}
