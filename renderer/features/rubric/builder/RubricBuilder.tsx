// Makes a rubric, or edits one, beside a preview of its questions.
import './builder.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { Plus } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { toFailure, WinnowError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { type Question, rubricFileName, type SavedRubric } from '#shared/rubrics/rubric.ts';
import { countOf } from '#shared/wording.ts';
import { useCommands } from '../../../app/commands/registry.ts';
import { call, engineQuery, refreshAll } from '../../../app/engine.ts';
import { useSession } from '../../../app/session.ts';
import { toast, toastError } from '../../../app/toasts.ts';
import { Button } from '../../../ui/Button.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { fieldsOf, LongField, TextField } from '../../../ui/Field.tsx';
import { FormDialog } from '../../../ui/FormDialog.tsx';
import { useDebounced } from '../../../ui/hooks.ts';
import { Notice } from '../../../ui/Notice.tsx';
import { forget, recall, useRemembered } from '../../../ui/remembered.ts';
import { Outcome } from './Outcome.tsx';
import {
  chooseRubricToEdit,
  closeBuilder,
  editRubric,
  newRubric,
  type OpenedRubric,
  useBuilder,
} from './open.ts';
import { Preview } from './Preview.tsx';
import { QuestionFields } from './QuestionFields.tsx';
import {
  fileOf,
  formOf,
  type QuestionForm,
  questionForm,
  questionsOfForm,
  type RubricForm,
  whatIsLacking,
} from './rubric-form.ts';

const TRY_AFTER_MS = 150;

interface FieldsProps {
  form: RubricForm;
  questions: Question[];
  /** Counts the records that its query finds. */
  records?: number;
  onChange(form: RubricForm): void;
}

function RubricFields({ form, questions, records, onChange }: FieldsProps): ReactElement {
  const field = fieldsOf(form, onChange);
  const list = form.questions;
  const setList = (changed: QuestionForm[]): void => onChange({ ...form, questions: changed });
  const found = records === undefined ? '' : ` It finds ${countOf(records, 'record')}.`;
  return (
    <div className="scroll stack rubric-fields">
      <div className="field-row">
        <TextField label="Name" maxLength={100} {...field('name')} />
        <TextField
          label="Applies to"
          className="mono"
          placeholder="Every record that takes a verdict"
          help={`A query, as in the queue.${found}`}
          {...field('appliesTo')}
        />
      </div>
      {list.map((each, at) => (
        <QuestionFields
          key={each.key}
          form={each}
          number={at + 1}
          id={questions[at]?.id ?? ''}
          onChange={(changed) => setList(list.with(at, changed))}
          onMove={(by) => setList(list.toSpliced(at, 1).toSpliced(Math.max(0, at + by), 0, each))}
          onRemove={() => setList(list.toSpliced(at, 1))}
        />
      ))}
      <Button icon={Plus} onClick={() => setList([...list, questionForm()])}>
        Add a question
      </Button>
      <LongField
        label="Guidelines"
        help="Markdown, which reviewers open beside the record."
        {...field('guidelines')}
      />
    </div>
  );
}

function tellSaved({ path, obstacle }: SavedRubric): void {
  if (!obstacle) toast(`Saved ${path}`);
  else toastError(`The rubric has changed in the workspace, but not in ${path}: ${obstacle}.`);
}

function BuilderDialog({ file, target }: OpenedRubric): ReactElement {
  const { workspace, catalogue } = useSession();
  // One press of Escape must not cost a long rubric.
  const storedAs = `rubric form ${workspace?.path} ${target?.key} ${target?.revision}`;
  const [isResumed, setResumed] = useState(() => recall(storedAs) !== undefined);
  const [form, setForm] = useRemembered(storedAs, formOf(file));
  const [savesElsewhere, setSavesElsewhere] = useState(false);
  const [idsInUse] = useState(() => catalogue.questions.map(({ id }) => id));

  const questions = questionsOfForm(form, file, idsInUse);
  const lacking = whatIsLacking(form, questions);
  const text = JSON.stringify(fileOf(form, file, questions));
  const settled = useDebounced(text, TRY_AFTER_MS);
  const rubric: JsonObject = JSON.parse(settled);
  const {
    data: trial,
    error,
    isPlaceholderData,
  } = useQuery({
    ...engineQuery('tryRubric', { rubric, key: target?.key }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  // What saving does to stored answers has to be on screen first.
  const isTried = text === settled && !isPlaceholderData && trial?.faults.length === 0;

  const create = async (): Promise<SavedRubric | undefined> => {
    const [folder] = savesElsewhere ? await call('choose', { what: 'folder' }) : [];
    if (savesElsewhere && folder === undefined) return undefined;
    return await call('createRubric', { rubric, folder }).catch((refusal) => {
      const { code, message } = toFailure(refusal);
      if (code !== 'unavailable') throw refusal;
      setSavesElsewhere(true);
      throw new WinnowError(code, message, { details: ['A rubric works from any folder.'] });
    });
  };
  const save = async (): Promise<boolean> => {
    const saved = target ? await call('changeRubric', { ...target, rubric }) : await create();
    if (!saved) return false;
    forget(storedAs);
    await refreshAll();
    tellSaved(saved);
    return true;
  };
  const discard = (): void => {
    setForm(formOf(file));
    setResumed(false);
  };

  const fileName = form.name.trim() ? rubricFileName(form.name) : 'a file';
  return (
    <FormDialog
      title={target ? `Edit the rubric ${file.name}` : 'New rubric'}
      description={
        target
          ? 'Changes are saved in its file. A new label, help or order keeps every answer.'
          : `Ask your own questions about each record. They are saved beside the data as ${fileName}.`
      }
      action={savesElsewhere ? 'Save in another folder…' : 'Save'}
      disabled={!isTried || lacking !== undefined}
      error={error}
      onSubmit={save}
      onClose={closeBuilder}
    >
      {isResumed && (
        <Notice action={{ label: 'Discard them', onClick: discard }}>
          These are the changes that you left unsaved.
        </Notice>
      )}
      <div className="rubric-builder">
        <RubricFields {...{ form, questions }} records={trial?.records} onChange={setForm} />
        <Preview questions={questions} guidelines={form.guidelines} />
      </div>
      <div className="builder-outcome" role="status">
        {lacking ? <p className="muted">{lacking}</p> : trial && <Outcome trial={trial} />}
      </div>
    </FormDialog>
  );
}

/** Offers the builder's commands on every screen, and shows it once it is opened. */
export function RubricBuilder(): ReactElement | null {
  const { opened, choices } = useBuilder();
  useCommands({ newRubric, editRubric: chooseRubricToEdit });
  if (opened) return <BuilderDialog {...opened} />;
  if (!choices) return null;
  return (
    <Dialog title="Edit a rubric" onClose={closeBuilder}>
      <div className="card">
        {choices.map(({ key, name }) => (
          <button key={key} type="button" className="list-row" onClick={() => editRubric(key)}>
            {name}
          </button>
        ))}
      </div>
    </Dialog>
  );
}
