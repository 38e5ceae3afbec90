// Which columns a list shows, and how wide. The user's choices are remembered for each kind.
import type { ColumnSizingState, OnChangeFn } from '@tanstack/react-table';
import { useMemo, useState } from 'react';
import type { KindInfo } from '#shared/kinds.ts';
import { isPath } from '#shared/query/path.ts';
import { BY_ID, type QueueRow, type Selection, type SortOrder } from '#shared/queue.ts';
import { isAccepted } from '#shared/review.ts';
import { useNavigation } from '../../app/navigation.ts';
import { useRemembered } from '../../ui/remembered.ts';
import { columnsFor, type QueueColumn, type SeenInRows } from './columns.tsx';
import { useKeyColumns } from './use-key-columns.ts';

/** A column that the user has ticked is shown `always`. Any other is hidden while it is empty. */
type Choices = Record<string, boolean | 'always'>;

export interface QueueColumns {
  all: QueueColumn[];
  shown: QueueColumn[];
  /** A page is asked for the values in these columns. */
  paths: string[];
  widths: ColumnSizingState;
  setWidths: OnChangeFn<ColumnSizingState>;
  /** The shown columns take this much, not counting the text. */
  width: number;
  isHiddenAsEmpty(column: QueueColumn): boolean;
  setShown(id: string, isShown: boolean): void;
  reset(): void;
  /** Takes note of what fetched rows hold. Call it while rendering. */
  fitTo(rows: QueueRow[]): void;
}

export function useColumns(
  kind: KindInfo | undefined,
  selection: Selection,
  sort: SortOrder,
): QueueColumns {
  const [choices, setChoices] = useRemembered<Choices>(`columns ${kind?.name}`, {});
  const [widths, setWidths] = useRemembered<ColumnSizingState>(`widths ${kind?.name}`, {});
  // These two only grow while the list is open, so that columns do not come and go as it is scrolled.
  const [seen, setSeen] = useState<SeenInRows>({ idLength: 0, hasAcceptance: false });
  const [filled, setFilled] = useState<string[]>([]);
  // A column that is ticked or sorted by stays, even if these records lack its key.
  const furtherPaths = useMemo(
    () => [...new Set([...Object.keys(choices), sort.column])].filter(isPath),
    [choices, sort.column],
  );
  const keys = useKeyColumns(selection, furtherPaths);
  const all = useMemo(() => columnsFor(kind, seen, keys), [kind, seen, keys]);

  const isKept = ({ id, isFixed }: QueueColumn): boolean =>
    isFixed || choices[id] === 'always' || id === sort.column;
  const wanted = all.filter((each) => isKept(each) || (choices[each.id] ?? !each.hiddenAtFirst));
  const empty = wanted.filter((each) => !isKept(each) && !filled.includes(each.id));
  const shown = wanted.filter((each) => !empty.includes(each));
  return {
    all,
    shown,
    paths: wanted.filter(({ isAskedFor }) => isAskedFor).map(({ id }) => id),
    widths,
    setWidths,
    width: shown.reduce((sum, { id, size }) => sum + (widths[id] ?? size), 0),
    isHiddenAsEmpty: (column) => empty.includes(column),
    setShown(id, isShown) {
      setChoices({ ...choices, [id]: isShown && 'always' });
      if (!isShown && id === sort.column)
        useNavigation.setState({ sort: BY_ID, openQueue: undefined });
    },
    reset() {
      setChoices({});
      setWidths({});
    },
    fitTo(rows) {
      const idLength = Math.max(seen.idLength, ...rows.map(({ id }) => id.length));
      const hasAcceptance = seen.hasAcceptance || rows.some(({ status }) => isAccepted(status));
      if (idLength > seen.idLength || hasAcceptance !== seen.hasAcceptance)
        setSeen({ idLength, hasAcceptance });
      const found = empty.filter(({ valuesOf }) => rows.some((row) => valuesOf(row).length > 0));
      if (found.length > 0) setFilled([...filled, ...found.map(({ id }) => id)]);
    },
  };
}
