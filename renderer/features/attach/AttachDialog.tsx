// Joins the columns of a chosen file to the records, and shows beforehand how many would match.
import './attach.css';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { type AttachReport, describeJoin, remarksOnJoin } from '#shared/attachments.ts';
import type { RequestOf } from '#shared/contract.ts';
import type { ReadingOptions, ReadingQuestion } from '#shared/reading-options.ts';
import { countOf } from '#shared/wording.ts';
import { callUntilAborted, useEngine } from '../../app/engine.ts';
import { runJob } from '../../app/jobs.ts';
import { toast } from '../../app/toasts.ts';
import { ChoiceField, TextField, useFields } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { useDebounced } from '../../ui/hooks.ts';
import { Notice } from '../../ui/Notice.tsx';
import { useAttaching } from './start.ts';

const TYPING_PAUSE_MS = 300;

function JoinPreview({ report }: { report: AttachReport }): ReactElement {
  const { matched, unmatched, recordsWithoutRow, columns } = report;
  const isWhole = matched > 0 && unmatched + recordsWithoutRow === 0;
  return (
    <Notice tone={isWhole ? 'success' : 'warning'}>
      <strong>{describeJoin(report)}</strong>
      {matched > 0 && (
        <p className="attached-names">
          {columns.map((name) => (
            <code key={name}>{name}</code>
          ))}
        </p>
      )}
      <ul>
        {remarksOnJoin(report).map((remark) => (
          <li key={remark}>{remark}</li>
        ))}
      </ul>
    </Notice>
  );
}

interface ReadingFieldProps {
  question: ReadingQuestion;
  options: ReadingOptions;
  onChange(options: ReadingOptions): void;
}

function ReadingField({ question, options, onChange }: ReadingFieldProps): ReactElement {
  const isSheet = question.option === 'sheets';
  return (
    <ChoiceField
      label={isSheet ? 'Sheet' : 'Encoding'}
      help={isSheet ? undefined : 'The file is not UTF-8. Choose the line that reads right.'}
      options={question.choices.map(({ value, label, example }) => [value, `${label}: ${example}`])}
      value={options.sheets?.[0] ?? options.encoding ?? ''}
      onChange={(value) => onChange(isSheet ? { sheets: [value] } : { encoding: value })}
    />
  );
}

/** It reads the whole file and every record, so it is not repeated when the records change. */
function usePreview(request: RequestOf<'previewAttachment'>) {
  return useQuery({
    queryKey: ['previewAttachment', request],
    queryFn: ({ signal }) => callUntilAborted('previewAttachment', request, signal),
    enabled: request.on !== '',
    gcTime: 0,
    meta: { isOfDisk: true },
  });
}

function AttachForm({ path }: { path: string }): ReactElement {
  const [options, setOptions] = useState<ReadingOptions>({});
  const [chosenKey, setKey] = useState<string>();
  const [form, field] = useFields({ to: '', query: '', prefix: '' });
  const { name, question } = useEngine('readAttachChoices', { path, options: {} }).data ?? {};
  const choices = useEngine('readAttachChoices', { path, options });
  const { columns = [], recordKeys = [], likelyKey = '' } = choices.data ?? {};
  const on = chosenKey ?? likelyKey;
  const settled = useDebounced(form, TYPING_PAUSE_MS);
  const request = {
    path,
    options,
    on,
    to: settled.to || undefined,
    query: settled.query,
    prefix: settled.prefix.trim(),
  };
  const preview = usePreview(request);
  const attach = async (): Promise<void> => {
    const report = await runJob('Attaching', 'attachFile', request);
    toast(
      `Attached ${countOf(report.columns.length, 'column')} to ${countOf(report.records, 'record')}.`,
    );
  };
  return (
    <FormDialog
      title={name ? `Attach the columns of ${name}` : 'Attach columns'}
      description="Each row's values go beside the records that have its key. The records, their files and their verdicts stay as they are."
      action="Attach"
      disabled={!preview.data?.matched || settled !== form}
      error={choices.error ?? preview.error}
      onSubmit={attach}
      onClose={() => useAttaching.setState({ path: undefined })}
    >
      {question && <ReadingField question={question} options={options} onChange={setOptions} />}
      <div className="attach-options">
        <ChoiceField
          label="Key in the file"
          options={columns.map((column) => [column, column])}
          disabled={columns.length === 0}
          value={on}
          onChange={setKey}
        />
        <ChoiceField
          label="Key in the records"
          options={[
            ['', 'The same name'],
            ...recordKeys.map((key): [string, string] => [key, key]),
          ]}
          {...field('to')}
        />
        <TextField label="Only records that match" placeholder="All records" {...field('query')} />
        <TextField label="Prefix for the names" placeholder="None" {...field('prefix')} />
      </div>
      <div className="attach-preview" role="status">
        {preview.data && <JoinPreview report={preview.data} />}
        {preview.isLoading && <Notice>Matching the rows to the records…</Notice>}
      </div>
    </FormDialog>
  );
}

export function AttachDialog(): ReactElement | null {
  const { path } = useAttaching();
  return path === undefined ? null : <AttachForm key={path} path={path} />;
}
