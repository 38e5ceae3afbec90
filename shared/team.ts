// Describes what several reviewers said of a record, and what a sync did.

import type { Status } from './review.ts';
import { countOf, formatNumber } from './wording.ts';

/** Names that differ only in case are one reviewer, and must not count as two who agree. */
export const personOf = (reviewer: string): string => reviewer.normalize().toLowerCase();

export type DisputeState = '' | 'disputed' | 'adjudicated';

export interface GivenVerdict {
  reviewer: string;
  /** A verdict that came with the file has none. */
  at?: string;
  /** It is `draft` for flags without a verdict. */
  status: Status;
  flags: string[];
  labels: string[];
  notes: string[];
  isBulk: boolean;
  isRuling: boolean;
  isOverruled: boolean;
  /** It was given with another answer, prompt, mask, correction or key that bears on training. */
  isOnOtherVersion: boolean;
  /** It bears on the record's status, as an objection to the same answer under another prompt does. */
  counts: boolean;
}

export interface TeamView {
  state: DisputeState;
  verdicts: GivenVerdict[];
  assigned: string[];
  /** Lists every flag that stands, whoever set it. */
  flags: string[];
  /** Says why a teammate's verdict or repair could not be applied. */
  refusal: string;
}

export interface TeamStatus {
  folder?: string;
  requiresSignatures: boolean;
  isBlind: boolean;
  /** Counts this workspace's changes since the last sync. */
  unsent: number;
  lastSync?: SyncReport;
  reviewers: { name: string; assigned: number; left: number; verdicts: number }[];
}

export interface SyncReport {
  folder: string;
  at: string;
  sent: number;
  received: number;
  written: string[];
  /** These three count records in the whole workspace. */
  disputed: number;
  otherAnswer: number;
  unapplied: number;
  /** Counts entries about records that this workspace lacks. They are kept for when it has them. */
  unmatched: number;
  /** A file with an error was not read. */
  problems: { path: string; severity: 'error' | 'warning'; message: string }[];
}

export function describeSync({ sent, received }: SyncReport): string {
  return `Sent ${countOf(sent, 'change')}, and received ${formatNumber(received)}.`;
}

/** Says what needs attention after a sync, each with the query that finds its records. */
export function syncRemarks(report: SyncReport): { text: string; query?: string }[] {
  const remarks: [number, string, string?][] = [
    [report.disputed, 'Reviewers disagree on', 'is:disputed'],
    [report.otherAnswer, 'A verdict is on another version of', 'has:other-answer'],
    [report.unapplied, 'A verdict or repair was refused for', 'has:unapplied'],
  ];
  const waiting = `Kept ${countOf(report.unmatched, 'change')} to records that are not here. They are applied when you import those.`;
  return [
    ...remarks
      .filter(([count]) => count > 0)
      .map(([count, text, query]) => ({ text: `${text} ${countOf(count, 'record')}.`, query })),
    ...(report.unmatched > 0 ? [{ text: waiting }] : []),
  ];
}
