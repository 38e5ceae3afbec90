// A signal is a sign that an answer is spoilt. It points at a place, and never gives a verdict.
import type { TextRange } from './text.ts';
import { formatNumber, listOf } from './wording.ts';

export interface SignalInfo {
  /** It is the signal's value in a query. */
  id: string;
  label: string;
  help: string;
  /** A bulk accept passes over a record that has it, unless the user includes those. */
  holdsBack: boolean;
}

export interface SignalHit {
  id: string;
  signal: string;
  pointer: string;
  range: TextRange;
  /** It is the beginning of `range`, in the text at `pointer`. */
  text: string;
  reason: string;
  isDismissed: boolean;
}

/** Says how many of some records have a signal that nobody has dismissed. */
export interface SignalCount extends SignalInfo {
  count: number;
}

export function describeSignalCounts(counts: SignalCount[]): string {
  return listOf(counts.map(({ id, count }) => `${formatNumber(count)} with ${id}`));
}
