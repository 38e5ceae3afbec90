import { type ReactElement, useState } from 'react';
import { useEngine } from '../../app/engine.ts';
import { ChoiceField } from '../../ui/Field.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';

export interface ReportChoice {
  isParquet: boolean;
  idColumn?: string;
}

interface ReportDialogProps {
  query: string;
  onSave(choice: ReportChoice): void;
}

export function ReportDialog({ query, onSave }: ReportDialogProps): ReactElement {
  const [format, setFormat] = useState('csv');
  const [idColumn, setIdColumn] = useState('');
  const keys = useEngine('listKeyColumns', { query }).data ?? [];
  return (
    <FormDialog
      title="Audit report"
      description="A row for each record that the query selects, with its verdict, flags, reviewer, notes and findings."
      action="Save…"
      onSubmit={async () =>
        onSave({ isParquet: format === 'parquet', idColumn: idColumn || undefined })
      }
    >
      <ChoiceField
        label="Format"
        options={[
          ['csv', 'CSV, for a spreadsheet'],
          ['parquet', 'Parquet, for DuckDB or Spark'],
        ]}
        value={format}
        onChange={setFormat}
      />
      <ChoiceField
        label="Id"
        help="By this, the report's rows are joined to your corpus."
        options={[
          ['', "The record's own id"],
          ...keys.map(({ name }): [string, string] => [name, name]),
        ]}
        value={idColumn}
        onChange={setIdColumn}
      />
    </FormDialog>
  );
}
