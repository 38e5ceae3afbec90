// Which rows of the queue are in view, and which one is highlighted.
import { type RefObject, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { QueueRow } from '#shared/queue.ts';
import { withKeysBuffered } from '../../app/commands/key-buffer.ts';
import { queryClient } from '../../app/engine.ts';
import { useNavigation } from '../../app/navigation.ts';
import { openFromQueue } from '../../app/open-queue.ts';
import { toastError } from '../../app/toasts.ts';
import { HEADER_HEIGHT, type RowLayout } from './row-layout.ts';
import { scrollScale, scrollToShow } from './scroll-scale.ts';
import { PAGE_SIZE, pageQuery, type QueueList, usePages } from './use-pages.ts';

const OVERSCAN = 6;

export interface PlacedRow extends QueueRow {
  index: number;
}

export interface QueueWindow {
  scroller: RefObject<HTMLDivElement | null>;
  /** It is absent while the first page is loading. */
  length?: number;
  height: number;
  layout: RowLayout;
  rows: PlacedRow[];
  /** These rows have been fetched, whether they are in view or not. */
  loaded: QueueRow[];
  rowsInView: number;
  active: number;
  /** It is absent while the highlighted row is loading, or scrolled out of view. */
  activeRow?: PlacedRow;
  error?: Error;
  topOf(index: number): number;
  moveTo(index: number): void;
  open(index: number): void;
  /** This also works for rows that are out of view. */
  keysBetween(first: number, last: number): Promise<number[]>;
}

function useViewport(scroller: RefObject<HTMLElement | null>): {
  scrollTop: number;
  viewport: number;
  width: number;
} {
  const [state, setState] = useState({ scrollTop: 0, viewport: window.innerHeight, width: 0 });
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return undefined;
    // The header row sticks to the top, and hides that much of the list.
    const measure = (): void =>
      setState({
        scrollTop: element.scrollTop,
        viewport: element.clientHeight - HEADER_HEIGHT,
        width: element.offsetWidth,
      });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    element.addEventListener('scroll', measure);
    measure();
    return () => {
      observer.disconnect();
      element.removeEventListener('scroll', measure);
    };
  }, [scroller]);
  return state;
}

/** Coming back from a record, the highlight is on the record that was open last. */
function resumeIndex(total: number | undefined): number {
  const { openQueue } = useNavigation.getState();
  if (!openQueue) return 0;
  // Records that left the list since it was opened were, as a rule, the ones visited.
  const left =
    total === undefined || openQueue.total === undefined ? 0 : Math.max(0, openQueue.total - total);
  return Math.max(0, openQueue.firstIndex + openQueue.at - left);
}

interface Highlight {
  listId: string;
  index: number;
  /** This is the record's key, once its row has been fetched. */
  key?: number;
}

/** The highlight stays on its record when rows above it come or go, since keys judge that record. */
function following(highlight: Highlight, rows: PlacedRow[]): Highlight {
  const row =
    rows.find(({ key }) => key === highlight.key) ??
    rows.find(({ index }) => index === highlight.index);
  const isSame = !row || (row.index === highlight.index && row.key === highlight.key);
  return isSame ? highlight : { ...highlight, index: row.index, key: row.key };
}

export function useQueueWindow(
  list: QueueList,
  layoutAt: (width: number) => RowLayout,
): QueueWindow {
  const scroller = useRef<HTMLDivElement>(null);
  const { scrollTop, viewport, width } = useViewport(scroller);
  const listId = JSON.stringify([list.selection, list.sort]);
  const [highlight, setHighlight] = useState<Highlight>();
  const layout = layoutAt(width);
  const rowHeight = layout.height;

  const scale = scrollScale(list.total ?? 0, rowHeight, viewport);
  const offset = scrollTop * scale.ratio;
  const rowsInView = Math.ceil(viewport / rowHeight);
  const first = Math.max(0, Math.floor(offset / rowHeight) - OVERSCAN);
  const count = Math.min(PAGE_SIZE, rowsInView + 2 * OVERSCAN);
  // Asking for a page beyond the end would read the whole list.
  const last = Math.min(first + count, list.total ?? Number.POSITIVE_INFINITY) - 1;
  const pages = usePages(list, first, Math.max(first, last));
  const length =
    pages.firstPageLength === undefined ? undefined : (list.total ?? pages.firstPageLength);
  const clamp = (index: number): number => Math.max(0, Math.min(index, (length ?? 1) - 1));
  const rows = Array.from({ length: count }, (_, step) => first + step).flatMap((index) => {
    const row = pages.rowAt(index);
    return row ? [{ ...row, index }] : [];
  });
  const followed = highlight?.listId === listId ? following(highlight, rows) : undefined;
  if (followed && followed !== highlight) setHighlight(followed);
  const active = clamp(followed?.index ?? resumeIndex(list.total));
  const isInView = (active + 1) * rowHeight > offset && active * rowHeight < offset + viewport;

  const reveal = (index: number): void => {
    const element = scroller.current;
    if (element) element.scrollTop = scrollToShow(index, element.scrollTop, viewport, scale);
  };
  const revealAfter = useEffectEvent((index: number, ..._changes: unknown[]) => reveal(index));
  useLayoutEffect(() => revealAfter(active, listId, rowHeight), [active, listId, rowHeight]);

  const open = async (index: number): Promise<void> => {
    const page = await queryClient.fetchQuery(pageQuery(list, Math.floor(index / PAGE_SIZE)));
    const row = page[index % PAGE_SIZE];
    if (row) await openFromQueue(list, row, index);
  };

  const keysBetween = async (from: number, to: number): Promise<number[]> => {
    const keys = [];
    for (let page = Math.floor(from / PAGE_SIZE); page * PAGE_SIZE <= to; page += 1) {
      const rows = await queryClient.fetchQuery(pageQuery(list, page));
      const start = page * PAGE_SIZE;
      keys.push(...rows.slice(Math.max(0, from - start), to - start + 1).map(({ key }) => key));
    }
    return keys;
  };

  return {
    scroller,
    keysBetween,
    length,
    height: list.total === undefined ? (length ?? 0) * rowHeight : scale.height,
    layout,
    rows,
    loaded: pages.loaded,
    rowsInView,
    active,
    activeRow: isInView ? rows.find(({ index }) => index === active) : undefined,
    error: pages.error,
    topOf: (index) => index * rowHeight - offset + scrollTop,
    moveTo(index) {
      setHighlight({ listId, index: clamp(index) });
      reveal(clamp(index));
    },
    // A verdict key that follows at once is meant for the record, and must not judge its row unread.
    open: (index) => void withKeysBuffered(() => open(index)).catch(toastError),
  };
}
