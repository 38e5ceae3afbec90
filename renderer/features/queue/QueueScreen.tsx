import { BulkBar } from '../bulk/BulkBar.tsx';
import { QueueActions } from './QueueActions.tsx';
import { useChosen } from './use-chosen.ts';
import './queue.css';
import { CircleCheck, ScanSearch, SearchX, UnfoldVertical } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useMemo, useRef } from 'react';
import { toFailure } from '#shared/errors.ts';
import { soughtIn } from '#shared/query/matches.ts';
import { type QueryTerm, withTerm } from '#shared/query/parse.ts';
import type { UnfinishedWork } from '#shared/queue.ts';
import { countOf } from '#shared/wording.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { useEngine } from '../../app/engine.ts';
import { useNavigation } from '../../app/navigation.ts';
import { type Section, selectionOf } from '../../app/sections.ts';
import { useKind, useSection } from '../../app/session.ts';
import { Button } from '../../ui/Button.tsx';
import { isOverlayOpen } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { useRemembered } from '../../ui/remembered.ts';
import { Empty } from '../../ui/States.tsx';
import { FocusedRowKeys } from '../bulk/FocusedRowKeys.tsx';
import { SampleIsRead, useProgressOfQueue } from '../quality/ReadingSample.tsx';
import { ColumnMenu } from './ColumnMenu.tsx';
import { ListTextContext } from './cells.tsx';
import { QueryBar } from './QueryBar.tsx';
import { QueueGrid } from './QueueGrid.tsx';
import { rowLayout } from './row-layout.ts';
import { useColumns } from './use-columns.ts';
import { useQueueWindow } from './use-queue-window.ts';

const setQuery = (query: string): void => useNavigation.setState({ query, openQueue: undefined });

/** A query with a mistake in it finds no rows, and the query bar says why. */
function soughtIfValid(query: string): QueryTerm[] {
  try {
    return soughtIn(query);
  } catch {
    return [];
  }
}

const titleOf = ({ label, isPaused }: UnfinishedWork): string =>
  isPaused ? `${label} is paused` : `${label}…`;

interface NoRowsProps {
  section: Section;
  query: string;
  unfinished: UnfinishedWork | null | undefined;
}

function NoRows({ section, query, unfinished }: NoRowsProps): ReactElement {
  const progress = useProgressOfQueue(query);
  if (unfinished)
    return (
      <Empty icon={ScanSearch} title={titleOf(unfinished)}>
        Nothing has been found so far.{' '}
        {unfinished.isPaused ? 'Resume the check in the sidebar.' : 'This list fills by itself.'}
      </Empty>
    );
  if (progress) return <SampleIsRead progress={progress} />;
  if (query === '') return <Empty icon={CircleCheck} title={section.whenEmpty} />;
  return (
    <Empty
      icon={SearchX}
      title="Nothing matches"
      action={<Button onClick={() => setQuery('')}>Clear the search</Button>}
    >
      Words match whole. End one with * to match its beginning.
    </Empty>
  );
}

function Queue({ section }: { section: Section }): ReactElement {
  const query = useNavigation((navigation) => navigation.query);
  const sort = useNavigation((navigation) => navigation.sort);
  const selection = useMemo(() => selectionOf(section, query), [section, query]);
  const count = useEngine('countRecords', selection);
  const { data: unfinished } = useEngine('findUnfinishedWork', selection);
  const kind = useKind(section.kind);
  const columns = useColumns(kind, selection, sort);
  const [isTall, setTall] = useRemembered(`tall rows ${kind?.name}`, false);
  const listText = useMemo(
    () => ({ query, sought: soughtIfValid(query), isTall }),
    [query, isTall],
  );
  const unclear = useEngine('findUnclearNumbers', { selection, sort }).data ?? [];
  const view = useQueueWindow(
    { selection, sort, paths: columns.paths, total: count.data },
    (width) => rowLayout(width - columns.width, isTall),
  );
  columns.fitTo(view.loaded);
  const chosen = useChosen(selection, count.data);
  const input = useRef<HTMLInputElement>(null);
  const search = (): void => {
    input.current?.focus();
    input.current?.select();
  };
  useCommands({ query: search, tallRows: () => setTall(!isTall) });
  const takeFocus = useEffectEvent(() => {
    const { screen } = useNavigation.getState();
    if (screen.name === 'queue' && screen.isSearching) search();
    else if (!isOverlayOpen()) view.scroller.current?.focus();
  });
  useEffect(() => takeFocus(), []);

  const QueueButtons = section.display?.QueueButtons;
  const error = view.error ?? count.error;
  return (
    <>
      <header className="screen-header queue-header">
        <h1>{section.label}</h1>
        <QueryBar
          ref={input}
          query={query}
          scope={{ kind: section.kind, view: section.view }}
          placeholder="Search words, or filter like status:accepted"
          failure={error ? toFailure(error) : undefined}
          onChange={setQuery}
          onDone={() => view.scroller.current?.focus()}
        />
        <span
          className="muted queue-count"
          role="status"
          title={unfinished ? titleOf(unfinished) : undefined}
        >
          {count.data !== undefined && countOf(count.data, 'record')}
          {count.data !== undefined && unfinished && ' so far'}
        </span>
        {QueueButtons && <QueueButtons />}
        <Button
          icon={UnfoldVertical}
          look="quiet"
          label="Taller rows"
          title="Taller rows, with more of each text (T)"
          aria-pressed={isTall}
          onClick={() => setTall(!isTall)}
        />
        <ColumnMenu columns={columns} selection={selection} />
        <QueueActions
          view={{ section: section.id, selection, sort }}
          kind={kind}
          total={count.data}
        />
      </header>
      {unclear.map((message) => (
        <Notice key={message} banner tone="warning">
          {message}
        </Notice>
      ))}
      <ListTextContext value={listText}>
        <QueueGrid
          label={section.label}
          columns={columns}
          view={view}
          chosen={!kind || kind.vocabulary ? chosen : undefined}
          empty={error ? null : <NoRows section={section} query={query} unfinished={unfinished} />}
          onFilter={(term) => setQuery(withTerm(query, term))}
        />
      </ListTextContext>
      {chosen.count === 0 ? (
        <FocusedRowKeys view={view} selection={selection} />
      ) : (
        <BulkBar chosen={chosen} total={count.data} />
      )}
    </>
  );
}

export function QueueScreen(): ReactElement {
  const section = useSection();
  return <Queue key={section.id} section={section} />;
}
