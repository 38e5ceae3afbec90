// Describes the other answers to a record's prompt, and which of two a reviewer picked.
import type { ParsedField } from './audit.ts';
import type { Turn } from './conversation.ts';
import type { RecordRow } from './records.ts';

export const OUTCOMES = ['better', 'worse', 'tie'] as const;
export type PickOutcome = (typeof OUTCOMES)[number];

/** An answer is the last turns of a conversation, from the place `firstIndex` on, or else fields. */
export type ComparedAnswer = { turns: Turn[]; firstIndex: number } | { fields: ParsedField[] };

export interface Alternative extends RecordRow {
  revision: number;
  answer: ComparedAnswer;
  /** These hold what each reviewer said of the open record, against this one. */
  picks: { reviewer: string; outcome: PickOutcome }[];
  own?: PickOutcome;
}

export interface Alternatives {
  answer: ComparedAnswer;
  /** Holds only the first few. */
  others: Alternative[];
  hasMore: boolean;
}
