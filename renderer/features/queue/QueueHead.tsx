// biome-ignore-all lint/a11y/useSemanticElements: rows are positioned freely, which table elements do not allow
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active row

import { ArrowDown, ArrowUp } from 'lucide-react';
import type { CSSProperties, KeyboardEvent, ReactElement } from 'react';
import type { QueueColumn } from './columns.tsx';
import type { QueueColumns } from './use-columns.ts';
import { type QueueTable, useQueueTable } from './use-queue-table.ts';

const SORT_NAMES = { asc: 'ascending', desc: 'descending' } as const;
const RESIZE_STEPS: Record<string, number> = { ArrowLeft: -24, ArrowRight: 24 };

interface HeaderCellProps {
  header: ReturnType<QueueTable['getFlatHeaders']>[number];
  info: QueueColumn;
}

function HeaderCell({ header, info }: HeaderCellProps): ReactElement {
  const { column } = header;
  const sorted = column.getIsSorted();
  const resizeByKey = (event: KeyboardEvent): void => {
    const step = event.shiftKey ? RESIZE_STEPS[event.key] : undefined;
    if (step)
      header.table.setColumnSizing((sizes) => ({ ...sizes, [column.id]: column.getSize() + step }));
  };
  const label = <span className="truncate">{info.label}</span>;
  const inSearch = `In a search, this column is ${info.field}:`;
  return (
    <div
      role="columnheader"
      data-column={info.id}
      title={inSearch}
      aria-sort={sorted ? SORT_NAMES[sorted] : undefined}
    >
      {column.getCanSort() ? (
        <button
          type="button"
          className="row"
          title={`Sort. Shift and the arrow keys change the width.\n${inSearch}`}
          onClick={column.getToggleSortingHandler()}
          onKeyDown={resizeByKey}
        >
          {label}
          {sorted && (sorted === 'asc' ? <ArrowUp aria-hidden /> : <ArrowDown aria-hidden />)}
        </button>
      ) : (
        label
      )}
      {info.size > 0 && (
        <div
          className="column-resizer"
          aria-hidden
          onMouseDown={header.getResizeHandler()}
          onDoubleClick={() => column.resetSize()}
        />
      )}
    </div>
  );
}

interface QueueHeadProps {
  columns: QueueColumns;
  style: CSSProperties;
}

export function QueueHead({ columns, style }: QueueHeadProps): ReactElement {
  const headers = useQueueTable(columns).getFlatHeaders();
  return (
    <div role="row" aria-rowindex={1} className="queue-row queue-head" style={style}>
      {columns.shown.map((info) => {
        const header = headers.find(({ column }) => column.id === info.id);
        return header && <HeaderCell key={info.id} header={header} info={info} />;
      })}
    </div>
  );
}
