import {
  type ColumnDef,
  columnResizingFeature,
  columnSizingFeature,
  columnVisibilityFeature,
  rowSortingFeature,
  tableFeatures,
} from '@tanstack/react-table';
import type { ReactNode } from 'react';
import type { KindInfo } from '#shared/kinds.ts';
import { humanise } from '#shared/wording.ts';
import { kindDisplay } from '../../app/family.ts';
import { useKind } from '../../app/session.ts';
import {
  AuditBadge,
  EvidenceBadge,
  FindingBadges,
  FlagBadge,
  RowStatus,
} from '../../ui/RecordBadges.tsx';
import type { PathColumn } from './use-key-columns.ts';
import type { PlacedRow } from './use-queue-window.ts';

export const FEATURES = tableFeatures({
  columnSizingFeature,
  columnResizingFeature,
  columnVisibilityFeature,
  rowSortingFeature,
});

export type QueueColumn = ColumnDef<typeof FEATURES, PlacedRow> & {
  id: string;
  hiddenAtFirst?: boolean;
};

type Options = Partial<
  Pick<QueueColumn, 'hiddenAtFirst' | 'enableSorting' | 'enableHiding' | 'sortDescFirst'>
>;

function column(
  id: string,
  header: string,
  size: number,
  render: (row: PlacedRow) => ReactNode,
  options: Options = {},
): QueueColumn {
  // SQL does the sorting. The accessor only tells the table that the column has a value.
  return {
    id,
    header,
    size,
    minSize: Math.min(size, 60),
    accessorFn: ({ key }) => key,
    cell: ({ row }) => render(row.original),
    sortDescFirst: false,
    ...options,
  };
}

const text = (value: string, className = ''): ReactNode => (
  <span className={`truncate ${className}`} title={value}>
    {value}
  </span>
);

/** Ids and paths differ at their end, so a long one loses its beginning. */
const tail = (value: string, className = ''): ReactNode => (
  <span className={`truncate mono keep-tail ${className}`} title={value}>
    <bdi>{value}</bdi>
  </span>
);

const MAX_ID_WIDTH = 376;
const MONO_WIDTH = 7.2;
const MOST_FIRST = { sortDescFirst: true };
const UNSORTED = { enableSorting: false };

function reviewColumns({ vocabulary, isScanned }: KindInfo): QueueColumn[] {
  const flags = column('flags', 'Flags', 70, (row) => <FlagBadge flags={row.flags} />, MOST_FIRST);
  const risk = column('risk', 'Evidence', 104, (row) => <EvidenceBadge {...row} />, MOST_FIRST);
  return [
    column('audit', 'Verdict from', 142, (row) => <AuditBadge {...row} />, UNSORTED),
    column('reviewer', 'Reviewer', 150, (row) => text(row.audit === 'none' ? '' : row.reviewer), {
      hiddenAtFirst: true,
    }),
    ...(isScanned ? [risk] : []),
    ...(vocabulary?.checklist.length ? [flags] : []),
  ];
}

function KindName({ name }: { name: string }): ReactNode {
  return text(useKind(name)?.label ?? humanise(name));
}

/** The columns for a list of one kind, or for one that mixes kinds and can sort only by id and by keys. */
export function columnsFor(
  kind: KindInfo | undefined,
  idLength: number,
  keys: PathColumn[],
): QueueColumn[] {
  const sortable = { enableSorting: kind !== undefined };
  const own = (kind?.columns ?? []).map(({ id, label, hiddenAtFirst, width = 126 }, slot) =>
    column(id, label, width, (row) => text(row.columns[slot] ?? ''), { hiddenAtFirst }),
  );
  const idWidth = Math.min(MAX_ID_WIDTH, Math.max(150, Math.ceil(idLength * MONO_WIDTH) + 48));
  const hasStatus = !kind || kind.hasStatus;
  return [
    column('id', 'Record', idWidth, (row) => tail(row.id), { enableHiding: false }),
    ...(kind
      ? own
      : [column('kind', 'Kind', 150, (row) => <KindName name={row.kind} />, UNSORTED)]),
    // They are shown and hidden by `useKeyColumns`, since a page is asked for the shown ones only.
    ...keys.map(({ path, label }) =>
      column(path, label, 126, (row) => text(row.values?.[path] ?? ''), { enableHiding: false }),
    ),
    ...(hasStatus
      ? [column('status', 'Status', 140, (row) => <RowStatus row={row} plain />, sortable)]
      : []),
    ...(kind?.vocabulary ? reviewColumns(kind) : []),
    column(
      'problems',
      kindDisplay(kind?.name)?.findingsHeader ?? 'Findings',
      kind?.vocabulary ? 110 : 200,
      (row) => <FindingBadges row={row} />,
      { ...sortable, ...MOST_FIRST },
    ),
    column('path', 'File', 320, (row) => tail(row.path, 'muted'), {
      ...UNSORTED,
      hiddenAtFirst: true,
    }),
    column('excerpt', 'Excerpt', 0, (row) => text(row.excerpt, 'muted'), UNSORTED),
  ];
}
