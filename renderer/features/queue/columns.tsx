// The columns that a list can have.
import type { ReactNode } from 'react';
import type { ColumnInfo, KindInfo } from '#shared/kinds.ts';
import { type CellValue, LABELS, NOTES, type QueueRow } from '#shared/queue.ts';
import { humanise } from '#shared/wording.ts';
import { kindDisplay } from '../../app/family.ts';
import { useSession } from '../../app/session.ts';
import {
  AuditBadge,
  EvidenceBadge,
  FindingBadges,
  FlagBadge,
  RowStatus,
} from '../../ui/RecordBadges.tsx';
import { Excerpt, Filtering, Searched, Tail, Values } from './cells.tsx';
import {
  auditValues,
  evidenceValues,
  fieldValues,
  findingValues,
  flagValues,
  reviewerValues,
  statusValues,
} from './row-values.ts';
import type { PathColumn } from './use-key-columns.ts';

export interface QueueColumn {
  id: string;
  label: string;
  /** A query knows the column by this name. */
  field: string;
  size: number;
  /** It shrinks no further than this in a narrow window. */
  leastSize?: number;
  /** It gives none for an empty cell. */
  valuesOf(row: QueueRow): CellValue[];
  draw(row: QueueRow): ReactNode;
  /** It is absent for a column that the list cannot be sorted by. */
  sorts?: 'least first' | 'most first';
  source?: PathColumn['source'];
  hiddenAtFirst?: boolean;
  /** It cannot be hidden. */
  isFixed?: boolean;
  /** Its values come only with a page that asks for them. */
  isAskedFor?: boolean;
  /** It holds sentences, and shares the spare width with the text. */
  isProse?: boolean;
}

/** The widths of two columns depend on the rows that have been fetched. */
export interface SeenInRows {
  idLength: number;
  /** An acceptance is shown with what an export makes of it. */
  hasAcceptance: boolean;
}

type Undrawn = Omit<QueueColumn, 'draw'>;

const USUAL_WIDTH = 126;
const MAX_ID_WIDTH = 376;
const MONO_WIDTH = 7.2;

function ofValues(column: Undrawn): QueueColumn {
  return {
    ...column,
    draw: (row) => <Values values={column.valuesOf(row)} field={column.field} />,
  };
}

/** A click on the cell's badges filters by the first of its values. */
function ofBadges(column: Undrawn, badges: (row: QueueRow) => ReactNode): QueueColumn {
  return {
    ...column,
    draw: (row) => <Filtering term={column.valuesOf(row)[0]?.term}>{badges(row)}</Filtering>,
  };
}

function askedFor(column: Omit<Undrawn, 'valuesOf'>): QueueColumn {
  return ofValues({
    ...column,
    isAskedFor: true,
    valuesOf: (row) => row.values?.[column.id] ?? [],
  });
}

function idColumn(idLength: number): QueueColumn {
  const size = Math.min(MAX_ID_WIDTH, Math.max(110, Math.ceil(idLength * MONO_WIDTH) + 48));
  return {
    id: 'id',
    label: 'Record',
    field: 'id',
    size,
    leastSize: Math.min(size, 200),
    sorts: 'least first',
    isFixed: true,
    valuesOf: () => [],
    draw: ({ id }) => (
      <Tail text={id}>
        <Searched text={id} />
      </Tail>
    ),
  };
}

function kindsOwnColumn(info: ColumnInfo, slot: number): QueueColumn {
  const { id, label, hiddenAtFirst, isProse, isTitle, width = USUAL_WIDTH } = info;
  const textOf = (row: QueueRow): string => row.columns[slot] ?? '';
  const column = ofValues({
    id,
    label,
    field: id,
    size: width,
    sorts: 'least first',
    hiddenAtFirst,
    isProse,
    valuesOf: (row) => fieldValues(id, textOf(row)),
  });
  if (!isProse && !isTitle) return column;
  // People click on a sentence or a title in order to read on, so that opens the record.
  const draw = (row: QueueRow): ReactNode => (
    <Values values={[{ text: textOf(row) }]} field={isProse ? 'prompt' : id} />
  );
  return { ...column, draw };
}

const KIND = ofValues({
  id: 'kind',
  label: 'Kind',
  field: 'kind',
  size: 150,
  valuesOf({ kind }) {
    const known = useSession.getState().catalogue.kinds.find(({ name }) => name === kind);
    return fieldValues('kind', kind, known?.label ?? humanise(kind));
  },
});

export const EXCERPT: QueueColumn = {
  id: 'excerpt',
  label: 'Excerpt',
  field: 'excerpt',
  size: 0,
  isFixed: true,
  valuesOf: () => [],
  draw: (row) => <Excerpt row={row} />,
};

const FILE: QueueColumn = {
  id: 'path',
  label: 'File',
  field: 'path',
  size: 320,
  hiddenAtFirst: true,
  valuesOf: ({ path }) => fieldValues('path', path),
  draw: (row) => (
    <Tail text={row.path}>
      <Filtering term={FILE.valuesOf(row)[0]?.term}>{row.path}</Filtering>
    </Tail>
  ),
};

const REMARK_COLUMNS = [
  askedFor({ id: LABELS, label: 'Labels', field: 'label', size: 150, leastSize: 70 }),
  askedFor({
    id: NOTES,
    label: 'Notes',
    field: 'note',
    size: 220,
    hiddenAtFirst: true,
    isProse: true,
  }),
];

function reviewColumns({ vocabulary, isScanned }: KindInfo): QueueColumn[] {
  const audit = ofBadges(
    {
      id: 'audit',
      label: 'Verdict from',
      field: 'audit',
      size: 142,
      leastSize: 125,
      valuesOf: auditValues,
    },
    (row) => <AuditBadge {...row} />,
  );
  const reviewer = ofValues({
    id: 'reviewer',
    label: 'Reviewer',
    field: 'reviewer',
    size: 150,
    sorts: 'least first',
    hiddenAtFirst: true,
    valuesOf: reviewerValues,
  });
  const evidence = ofBadges(
    {
      id: 'risk',
      label: 'Evidence',
      field: 'matches',
      size: 104,
      sorts: 'most first',
      valuesOf: evidenceValues,
    },
    (row) => <EvidenceBadge {...row} />,
  );
  const flags = ofBadges(
    {
      id: 'flags',
      label: 'Flags',
      field: 'flags',
      size: 76,
      sorts: 'most first',
      valuesOf: flagValues,
    },
    (row) => <FlagBadge flags={row.flags} />,
  );
  return [
    audit,
    reviewer,
    ...(isScanned ? [evidence] : []),
    ...(vocabulary?.checklist.length ? [flags] : []),
  ];
}

/** The columns for a list of one kind, or for one that mixes kinds and can sort only by id and by keys. */
export function columnsFor(
  kind: KindInfo | undefined,
  { idLength, hasAcceptance }: SeenInRows,
  keys: PathColumn[],
): QueueColumn[] {
  const status = ofBadges(
    {
      id: 'status',
      label: 'Status',
      field: 'status',
      size: hasAcceptance ? 290 : 140,
      leastSize: hasAcceptance ? 250 : 120,
      sorts: kind && 'least first',
      valuesOf: statusValues,
    },
    (row) => <RowStatus row={row} plain />,
  );
  const findings = ofBadges(
    {
      id: 'problems',
      label: kindDisplay(kind?.name)?.findingsHeader ?? 'Findings',
      field: 'findings',
      size: kind?.vocabulary ? 110 : 200,
      sorts: kind && 'most first',
      valuesOf: findingValues,
    },
    (row) => <FindingBadges row={row} />,
  );
  return [
    idColumn(idLength),
    ...(kind ? kind.columns.map(kindsOwnColumn) : [KIND]),
    EXCERPT,
    ...keys.map(({ path, ...key }) =>
      askedFor({ ...key, id: path, field: path, size: USUAL_WIDTH, sorts: 'least first' }),
    ),
    ...(!kind || kind.hasStatus ? [status] : []),
    ...(kind?.vocabulary ? reviewColumns(kind) : []),
    findings,
    ...(!kind || kind.vocabulary ? REMARK_COLUMNS : []),
    FILE,
  ];
}
