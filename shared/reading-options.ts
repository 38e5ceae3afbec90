import { z } from 'zod';

export const NUMBERINGS = ['from-1', 'from-0', 'exchanges'] as const;

export const NUMBERING_LABELS: Record<(typeof NUMBERINGS)[number], string> = {
  'from-1': 'Each message, from 1',
  'from-0': 'Each message, from 0',
  exchanges: 'Each question with its answer, from 1',
};

/** Says how a file's turns are to be read, where its format leaves that open. */
export const readingOptions = z.strictObject({
  numbering: z.enum(NUMBERINGS).optional(),
  /** Says who speaks in each role that Winnow does not know. */
  roles: z.record(z.string(), z.enum(['model', 'interviewer'])).optional(),
});
export type ReadingOptions = z.infer<typeof readingOptions>;
