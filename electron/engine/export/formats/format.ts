// The shapes of a row. Every row of an export has the same keys, and each key one type.
import type { Conversation } from '#shared/conversation.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { ExportChoices, Reason } from '#shared/training.ts';
import type { Columns } from '../columns.ts';

/** What a row is made from. */
export interface RowContent {
  /** Its pictures are inline, and it is a pair exactly where the format takes pairs. */
  conversation: Conversation;
  isGood: boolean;
  /** The export has these columns, as far as that is known yet. */
  columns: Columns;
  stored(): { kind: string; path: string; position: string; source: string };
}

export type ExportFormat = ExportChoices['formats'][number] & {
  columns: Columns;
  /** An export has one of these only if some row needs it. */
  optionalColumns?: Columns;
  /** Its rows hold the record's own text, and are not made from the conversation. */
  holdsSource?: boolean;
  body(content: RowContent): JsonObject;
  /** Says why the format cannot hold a conversation that is more than plain turns of text. */
  reasonAgainst?(conversation: Conversation): Reason | undefined;
  /** Each completes "For 3 rows, …", and says what a trainer or a service will make of such a row. */
  caveatsForRow?(conversation: Conversation): string[];
  caveatsForSplits?(rowsBySplit: Record<string, number>): string[];
  /** The card tells this to whoever trains on the rows. */
  advice?: string;
};

/** Gives the texts whose condition holds. */
export function those(conditions: [holds: unknown, text: string][]): string[] {
  return conditions.filter(([holds]) => holds).map(([, text]) => text);
}
