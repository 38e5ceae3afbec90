import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { childPath } from '#shared/query/path.ts';
import type { Selection } from '#shared/queue.ts';
import { fieldOfQuestion } from '#shared/rubrics/rubric.ts';
import { engineQuery } from '../../app/engine.ts';
import { useSession } from '../../app/session.ts';

const ATTACHED_AT_FIRST = 2;
const QUESTIONS_AT_FIRST = 3;

export interface PathColumn {
  /** It is a path such as `$.score`, or a question such as `q.tone`. */
  path: string;
  label: string;
  source: 'question' | 'attached' | 'own';
  hiddenAtFirst: boolean;
}

/** Gives the rubrics' questions, the top-level keys of the list's records, and any further paths. */
export function useKeyColumns(selection: Selection, furtherPaths: string[]): PathColumn[] {
  const { data: keys } = useQuery({
    ...engineQuery('listKeyColumns', selection),
    placeholderData: keepPreviousData,
  });
  const { data: asked } = useQuery({
    ...engineQuery('listAskedQuestions', selection),
    placeholderData: keepPreviousData,
  });
  const questions = useSession(({ catalogue }) => catalogue.questions);
  return useMemo(() => {
    // A list of records that no rubric applies to, such as the rubrics themselves, shows none at first.
    const first = asked?.slice(0, QUESTIONS_AT_FIRST) ?? [];
    const ofQuestions = questions.map(
      ({ id, label }): PathColumn => ({
        path: fieldOfQuestion(id),
        label,
        source: 'question',
        hiddenAtFirst: !first.includes(id),
      }),
    );
    const ofKeys = (keys ?? []).map(
      ({ name, isAttached }, index): PathColumn => ({
        path: childPath('$', name),
        label: name,
        source: isAttached ? 'attached' : 'own',
        hiddenAtFirst: !isAttached || index >= ATTACHED_AT_FIRST,
      }),
    );
    const further = furtherPaths
      .filter((path) => !ofKeys.some((each) => each.path === path))
      .map(
        (path): PathColumn => ({
          path,
          label: path.replace(/^\$\./, ''),
          source: 'own',
          hiddenAtFirst: true,
        }),
      );
    return [...ofQuestions, ...ofKeys, ...further];
  }, [keys, questions, asked, furtherPaths]);
}
