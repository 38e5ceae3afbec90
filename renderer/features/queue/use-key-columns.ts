import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { childPath, isPath } from '#shared/query/path.ts';
import { BY_ID, type Selection, type SortOrder } from '#shared/queue.ts';
import { fieldOfQuestion } from '#shared/rubrics/rubric.ts';
import { engineQuery } from '../../app/engine.ts';
import { useNavigation } from '../../app/navigation.ts';
import { useSession } from '../../app/session.ts';
import { useRemembered } from '../../ui/remembered.ts';

const ATTACHED_AT_FIRST = 2;
const QUESTIONS_AT_FIRST = 3;

export interface PathColumn {
  /** It is a path such as `$.score`, or a question such as `q.tone`. */
  path: string;
  label: string;
  source: 'question' | 'attached' | 'own';
  isShown: boolean;
}

export interface KeyColumns {
  all: PathColumn[];
  shown: PathColumn[];
  setShown(path: string, isShown: boolean): void;
}

/** The rubrics' questions and the records' keys, and which of them the list shows. That is remembered for each kind. */
export function useKeyColumns(selection: Selection, sort: SortOrder): KeyColumns {
  const { data: keys } = useQuery({
    ...engineQuery('listKeyColumns', selection),
    placeholderData: keepPreviousData,
  });
  const { data: asked } = useQuery({
    ...engineQuery('listAskedQuestions', selection),
    placeholderData: keepPreviousData,
  });
  const questions = useSession(({ catalogue }) => catalogue.questions);
  const [chosen, setChosen] = useRemembered<Record<string, boolean>>(`keys ${selection.kind}`, {});
  const columns = useMemo(() => {
    const isShown = (path: string, atFirst: boolean): boolean =>
      (chosen[path] ?? atFirst) || path === sort.column;
    const first = asked?.slice(0, QUESTIONS_AT_FIRST) ?? [];
    const ofQuestions = questions.map(({ id, label }): PathColumn => {
      const path = fieldOfQuestion(id);
      // A list of records that no rubric applies to, such as the rubrics themselves, shows none at first.
      return { path, label, source: 'question', isShown: isShown(path, first.includes(id)) };
    });
    const ofKeys = (keys ?? []).map(({ name, isAttached }, index): PathColumn => {
      const path = childPath('$', name);
      const atFirst = isAttached && index < ATTACHED_AT_FIRST;
      const source = isAttached ? 'attached' : 'own';
      return { path, label: name, source, isShown: isShown(path, atFirst) };
    });
    const all = [...ofQuestions, ...ofKeys];
    // The column that the list is sorted by stays, even if these records lack its key.
    if (keys && isPath(sort.column) && !all.some(({ path }) => path === sort.column))
      all.push({ path: sort.column, label: sort.column, source: 'own', isShown: true });
    return { all, shown: all.filter((column) => column.isShown) };
  }, [keys, questions, asked, chosen, sort.column]);
  return {
    ...columns,
    setShown(path, isShown) {
      setChosen({ ...chosen, [path]: isShown });
      if (!isShown && path === sort.column)
        useNavigation.setState({ sort: BY_ID, openQueue: undefined });
    },
  };
}
