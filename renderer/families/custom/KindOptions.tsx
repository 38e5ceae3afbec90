// The parts of a kind file that most users leave as they are.
import type { ReactElement } from 'react';
import { columnNameOf, type SampleColumn } from '#shared/families/custom/kind-file.ts';
import { markOn } from '#shared/families/custom/marks.ts';
import { CheckField, fieldsOf, LongField, TextField, tickOf } from '../../ui/Field.tsx';
import { TextSource } from '../../ui/TextSource.tsx';
import type { KindForm } from './kind-form.ts';

interface ColumnListProps {
  label: string;
  columns: SampleColumn[];
  chosen: string[];
  onChange(pointers: string[]): void;
}

function ColumnList({ label, columns, chosen, onChange }: ColumnListProps): ReactElement {
  return (
    <fieldset className="column-list">
      <legend>{label}</legend>
      <div>
        {columns.map(({ pointer }) => (
          <CheckField key={pointer} {...tickOf(pointer, chosen, onChange)}>
            {columnNameOf(pointer)}
          </CheckField>
        ))}
      </div>
    </fieldset>
  );
}

interface KindOptionsProps {
  form: KindForm;
  columns: SampleColumn[];
  onChange(form: KindForm): void;
}

export function KindOptions({ form, columns, onChange }: KindOptionsProps): ReactElement {
  const field = fieldsOf(form, onChange);
  return (
    <div className="scroll stack kind-options">
      <TextField label="Call these records" {...field('label')} />
      <TextField label="Name in queries" {...field('name')} />
      <LongField label="Checklist, one fault a line" rows={3} {...field('checks')} />
      <ColumnList
        label="Also shown in the queue, up to six"
        columns={columns.filter(({ pointer }) => !markOn(form.marks, pointer))}
        chosen={form.inQueue}
        onChange={(inQueue) => onChange({ ...form, inQueue })}
      />
      <ColumnList
        label="A record of this kind has these, besides its prompt and answer"
        columns={columns}
        chosen={form.recognisedBy}
        onChange={(recognisedBy) => onChange({ ...form, recognisedBy })}
      />
      <TextSource
        label="Schema"
        placeholder="Optional: a JSON Schema, draft-07 or 2020-12, that each record must meet"
        text={form.schemaText}
        onChange={(schemaText) => onChange({ ...form, schemaText })}
      />
    </div>
  );
}
