import { z } from 'zod';
import type { RecordRow } from './records.ts';
import { shorten } from './wording.ts';

/** `column` is the id of one of the list's columns, a path such as `$.score`, or a question such as `q.tone`. */
export const sortOrder = z.strictObject({ column: z.string(), descending: z.boolean() });
export type SortOrder = z.infer<typeof sortOrder>;
export const BY_ID: SortOrder = { column: 'id', descending: false };

/** `view` and `query` are both queries, and a record must match both. */
export const selection = z.strictObject({
  kind: z.string().optional(),
  view: z.string().optional(),
  query: z.string(),
});
export type Selection = z.infer<typeof selection>;

/** A cursor is a place in a sorted list. It stays valid when the record there changes or leaves. */
export const cursor = z.strictObject({ value: z.union([z.string(), z.number()]), key: z.int() });
export type Cursor = z.infer<typeof cursor>;

export const pageRequest = z.strictObject({
  selection,
  sort: sortOrder,
  limit: z.int().min(1).max(1000),
  /** Read towards the start of the list. Rows still come in list order. */
  backwards: z.boolean().optional(),
  /** Start beyond this row. Without it, start at that end of the list. */
  from: cursor.optional(),
  /** Passes over this many rows first. It is for a jump with the scroll bar, which has no cursor. */
  skip: z.int().nonnegative().optional(),
  /** Each row comes with its values in these columns: paths, questions, `LABELS` or `NOTES`. */
  paths: z.array(z.string()).optional(),
});
export type PageRequest = z.infer<typeof pageRequest>;

/** These two columns come from the review. No path, question or column of a kind has such a name. */
export const LABELS = 'review:labels';
export const NOTES = 'review:notes';

/** A cell shows this many characters at most. */
export const CELL_LENGTH = 160;

export interface CellValue {
  text: string;
  /** This term of a query finds the records that have the value, if any term does. */
  term?: string;
}

export interface QueueRow extends RecordRow {
  cursor: Cursor;
  /** Holds the first few values in each of the columns that were asked for. */
  values?: Record<string, CellValue[]>;
}

export const cellText = (values: CellValue[] = []): string =>
  shorten(values.map(({ text }) => text).join(', '), CELL_LENGTH);

/** A list shows this of a record's text when its rows are tall, or it is searched. */
export interface RowText {
  /** It starts shortly before the first hit of the search, if it has one. */
  text: string;
  /** This is the first hit, if that lies in another part of the record. */
  elsewhere?: { place: string; text: string };
}

/** A top-level key of the records, which a list can show as a column. */
export interface KeyColumn {
  name: string;
  isAttached: boolean;
}

/** This is work in the background that may yet change a list, which the window does not wait for. */
export interface UnfinishedWork {
  label: string;
  /** It goes on only when the user resumes it. */
  isPaused?: boolean;
}
