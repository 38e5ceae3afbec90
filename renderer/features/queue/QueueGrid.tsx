// biome-ignore-all lint/a11y/useSemanticElements: rows are positioned freely, which table elements do not allow
// biome-ignore-all lint/a11y/useFocusableInteractive: the grid keeps the focus and names its active row
// biome-ignore-all lint/a11y/useKeyWithClickEvents: the grid handles the keys for its rows

import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type ReactNode,
  useState,
} from 'react';
import { type OwnKeys, useOwnKeys } from '../../app/commands/own-keys.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { Pending } from '../../ui/States.tsx';
import { QueueHead } from './QueueHead.tsx';
import { RowFilterDialog } from './RowFilterDialog.tsx';
import { gridOf } from './row-layout.ts';
import { useChoosing } from './use-choosing.ts';
import type { ChosenRows } from './use-chosen.ts';
import type { QueueColumns } from './use-columns.ts';
import type { PlacedRow, QueueWindow } from './use-queue-window.ts';

const LIST_KEYS: OwnKeys = {
  title: 'In the list',
  keys: [
    { keys: 'Enter', label: 'Open the highlighted record' },
    { keys: 'Home', label: 'Go to the first row' },
    { keys: 'End', label: 'Go to the last row' },
  ],
};

function termClickedIn({ target, altKey }: MouseEvent): string | undefined {
  const term =
    target instanceof Element && target.closest('[data-term]')?.getAttribute('data-term');
  if (!term) return undefined;
  return altKey ? `-${term}` : term;
}

function handleKey(
  event: KeyboardEvent,
  { active, rowsInView, length = 0, moveTo, open }: QueueWindow,
): void {
  const targets: Record<string, number | undefined> = {
    ArrowDown: active + 1,
    ArrowUp: active - 1,
    PageDown: active + rowsInView - 1,
    PageUp: active - rowsInView + 1,
    Home: 0,
    End: length - 1,
  };
  const target = targets[event.key];
  if (event.target !== event.currentTarget || (target === undefined && event.key !== 'Enter'))
    return;
  event.preventDefault();
  if (target === undefined) open(active);
  else moveTo(target);
}

interface QueueGridProps {
  label: string;
  columns: QueueColumns;
  view: QueueWindow;
  /** It is absent for a list on which nothing can be done in bulk. */
  chosen?: ChosenRows;
  empty: ReactNode;
  onFilter(term: string): void;
}

export function QueueGrid(props: QueueGridProps): ReactElement {
  const { label, columns, view, chosen, empty, onFilter } = props;
  const { scroller, active, activeRow, layout, length } = view;
  const [rowToFilterBy, setRowToFilterBy] = useState<PlacedRow>();
  const move = (by: number): void => {
    scroller.current?.focus();
    view.moveTo(active + by);
  };
  useOwnKeys(LIST_KEYS);
  const choosing = useChoosing(view, chosen);
  useCommands({
    next: () => move(1),
    previous: () => move(-1),
    select: chosen && (() => choosing.toggle(active)),
    selectAll: chosen?.chooseAll,
    filterByRow: activeRow && (() => setRowToFilterBy(activeRow)),
  });

  const click = (event: MouseEvent, index: number): void => {
    if (choosing.takeClick(event, index)) return;
    const term = termClickedIn(event);
    if (term) onFilter(term);
    else view.open(index);
  };
  const { gridTemplateColumns, minWidth } = gridOf(columns, layout);

  return (
    <div className="queue">
      <div
        ref={scroller}
        role="grid"
        data-chooses={chosen !== undefined}
        data-layout={layout.name}
        tabIndex={0}
        aria-label={label}
        aria-rowcount={(length ?? 0) + 1}
        aria-activedescendant={
          view.rows.some(({ index }) => index === active) ? `queue-row-${active}` : undefined
        }
        onKeyDown={(event) => choosing.takeKey(event) || handleKey(event, view)}
      >
        <QueueHead columns={columns} style={{ gridTemplateColumns, minWidth }} />
        <div role="rowgroup" style={{ height: view.height, minWidth }}>
          {view.rows.map((row) => {
            const { index, key, id } = row;
            return (
              <div
                key={index}
                id={`queue-row-${index}`}
                role="row"
                className="queue-row"
                aria-rowindex={index + 2}
                aria-selected={index === active}
                style={{ gridTemplateColumns, top: view.topOf(index), height: layout.height }}
                data-chosen={chosen?.has(key)}
                onClick={(event) => click(event, index)}
              >
                {columns.shown.map((column, place) => (
                  <div key={column.id} role="gridcell" data-column={column.id}>
                    {chosen && place === 0 && (
                      <input
                        type="checkbox"
                        tabIndex={-1}
                        aria-label={`Select ${id}`}
                        checked={chosen.has(key)}
                        readOnly
                      />
                    )}
                    {column.draw(row)}
                  </div>
                ))}
              </div>
            );
          })}
        </div>
      </div>
      {rowToFilterBy && (
        <RowFilterDialog
          row={rowToFilterBy}
          columns={columns.shown}
          onFilter={onFilter}
          onClose={() => setRowToFilterBy(undefined)}
        />
      )}
      {!length && !view.error && (
        <div className="queue-message">{length === 0 ? empty : <Pending />}</div>
      )}
    </div>
  );
}
