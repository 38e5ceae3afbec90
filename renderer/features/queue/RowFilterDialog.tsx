// The keyboard's way to filter by one of a row's values.
import type { ReactElement } from 'react';
import type { QueueRow } from '#shared/queue.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import type { QueueColumn } from './columns.tsx';

interface RowFilterDialogProps {
  row: QueueRow;
  columns: QueueColumn[];
  onFilter(term: string): void;
  onClose(): void;
}

export function RowFilterDialog(props: RowFilterDialogProps): ReactElement {
  const { row, columns, onFilter, onClose } = props;
  const values = columns.flatMap(({ label, valuesOf }) =>
    valuesOf(row).flatMap(({ text, term }) => (term ? [[term, { label, text }] as const] : [])),
  );
  const choose = (term: string): void => {
    onClose();
    onFilter(term);
  };
  return (
    <Dialog
      title="Filter by a value"
      description={`These are the values of ${row.id}.`}
      onClose={onClose}
    >
      {values.length === 0 && <p>This row has no value to filter by. Choose more columns first.</p>}
      <ul className="row-values">
        {[...new Map(values)].map(([term, { label, text }]) => (
          <li key={term} className="row">
            <span className="truncate" title={term}>
              <span className="muted">{label}</span> {text}
            </span>
            <Button
              small
              className="push"
              label={`Only these: ${label} ${text}`}
              onClick={() => choose(term)}
            >
              Only these
            </Button>
            <Button small label={`Leave out: ${label} ${text}`} onClick={() => choose(`-${term}`)}>
              Leave out
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
