// Teaches Winnow a format from a sample of it: where things are, what to tick, and a schema.
import './new-kind.css';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { WinnowError } from '#shared/errors.ts';
import {
  KIND_FILE_SUFFIX,
  type KindDefinition,
  type KindDraft,
  type KindTrial,
} from '#shared/families/custom/kind-file.ts';
import { describePointer } from '#shared/json/pointer.ts';
import { isObject, type JsonObject } from '#shared/json/value.ts';
import { countOf, humanise, slugOf } from '#shared/wording.ts';
import { call, useEngine } from '../../app/engine.ts';
import { reportImport } from '../../app/import-report.ts';
import { runJob } from '../../app/jobs.ts';
import { showSection } from '../../app/navigation.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import {
  CheckField,
  ChoiceField,
  fieldsOf,
  LongField,
  linesOf,
  TextField,
  tickOf,
} from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { useDebounced } from '../../ui/hooks.ts';
import { Notice, Refusal } from '../../ui/Notice.tsx';
import { TextSource } from '../../ui/TextSource.tsx';
import { useKindSample } from './sample.ts';

const PLACES = {
  id: 'Id',
  prompt: 'Prompt',
  raw_output: 'Raw output',
  parsed_output: 'Parsed output',
} as const;

const close = (): void => useKindSample.setState({ token: undefined });

interface Form extends KindDefinition {
  checks: string;
  schemaText: string;
}

function parseSchema(text: string): JsonObject {
  try {
    const schema = JSON.parse(text.trim() || '{}');
    if (isObject(schema)) return schema;
    throw new Error('It is not an object');
  } catch (error) {
    throw new WinnowError('refused', `The schema is broken: ${(error as Error).message}.`);
  }
}

function definitionOf({ checks, schemaText, ...definition }: Form): JsonObject {
  const checklist = [...new Set(linesOf(checks))].map((label, index) => ({
    id: slugOf(label).replaceAll('-', '_') || `check_${index + 1}`,
    label,
  }));
  return JSON.parse(JSON.stringify({ ...definition, checklist, schema: parseSchema(schemaText) }));
}

function Trial({ trial, sampled }: { trial: KindTrial; sampled: number }): ReactElement {
  const { faults, recognised, withErrors, errors } = trial;
  if (faults.length > 0) return <Notice tone="danger">{faults.join(' ')}</Notice>;
  return (
    <Notice tone={withErrors > 0 || recognised < sampled ? 'warning' : 'success'}>
      {recognised} of the first {countOf(sampled, 'record')} would be recognised,{' '}
      {withErrors === 0 ? 'none' : withErrors} with errors. {errors.join(' ')}
    </Notice>
  );
}

interface PlaceListProps {
  label: string;
  places: KindDraft['places'];
  chosen: string[];
  onChange(pointers: string[]): void;
}

function PlaceList({ label, places, chosen, onChange }: PlaceListProps): ReactElement {
  return (
    <fieldset className="place-list">
      <legend>{label}</legend>
      <div>
        {places.map(({ pointer, example }) => (
          <CheckField key={pointer} {...tickOf(pointer, chosen, onChange)}>
            <code title={example}>{pointer.slice(1)}</code>
          </CheckField>
        ))}
      </div>
    </fieldset>
  );
}

function KindForm({ token, draft }: { token: string; draft: KindDraft }): ReactElement {
  const { definition, file, sampled, places } = draft;
  const [form, setForm] = useState<Form>({
    ...definition,
    checks: definition.checklist?.map(({ label }) => label).join('\n') ?? '',
    schemaText: JSON.stringify(definition.schema, null, 2),
  });
  const change = (part: Partial<Form>): void => setForm({ ...form, ...part });
  const field = fieldsOf(form, setForm);
  const settled = useDebounced(form, 250);
  const { data: trial, error } = useQuery({
    queryKey: ['tryKind', token, settled],
    queryFn: () => call('tryKind', { sample: token, definition: definitionOf(settled) }),
    placeholderData: keepPreviousData,
  });
  const create = async (): Promise<void> => {
    await call('createKind', { sample: token, definition: definitionOf(form) });
    reportImport(await runJob('Importing', 'importFiles', { paths: [token] }));
    showSection(form.name);
  };
  const options: [string, string][] = [
    ['', 'None'],
    ...places.map(({ pointer, example }): [string, string] => [
      pointer,
      `${pointer.slice(1)}: ${example}`,
    ]),
  ];
  const columnFor = (pointer: string) => ({ pointer, label: humanise(describePointer(pointer)) });
  return (
    <FormDialog
      wide
      title={`Teach Winnow ${file}`}
      description={`These are guesses from the file. They are saved beside it as ${form.name}${KIND_FILE_SUFFIX}, which you can edit later.`}
      action="Save and import"
      onSubmit={create}
      onClose={close}
    >
      <div className="kind-form">
        <TextField label="Call these records" required {...field('label')} />
        <TextField label="Name in queries" required {...field('name')} />
        {(Object.keys(PLACES) as (keyof typeof PLACES)[]).map((key) => (
          <ChoiceField
            key={key}
            label={PLACES[key]}
            options={options}
            value={form[key] ?? ''}
            onChange={(pointer) => change({ [key]: pointer || undefined })}
          />
        ))}
        <PlaceList
          label="Hidden text, which the answer must not repeat"
          places={places}
          chosen={form.hidden ?? []}
          onChange={(hidden) => change({ hidden })}
        />
        <PlaceList
          label="Columns in the queue"
          places={places}
          chosen={form.columns?.map(({ pointer }) => pointer) ?? []}
          onChange={(pointers) => change({ columns: pointers.map(columnFor) })}
        />
        <PlaceList
          label="Recognised by having"
          places={places}
          chosen={form.recognise.has}
          onChange={(has) => change({ recognise: { has } })}
        />
        <LongField label="Checklist, one fault a line" rows={4} {...field('checks')} />
      </div>
      <details>
        <summary>JSON Schema: made from the sample, unless you put your own here</summary>
        <TextSource
          label="Schema"
          placeholder="Draft-07 or 2020-12"
          text={form.schemaText}
          onChange={(schemaText) => change({ schemaText })}
        />
      </details>
      {error ? <Refusal error={error} /> : trial && <Trial trial={trial} sampled={sampled} />}
    </FormDialog>
  );
}

function ForSample({ token }: { token: string }): ReactElement | null {
  const { data: draft, error } = useEngine('draftKind', { sample: token });
  if (draft) return <KindForm token={token} draft={draft} />;
  return (
    error && (
      <Dialog title="This file cannot be a sample" onClose={close}>
        <Refusal error={error} />
      </Dialog>
    )
  );
}

export function NewKindDialog(): ReactElement | null {
  const { token } = useKindSample();
  return token ? <ForSample key={token} token={token} /> : null;
}
