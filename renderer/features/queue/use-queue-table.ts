import {
  type ColumnDef,
  columnResizingFeature,
  columnSizingFeature,
  functionalUpdate,
  type ReactTable,
  rowSortingFeature,
  type SortingState,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { useMemo } from 'react';
import { BY_ID } from '#shared/queue.ts';
import { useNavigation } from '../../app/navigation.ts';
import type { QueueColumn } from './columns.tsx';
import type { QueueColumns } from './use-columns.ts';

const FEATURES = tableFeatures({ columnSizingFeature, columnResizingFeature, rowSortingFeature });
const NO_ROWS: object[] = [];

export type QueueTable = ReactTable<typeof FEATURES, object>;

function definitionOf({ id, size, sorts }: QueueColumn): ColumnDef<typeof FEATURES, object> {
  return {
    id,
    size,
    minSize: Math.min(size, 60),
    // SQL does the sorting. The accessor only tells the table that the column has a value.
    accessorFn: () => id,
    enableSorting: sorts !== undefined,
    sortDescFirst: sorts === 'most first',
  };
}

/** The table sorts and resizes the columns. It needs no rows for that. */
export function useQueueTable({ all, widths, setWidths }: QueueColumns): QueueTable {
  const columns = useMemo(() => all.map(definitionOf), [all]);
  const sort = useNavigation((navigation) => navigation.sort);
  const sorting = useMemo<SortingState>(() => [{ id: sort.column, desc: sort.descending }], [sort]);
  return useTable({
    features: FEATURES,
    columns,
    data: NO_ROWS,
    manualSorting: true,
    enableMultiSort: false,
    enableSortingRemoval: false,
    columnResizeMode: 'onChange',
    state: { sorting, columnSizing: widths },
    onColumnSizingChange: setWidths,
    onSortingChange(update) {
      const [first] = functionalUpdate(update, sorting);
      useNavigation.setState({
        sort: first ? { column: first.id, descending: first.desc } : BY_ID,
        openQueue: undefined,
      });
    },
  });
}
