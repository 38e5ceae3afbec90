import './reviews.css';
import { Ban, BookOpenCheck, FilePlus, ListChecks, SearchX } from 'lucide-react';
import { type ReactElement, useState } from 'react';
import { ROW_FILTERS, type RowFilter } from '#shared/families/commonplace/reviews.ts';
import { RUN_LABELS } from '#shared/families/commonplace/runs.ts';
import { useEngine, useFromDisk } from '../../../app/engine.ts';
import { showScreen } from '../../../app/navigation.ts';
import { DialogButton } from '../../../app/shell/DialogButton.tsx';
import { Button } from '../../../ui/Button.tsx';
import { CloseDialog } from '../../../ui/Dialog.tsx';
import { Select } from '../../../ui/Field.tsx';
import { useDebounced } from '../../../ui/hooks.ts';
import { RowButton } from '../../../ui/List.tsx';
import { Notice } from '../../../ui/Notice.tsx';
import { Page } from '../../../ui/Page.tsx';
import { useRemembered } from '../../../ui/remembered.ts';
import { ScrollArea } from '../../../ui/ScrollArea.tsx';
import { Empty, Pending } from '../../../ui/States.tsx';
import { Tabs } from '../../../ui/Tabs.tsx';
import { formatTime } from '../../../ui/time.ts';
import { AbandonDialog } from '../run/AbandonDialog.tsx';
import { RunBadge } from './badges.tsx';
import { NewDocumentDialog } from './NewDocumentDialog.tsx';
import { openRun } from './open.ts';
import { Legend, ReviewMatrix } from './ReviewMatrix.tsx';

const PAGE = 100;
const REREAD_MS = 10_000;

const FILTERS: Record<RowFilter, string> = {
  all: 'All notes',
  reviewed: 'With a result',
  unpassed: 'With a warn or fail',
  stale: 'With a result that is not fresh',
  missing: 'With a result missing',
};

function Notes({ root }: { root: number }): ReactElement {
  const [typed, setTyped] = useState('');
  const [show, setShow] = useState<RowFilter>('all');
  const [limit, setLimit] = useState(PAGE);
  const { data: table, error } = useFromDisk(
    'readReviewTable',
    { root, search: useDebounced(typed, 150), show, limit },
    { everyMs: REREAD_MS, keepsLast: true },
  );
  return (
    <>
      <div className="row wrapping top-bar matrix-filter">
        <input
          type="search"
          aria-label="Find a note"
          placeholder="Find a note"
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Select
          aria-label="Show"
          value={show}
          options={Object.entries(FILTERS)}
          onChange={(chosen) => setShow(ROW_FILTERS.find((each) => each === chosen) ?? 'all')}
        />
        <Legend />
      </div>
      {(!table || error) && <Pending error={error} />}
      {!error && table?.rows.length === 0 && <Empty icon={SearchX} title="No note matches" />}
      {!error && table && table.rows.length > 0 && (
        <ScrollArea label="Notes">
          <ReviewMatrix root={root} table={table} />
          {table.hasMore && (
            <Button className="show-more" onClick={() => setLimit(limit + PAGE)}>
              Show more notes
            </Button>
          )}
        </ScrollArea>
      )}
    </>
  );
}

function Runs({ root }: { root: number }): ReactElement {
  const [abandoning, setAbandoning] = useState<string>();
  const [limit, setLimit] = useState(PAGE);
  const { data: list, error } = useFromDisk(
    'listRuns',
    { root, limit },
    { everyMs: REREAD_MS, keepsLast: true },
  );
  if (!list) return <Pending error={error} />;
  if (list.runs.length + list.damaged.length === 0)
    return (
      <Empty icon={ListChecks} title="No work has been requested">
        Under Notes, start a review, a full pass or a revision.
      </Empty>
    );
  return (
    <Page label="Runs">
      {list.damaged.map(({ id, message, canAbandon }) => {
        const abandon = { label: 'Abandon…', icon: Ban, onClick: () => setAbandoning(id) };
        return (
          <Notice key={id} tone="warning" action={canAbandon ? abandon : undefined}>
            {message}
          </Notice>
        );
      })}
      {abandoning && (
        <CloseDialog value={() => setAbandoning(undefined)}>
          <AbandonDialog root={root} run={abandoning} />
        </CloseDialog>
      )}
      <ul className="card">
        {list.runs.map(({ id, kind, note, state, summary, startedAt, startedBy }) => (
          <RowButton key={id} onClick={() => openRun(root, id)}>
            <span className="list-main">
              <span className="truncate">
                <strong>{RUN_LABELS[kind]}</strong> <code>{note}</code>
              </span>
              <span className="muted truncate">
                Started {formatTime(startedAt)} by {startedBy}. {summary}
              </span>
            </span>
            <RunBadge state={state} />
          </RowButton>
        ))}
      </ul>
      {list.hasMore && <Button onClick={() => setLimit(limit + PAGE)}>Show earlier runs</Button>}
    </Page>
  );
}

const TABS = [
  { id: 'notes', label: 'Notes' },
  { id: 'runs', label: 'Runs' },
];

export function ReviewsScreen({ showsRuns }: { showsRuns?: boolean }): ReactElement {
  const { data: bases, error } = useEngine('listKnowledgeBases', {}, { always: true });
  const [chosen, setChosen] = useRemembered('knowledge base', '');

  const base = bases?.find(({ path }) => path === chosen) ?? bases?.[0];

  return (
    <>
      <header className="screen-header">
        <h1>Knowledge base</h1>
        {bases && bases.length > 1 ? (
          <Select
            aria-label="Project"
            value={base?.path ?? ''}
            options={bases.map(({ path }) => [path, path])}
            onChange={setChosen}
          />
        ) : (
          <code className="muted truncate">{base?.path}</code>
        )}
        <DialogButton
          className="push"
          icon={FilePlus}
          disabled={!base}
          command="newDocument"
          dialog={base && <NewDocumentDialog root={base.id} />}
        >
          New from type…
        </DialogButton>
      </header>
      {!bases && <Pending error={error} />}
      {bases && !base && (
        <Empty icon={BookOpenCheck} title="There is no knowledge base in this workspace">
          Import a folder that has Markdown notes beneath kb/.
        </Empty>
      )}
      {base && (
        <Tabs
          label="Views of the knowledge base"
          tabs={TABS}
          current={showsRuns ? 'runs' : 'notes'}
          onChange={(id) => showScreen({ name: 'reviews', showsRuns: id === 'runs' })}
        >
          {showsRuns ? (
            <Runs key={base.id} root={base.id} />
          ) : (
            <Notes key={base.id} root={base.id} />
          )}
        </Tabs>
      )}
    </>
  );
}
