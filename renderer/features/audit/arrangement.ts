// Works out where the panes of the audit screen stand, and how they make way for an enlarged one.

/** `source` is the raw output, or whatever else the record was made from. */
export type PaneId = 'source' | 'answer' | 'details' | 'closest' | 'review';

/** Two parts of the screen, with a line between them that can be dragged. */
export interface Division {
  label: string;
  /** Tells apart the sizes that are remembered, where a kind has two for one label. */
  variant?: string;
  orientation: 'horizontal' | 'vertical';
  secondSize: string;
  parts: [Arrangement, Arrangement];
}

export type Arrangement = PaneId | Division;

export interface PanesOfRecord {
  /** It is absent where the record has no such pane. */
  source?: 'agreeing raw' | 'differing raw' | 'prose';
  hasClosest: boolean;
  /** The details hold more than findings. */
  hasMuchDetail: boolean;
}

/** An enlarged pane gets this percentage of the room that it shares with the answer. */
const SHARE_BESIDE_ANSWER = 64;

function withClosest(pane: PaneId, orientation: Division['orientation']): Division {
  const secondSize = orientation === 'vertical' ? '28%' : '48%';
  return { label: 'Closest hidden passages', orientation, secondSize, parts: [pane, 'closest'] };
}

/** A raw output that says nothing new leaves most of its column to the prompt. */
function inTwoColumns({ source, hasClosest }: PanesOfRecord): Division {
  const rawAndPrompt: Division = {
    label: 'Prompt pane',
    variant: source,
    orientation: 'vertical',
    secondSize: source === 'agreeing raw' ? '78%' : '58%',
    parts: ['source', 'details'],
  };
  return {
    label: 'Raw and parsed output',
    orientation: 'horizontal',
    secondSize: '52%',
    parts: [rawAndPrompt, hasClosest ? withClosest('answer', 'vertical') : 'answer'],
  };
}

function withDetailsBelow({ source, hasClosest, hasMuchDetail }: PanesOfRecord): Division {
  const sideBySide: Division = {
    label: 'The record and its source',
    orientation: 'horizontal',
    secondSize: '54%',
    parts: ['source', 'answer'],
  };
  return {
    label: hasMuchDetail ? 'Details pane' : 'Findings pane',
    orientation: 'vertical',
    secondSize: hasMuchDetail ? '34%' : '110px',
    parts: [
      source ? sideBySide : 'answer',
      hasClosest ? withClosest('details', 'horizontal') : 'details',
    ],
  };
}

/** Arranges all but the review, which stands beside the rest. */
export function arrange(panes: PanesOfRecord): Division {
  const hasRaw = panes.source === 'agreeing raw' || panes.source === 'differing raw';
  return hasRaw ? inTwoColumns(panes) : withDetailsBelow(panes);
}

export function panesIn(arrangement: Arrangement): PaneId[] {
  return typeof arrangement === 'string' ? [arrangement] : arrangement.parts.flatMap(panesIn);
}

/**
 * Gives the first part's percentage while a pane is enlarged, or nothing if the pane is in neither
 * part. The answer is never put out of sight, since a verdict key would still judge it.
 */
export function firstShare({ parts }: Division, enlarged: PaneId | undefined): number | undefined {
  const side = parts.findIndex((part) => enlarged && panesIn(part).includes(enlarged));
  const other = parts[1 - side];
  if (!other) return undefined;
  const share = panesIn(other).includes('answer') ? SHARE_BESIDE_ANSWER : 100;
  return side === 0 ? share : 100 - share;
}

/** Lists the panes that are out of sight while one is enlarged. */
export function hiddenBy(arrangement: Arrangement, enlarged: PaneId | undefined): PaneId[] {
  if (typeof arrangement === 'string') return [];
  const [first, second] = arrangement.parts;
  const share = firstShare(arrangement, enlarged);
  return [
    ...(share === 0 ? panesIn(first) : hiddenBy(first, enlarged)),
    ...(share === 100 ? panesIn(second) : hiddenBy(second, enlarged)),
  ];
}
