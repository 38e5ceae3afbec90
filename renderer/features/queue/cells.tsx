// How the cells of a list are drawn. A click on what has a `data-term` filters the list by that term.
import { useQuery } from '@tanstack/react-query';
import { createContext, Fragment, type ReactElement, type ReactNode, use, useMemo } from 'react';
import { matchesIn, soughtInExcerpt } from '#shared/query/matches.ts';
import type { QueryTerm } from '#shared/query/parse.ts';
import { type CellValue, cellText, type QueueRow } from '#shared/queue.ts';
import { engineQuery } from '../../app/engine.ts';
import { Spans } from '../../ui/MarkedText.tsx';

interface ListText {
  query: string;
  /** These are the words and phrases that the query looks for. */
  sought: QueryTerm[];
  isTall: boolean;
}

export const ListTextContext = createContext<ListText>({ query: '', sought: [], isTall: false });

function WithHits({ text, terms }: { text: string; terms: QueryTerm[] }): ReactNode {
  const marks = useMemo(
    () => matchesIn(text, terms).map((range) => ({ ...range, className: 'sought' })),
    [text, terms],
  );
  if (marks.length === 0) return text;
  return <Spans text={text} range={{ start: 0, end: text.length }} marks={marks} />;
}

/** Marks the words that are sought anywhere, and those that are sought in one field. */
export function Searched({ text, field }: { text: string; field?: string }): ReactElement {
  const { sought } = use(ListTextContext);
  const terms = useMemo(
    () => sought.filter((term) => term.field === undefined || term.field === field),
    [sought, field],
  );
  return <WithHits text={text} terms={terms} />;
}

export function Filtering({ term, children }: { term?: string; children: ReactNode }): ReactNode {
  if (term === undefined) return children;
  const title = `Click to filter by ${term}\nAlt-click to leave those out`;
  return (
    <span className="cell-value" data-term={term} title={title}>
      {children}
    </span>
  );
}

export function Values({ values, field }: { values: CellValue[]; field?: string }): ReactElement {
  return (
    <span className="truncate" title={cellText(values)}>
      {values.map(({ text, term }, index) => (
        <Fragment key={index}>
          {index > 0 && ', '}
          <Filtering term={term}>
            <Searched text={text} field={field} />
          </Filtering>
        </Fragment>
      ))}
    </span>
  );
}

/** Ids and paths differ at their end, so a long one loses its beginning. */
export function Tail({ text, children }: { text: string; children: ReactNode }): ReactElement {
  return (
    <span className="truncate mono keep-tail" title={text}>
      <bdi>{children}</bdi>
    </span>
  );
}

/** A row comes with the beginning of its text. More is fetched only for a search or for tall rows. */
export function Excerpt({ row }: { row: QueueRow }): ReactElement {
  const { query, sought, isTall } = use(ListTextContext);
  const needsMore = isTall || sought.length > 0;
  const { data } = useQuery({
    ...engineQuery('readRowText', { key: row.key, query }),
    enabled: needsMore,
  });
  const { text = row.excerpt, elsewhere } = (needsMore && data) || {};
  const terms = useMemo(() => soughtInExcerpt(sought), [sought]);
  return (
    <span className="excerpt" title={isTall ? undefined : text}>
      {elsewhere && (
        <span className="muted hit-elsewhere">
          <strong>{elsewhere.place}:</strong>{' '}
          <bdi>
            <WithHits text={elsewhere.text} terms={sought} />
          </bdi>
        </span>
      )}
      <bdi>
        <WithHits text={text} terms={terms} />
      </bdi>
    </span>
  );
}
