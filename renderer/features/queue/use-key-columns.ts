import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { childPath, isPath } from '#shared/query/path.ts';
import { BY_ID, type Selection, type SortOrder } from '#shared/queue.ts';
import { engineQuery } from '../../app/engine.ts';
import { useNavigation } from '../../app/navigation.ts';
import { useRemembered } from '../../ui/remembered.ts';

const ATTACHED_AT_FIRST = 2;

export interface PathColumn {
  path: string;
  label: string;
  isAttached: boolean;
  isShown: boolean;
}

export interface KeyColumns {
  all: PathColumn[];
  shown: PathColumn[];
  setShown(path: string, isShown: boolean): void;
}

/** The records' own and attached keys, and which of them the list shows. That is remembered for each kind. */
export function useKeyColumns(selection: Selection, sort: SortOrder): KeyColumns {
  const { data: keys } = useQuery({
    ...engineQuery('listKeyColumns', selection),
    placeholderData: keepPreviousData,
  });
  const [chosen, setChosen] = useRemembered<Record<string, boolean>>(`keys ${selection.kind}`, {});
  const columns = useMemo(() => {
    const all = (keys ?? []).map(({ name, isAttached }, index) => {
      const path = childPath('$', name);
      const isWanted = chosen[path] ?? (isAttached && index < ATTACHED_AT_FIRST);
      return { path, label: name, isAttached, isShown: isWanted || path === sort.column };
    });
    // The column that the list is sorted by stays, even if these records lack its key.
    if (keys && isPath(sort.column) && !all.some(({ path }) => path === sort.column))
      all.push({ path: sort.column, label: sort.column, isAttached: false, isShown: true });
    return { all, shown: all.filter(({ isShown }) => isShown) };
  }, [keys, chosen, sort.column]);
  return {
    ...columns,
    setShown(path, isShown) {
      setChosen({ ...chosen, [path]: isShown });
      if (!isShown && path === sort.column)
        useNavigation.setState({ sort: BY_ID, openQueue: undefined });
    },
  };
}
