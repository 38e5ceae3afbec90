import { BulkBar } from '../bulk/BulkBar.tsx';
import { QueueActions } from './QueueActions.tsx';
import { useChosen } from './use-chosen.ts';
import './queue.css';
import { CircleCheck, SearchX } from 'lucide-react';
import { type ReactElement, useEffect, useEffectEvent, useMemo, useRef } from 'react';
import { toFailure } from '#shared/errors.ts';
import { countOf } from '#shared/wording.ts';
import { useCommands } from '../../app/commands/registry.ts';
import { useEngine } from '../../app/engine.ts';
import { useNavigation } from '../../app/navigation.ts';
import { type Section, selectionOf } from '../../app/sections.ts';
import { useKind, useSection } from '../../app/session.ts';
import { Button } from '../../ui/Button.tsx';
import { isOverlayOpen } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Empty } from '../../ui/States.tsx';
import { SampleIsRead, useProgressOfQueue } from '../quality/ReadingSample.tsx';
import { ColumnMenu } from './ColumnMenu.tsx';
import { QueryBar } from './QueryBar.tsx';
import { QueueGrid } from './QueueGrid.tsx';
import { useKeyColumns } from './use-key-columns.ts';
import { useQueueTable } from './use-queue-table.ts';
import { useQueueWindow } from './use-queue-window.ts';

const setQuery = (query: string): void => useNavigation.setState({ query, openQueue: undefined });

function NoRows({ section, query }: { section: Section; query: string }): ReactElement {
  const progress = useProgressOfQueue(query);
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
  const keys = useKeyColumns(selection, sort);
  const paths = keys.shown.map(({ path }) => path);
  const unclear = useEngine('findUnclearNumbers', { selection, sort }).data ?? [];
  const view = useQueueWindow({ selection, sort, paths, total: count.data });
  const kind = useKind(section.kind);
  const table = useQueueTable(kind, view.rows, keys.shown);
  const chosen = useChosen(selection, count.data);
  const input = useRef<HTMLInputElement>(null);
  const search = (): void => {
    input.current?.focus();
    input.current?.select();
  };
  useCommands({ query: search });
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
        <span className="muted queue-count" role="status">
          {count.data !== undefined && countOf(count.data, 'record')}
        </span>
        {QueueButtons && <QueueButtons />}
        <ColumnMenu table={table} keys={keys} />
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
      <QueueGrid
        label={section.label}
        table={table}
        view={view}
        chosen={!kind || kind.vocabulary ? chosen : undefined}
        empty={error ? null : <NoRows section={section} query={query} />}
      />
      {chosen.count !== 0 && <BulkBar chosen={chosen} total={count.data} />}
    </>
  );
}

export function QueueScreen(): ReactElement {
  const section = useSection();
  return <Queue key={section.id} section={section} />;
}
