import { type ReactElement, useId } from 'react';
import { TextField } from '../../ui/Field.tsx';

interface ColumnFieldProps {
  label: string;
  help: string;
  /** These are offered. Any other key, or a path such as `$.meta.source`, can be typed. */
  columns: string[];
  value: string;
  onChange(name: string): void;
}

export function ColumnField({ columns, ...field }: ColumnFieldProps): ReactElement {
  const list = useId();
  return (
    <>
      <TextField {...field} list={list} placeholder="A key, a column or a $.path" />
      <datalist id={list}>
        {columns.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </>
  );
}
