import { z } from 'zod';

export const NUMBERINGS = ['from-1', 'from-0', 'exchanges'] as const;

export const NUMBERING_LABELS: Record<(typeof NUMBERINGS)[number], string> = {
  'from-1': 'Each message, from 1',
  'from-0': 'Each message, from 0',
  exchanges: 'Each question with its answer, from 1',
};

/** Says how a file is to be read, where its format leaves that open. */
export const readingOptions = z.strictObject({
  /** This is the encoding of a CSV or TSV file that has no byte-order mark. */
  encoding: z.string().optional(),
  /** These sheets of a workbook are read. */
  sheets: z.array(z.string()).min(1).optional(),
  /** The first row of a table is data, and its columns are named by their numbers. */
  hasNoHeader: z.boolean().optional(),
  numbering: z.enum(NUMBERINGS).optional(),
  /** Says who speaks in each role that Winnow does not know. */
  roles: z.record(z.string(), z.enum(['model', 'interviewer'])).optional(),
});
export type ReadingOptions = z.infer<typeof readingOptions>;

/** A file cannot be read until the user has chosen a value for one of its options. */
export interface ReadingQuestion {
  option: 'encoding' | 'sheets';
  /** An `example` is a little of what the file would hold under that choice. */
  choices: { value: string; label: string; example: string }[];
}

export type FileQuestion = ReadingQuestion & { path: string };

/** Only this many rows are imported, drawn at random from all the files together. */
export const rowSample = z.strictObject({ size: z.int().min(1), seed: z.int().min(0) });
export type RowSample = z.infer<typeof rowSample>;
