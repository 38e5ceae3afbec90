// The records that wait to be written back, a page at a time, beside the diff of the chosen one.
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight, EyeOff, TriangleAlert } from 'lucide-react';
import { type KeyboardEvent, type ReactElement, useEffect, useId, useState } from 'react';
import { isMarkdownName } from '#shared/markdown.ts';
import { formatNumber } from '#shared/wording.ts';
import type { WaitingRecord } from '#shared/write-back.ts';
import { engineQuery, useEngine } from '../../app/engine.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { LazyDiffView } from '../../ui/editor/LazyDiffView.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { RowStatus } from '../../ui/RecordBadges.tsx';
import { Empty, Pending } from '../../ui/States.tsx';

const PAGE_SIZE = 50;
const STEPS: Record<string, number> = {
  ArrowDown: 1,
  ArrowUp: -1,
  j: 1,
  k: -1,
  PageDown: PAGE_SIZE,
  PageUp: -PAGE_SIZE,
  End: Number.POSITIVE_INFINITY,
  Home: Number.NEGATIVE_INFINITY,
};

const takeFocus = (list: HTMLElement | null): void => list?.focus();

function Diff({ record: { key, path } }: { record: WaitingRecord }): ReactElement {
  const { data: change, error } = useEngine('readWaitingChange', { key });
  if (!change) return <Pending error={error} />;
  return (
    <LazyDiffView
      isMarkdown={isMarkdownName(path)}
      before={{ label: 'In the file now', text: change.before }}
      after={{ label: 'After the write-back', text: change.after }}
    />
  );
}

function Change({ record }: { record: WaitingRecord }): ReactElement {
  const { path, obstacle, isBlind } = record;
  return (
    <div className="fill">
      <p className="top-bar truncate mono waiting-path" title={path}>
        {path}
      </p>
      {obstacle && (
        <Notice tone="warning" banner>
          This record will not be written, because {obstacle}.
        </Notice>
      )}
      {isBlind ? (
        <Empty icon={EyeOff} title="Blind review">
          This change may show earlier verdicts, so it is hidden until yours is in.
        </Empty>
      ) : (
        <Diff record={record} />
      )}
    </div>
  );
}

interface PagerProps {
  first: number;
  total: number;
  onChoose(place: number): void;
}

function Pager({ first, total, onChoose }: PagerProps): ReactElement | null {
  if (total <= PAGE_SIZE) return null;
  const last = Math.min(first + PAGE_SIZE, total);
  return (
    <div className="bottom-bar row waiting-pager">
      <span className="muted">
        {formatNumber(first + 1)}–{formatNumber(last)} of {formatNumber(total)}
      </span>
      <Button
        small
        className="push"
        icon={ChevronLeft}
        label="Previous page (Page Up)"
        onClick={() => onChoose(first - PAGE_SIZE)}
      />
      <Button
        small
        icon={ChevronRight}
        label="Next page (Page Down)"
        onClick={() => onChoose(last)}
      />
    </div>
  );
}

interface OptionProps {
  id: string;
  record: WaitingRecord;
  isChosen: boolean;
  onChoose(): void;
}

function Option({ id, record, isChosen, onChoose }: OptionProps): ReactElement {
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: The list has the focus, and takes the keys.
    <div id={id} role="option" aria-selected={isChosen} onClick={onChoose}>
      <span className="truncate mono keep-tail" title={record.id}>
        <bdi>{record.id}</bdi>
      </span>
      {record.obstacle ? (
        <Badge plain tone="warning" icon={TriangleAlert}>
          Will not be written
        </Badge>
      ) : (
        <RowStatus row={record} plain />
      )}
    </div>
  );
}

export function WaitingChanges({ keys }: { keys: number[] }): ReactElement {
  const listId = useId();
  const [place, setPlace] = useState(0);
  const first = place - (place % PAGE_SIZE);
  const { data: records, error } = useQuery({
    ...engineQuery('listWaitingRecords', { keys: keys.slice(first, first + PAGE_SIZE) }),
    placeholderData: keepPreviousData,
    // Whether a file can be written is up to other programs.
    gcTime: 0,
  });
  const chosen = records?.find(({ key }) => key === keys[place]);
  const chosenId = chosen && `${listId}-${chosen.key}`;
  useEffect(() => {
    if (chosenId) document.getElementById(chosenId)?.scrollIntoView({ block: 'nearest' });
  }, [chosenId]);
  if (!records) return <Pending error={error} />;

  const choose = (wanted: number): void => setPlace(Math.max(0, Math.min(keys.length - 1, wanted)));
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    choose(place + step);
  };
  return (
    <>
      <div className="fill waiting-records">
        <div
          role="listbox"
          aria-label="Changed records"
          aria-activedescendant={chosenId}
          className="scroll"
          tabIndex={0}
          ref={takeFocus}
          onKeyDown={onKeyDown}
        >
          {records.map((record) => (
            <Option
              key={record.key}
              id={`${listId}-${record.key}`}
              record={record}
              isChosen={record === chosen}
              onChoose={() => choose(keys.indexOf(record.key))}
            />
          ))}
        </div>
        <Pager first={first} total={keys.length} onChoose={choose} />
      </div>
      {chosen ? <Change record={chosen} /> : <Pending error={error} />}
    </>
  );
}
