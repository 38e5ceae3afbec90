// Where a row's text stands, how tall the row is, and how its width is shared out.
import { EXCERPT, type QueueColumn } from './columns.tsx';
import type { QueueColumns } from './use-columns.ts';

export const HEADER_HEIGHT = 34;
/** This holds about 80 characters. With less, the text gets a line of its own. */
const LEAST_TEXT_WIDTH = 520;
/** A column shrinks to this share of its usual width before the list scrolls sideways. */
const LEAST_SHARE = 0.7;
/** A wide column shrinks further, so that narrow ones stay whole for longer. */
const LEAST_OF_WIDE = 150;

export interface RowLayout {
  /** The text stands beside the other columns, on one line beneath them, or on several. */
  name: 'beside' | 'beneath' | 'tall';
  height: number;
}

/** `spareWidth` is what the other columns leave of the list's width. */
export function rowLayout(spareWidth: number, isTall: boolean): RowLayout {
  if (isTall) return { name: 'tall', height: 112 };
  return spareWidth < LEAST_TEXT_WIDTH
    ? { name: 'beneath', height: 52 }
    : { name: 'beside', height: 34 };
}

/** The text takes most of the spare width, and columns of sentences the rest. A width that the user has set is kept. */
export function gridOf(
  { shown, widths }: QueueColumns,
  layout: RowLayout,
): { gridTemplateColumns: string; minWidth: number } {
  const leastOf = ({ id, size, leastSize }: QueueColumn): number =>
    widths[id] ?? leastSize ?? Math.min(size * LEAST_SHARE, LEAST_OF_WIDE);
  const trackOf = (column: QueueColumn): string => {
    if (column === EXCERPT) return layout.name === 'beside' ? 'minmax(0, 2fr)' : '';
    const { id, size, isProse } = column;
    if (widths[id] !== undefined) return `${widths[id]}px`;
    return `minmax(${leastOf(column)}px, ${isProse ? '1fr' : `${size}px`})`;
  };
  const tracks = shown.map(trackOf).join(' ');
  return {
    // The text beneath spans every track, so one of them has to reach the end of the row.
    gridTemplateColumns: tracks.includes('fr') ? tracks : `${tracks} minmax(0, 1fr)`,
    minWidth: shown.reduce((sum, column) => sum + leastOf(column), 0),
  };
}
