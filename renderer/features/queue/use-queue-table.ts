import {
  type ColumnSizingState,
  type ColumnVisibilityState,
  functionalUpdate,
  type ReactTable,
  type SortingState,
  useTable,
} from '@tanstack/react-table';
import { useMemo, useState } from 'react';
import type { KindInfo } from '#shared/kinds.ts';
import { BY_ID } from '#shared/queue.ts';
import { useNavigation } from '../../app/navigation.ts';
import { useRemembered } from '../../ui/remembered.ts';
import { columnsFor, FEATURES } from './columns.tsx';
import type { PathColumn } from './use-key-columns.ts';
import type { PlacedRow } from './use-queue-window.ts';

export type QueueTable = ReactTable<typeof FEATURES, PlacedRow>;

/** The table holds only the rows in view. Column widths and choices are remembered for each kind. */
export function useQueueTable(
  kind: KindInfo | undefined,
  rows: PlacedRow[],
  keys: PathColumn[],
): QueueTable {
  // The id column is as wide as the longest id seen so far, until the user drags it.
  const [idLength, setIdLength] = useState(0);
  const longest = Math.max(...rows.map(({ id }) => id.length));
  if (longest > idLength) setIdLength(longest);
  const columns = useMemo(() => columnsFor(kind, idLength, keys), [kind, idLength, keys]);
  const sort = useNavigation((navigation) => navigation.sort);
  const sorting = useMemo<SortingState>(() => [{ id: sort.column, desc: sort.descending }], [sort]);
  const [columnSizing, setSizing] = useRemembered<ColumnSizingState>(`widths ${kind?.name}`, {});
  const [columnVisibility, setVisibility] = useRemembered<ColumnVisibilityState>(
    `columns ${kind?.name}`,
    Object.fromEntries(columns.map(({ id, hiddenAtFirst }) => [id, !hiddenAtFirst])),
  );

  return useTable({
    features: FEATURES,
    columns,
    data: rows,
    getRowId: ({ index }) => String(index),
    manualSorting: true,
    enableMultiSort: false,
    enableSortingRemoval: false,
    columnResizeMode: 'onChange',
    state: { sorting, columnSizing, columnVisibility },
    onColumnSizingChange: setSizing,
    onColumnVisibilityChange: setVisibility,
    onSortingChange(update) {
      const [first] = functionalUpdate(update, sorting);
      useNavigation.setState({
        sort: first ? { column: first.id, descending: first.desc } : BY_ID,
        openQueue: undefined,
      });
    },
  });
}
