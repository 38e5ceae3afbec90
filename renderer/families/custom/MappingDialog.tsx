// The user marks what each column of a file is for, and sees a row as the audit screen will show it.
import './mapping.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { toFailure, WinnowError } from '#shared/errors.ts';
import {
  KIND_FILE_SUFFIX,
  type KindDraft,
  type KindTrial,
  type Marks,
} from '#shared/families/custom/kind-file.ts';
import { countOf } from '#shared/wording.ts';
import { call, engineQuery } from '../../app/engine.ts';
import { Question } from '../../app/shell/ImportQuestionDialog.tsx';
import { toastError } from '../../app/toasts.ts';
import { Turns } from '../../features/conversation/Turns.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { CheckField } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { useDebounced } from '../../ui/hooks.ts';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { ScrollArea } from '../../ui/ScrollArea.tsx';
import { Tabs } from '../../ui/Tabs.tsx';
import { KindOptions } from './KindOptions.tsx';
import { definitionOf, formOf, type KindForm } from './kind-form.ts';
import { closeMapping, importMapped, mapColumns, type Source, useMapping } from './mapping.ts';
import { SampleTable } from './SampleTable.tsx';

/** These answers come from the file, and are not asked for again when the workspace changes. */
const FROM_FILE = { meta: { isOfDisk: true }, gcTime: 0, placeholderData: keepPreviousData };
const TRY_AFTER_MS = 120;

function unmarked({ prompt, answer, parsed, conversation }: Marks): string {
  if (conversation.length > 0) return '';
  const lacking = [!prompt[0] && 'the prompt', !answer[0] && !parsed[0] && 'the answer'];
  return lacking.filter(Boolean).join(' and ');
}

function Outcome(props: { trial: KindTrial; marks: Marks; draft: KindDraft }): ReactElement {
  const { trial, marks, draft } = props;
  const { sampled, mayLackHeader } = draft;
  const { faults, recognised, withErrors, errors } = trial;
  if (faults.length > 0) return <Notice tone="danger">{faults.join(' ')}</Notice>;
  if (mayLackHeader)
    return (
      <Notice tone="warning">
        These column names look like data. If they are, tick “The first row is data”, or that row is
        not imported.
      </Notice>
    );
  if (unmarked(marks))
    return (
      <Notice tone="warning">
        Mark {unmarked(marks)}. Otherwise rows can be judged, but exported only whole.
      </Notice>
    );
  const tried = `the first ${countOf(sampled, 'row')}`;
  if (withErrors === 0 && recognised === sampled)
    return <Notice tone="success">There are no errors in {tried}.</Notice>;
  return (
    <Notice tone="warning">
      Of {tried}, {recognised < sampled && `${sampled - recognised} would not be recognised and `}
      {withErrors} would be imported with errors. {errors.join(' ')}
    </Notice>
  );
}

interface MappingFormProps {
  source: Source;
  draft: KindDraft;
  onNoHeader(hasNoHeader: boolean): void;
}

function MappingForm({ source, draft, onNoHeader }: MappingFormProps): ReactElement {
  const { path, columns } = draft;
  const [edited, setEdited] = useState({ draft, form: formOf(draft) });
  // Without its header, a table has other columns, and so other guesses.
  if (edited.draft !== draft) setEdited({ draft, form: formOf(draft) });
  const { form } = edited;
  const setForm = (changed: KindForm): void => setEdited({ draft, form: changed });
  const [row, setRow] = useState(0);
  const [tab, setTab] = useState<'preview' | 'options'>('preview');
  const [savesElsewhere, setSavesElsewhere] = useState(false);

  const sample = { ...source, only: path };
  const settled = useDebounced(edited, TRY_AFTER_MS);
  const { data: trial, error } = useQuery({
    ...FROM_FILE,
    queryKey: ['tryKind', sample, settled.form],
    queryFn: () => call('tryKind', { ...sample, definition: definitionOf(settled.form, draft) }),
    enabled: settled.draft === draft,
  });
  const save = async (): Promise<boolean> => {
    const definition = definitionOf(form, draft);
    const [folder] = savesElsewhere ? await call('choose', { what: 'folder' }) : [];
    if (savesElsewhere && folder === undefined) return false;
    await call('createKind', { ...sample, definition, folder }).catch((refusal) => {
      const { code, message } = toFailure(refusal);
      if (code !== 'unavailable') throw refusal;
      setSavesElsewhere(true);
      const details = ['Your marks are kept. The kind file works from any other folder too.'];
      throw new WinnowError(code, message, { details });
    });
    importMapped(source, form.name, { isBesideData: !savesElsewhere }).catch(toastError);
    return true;
  };

  const preview = trial?.previews[row];
  return (
    <FormDialog
      title={`Mark the columns of ${path}`}
      description={`Say where the prompt and the answer are. The marks are saved beside the data as ${form.name}${KIND_FILE_SUFFIX}, and hold for every file with these columns.`}
      action={savesElsewhere ? 'Save in another folder and import…' : 'Save and import'}
      onSubmit={save}
      onClose={closeMapping}
    >
      <div className="mapping">
        <SampleTable
          columns={columns}
          marks={form.marks}
          row={row}
          onMarks={(marks) => setForm({ ...form, marks })}
          onRow={setRow}
        />
        <div className="mapping-side">
          <Tabs
            label="Preview and options"
            tabs={[
              { id: 'preview', label: `Preview of row ${row + 1}` },
              { id: 'options', label: 'Name, checklist and schema' },
            ]}
            current={tab}
            onChange={(id) => setTab(id)}
          >
            {tab === 'options' ? (
              <KindOptions form={form} columns={columns} onChange={setForm} />
            ) : (
              <ScrollArea key={row} label="Preview">
                {preview && <Turns {...preview} />}
              </ScrollArea>
            )}
          </Tabs>
        </div>
      </div>
      {draft.isTable && (
        <CheckField checked={source.options?.hasNoHeader === true} onChange={onNoHeader}>
          The first row is data, not a header
        </CheckField>
      )}
      <div className="mapping-outcome" role="status">
        {error ? (
          <Refusal error={error} />
        ) : (
          trial && <Outcome trial={trial} marks={form.marks} draft={draft} />
        )}
      </div>
    </FormDialog>
  );
}

function ForSource({ given }: { given: Source }): ReactElement | null {
  const [source, setSource] = useState(given);
  const { data: draft, error } = useQuery({ ...engineQuery('draftKind', source), ...FROM_FILE });
  const onNoHeader = (hasNoHeader: boolean): void =>
    setSource({ ...source, options: { ...source.options, hasNoHeader } });
  const question = error && toFailure(error).question;
  if (question)
    return (
      <Question
        question={question}
        action="Continue"
        onAnswer={(answer) =>
          mapColumns({ ...source, only: question.path, options: { ...source.options, ...answer } })
        }
        onClose={closeMapping}
      />
    );
  if (draft) return <MappingForm source={source} draft={draft} onNoHeader={onNoHeader} />;
  return (
    error && (
      <Dialog title="There are no columns to mark" onClose={closeMapping}>
        <Refusal error={error} />
      </Dialog>
    )
  );
}

export function MappingDialog(): ReactElement | null {
  const { source } = useMapping();
  return source ? <ForSource key={JSON.stringify(source)} given={source} /> : null;
}
