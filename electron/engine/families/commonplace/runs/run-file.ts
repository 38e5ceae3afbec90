// What a run's folder records in `run.json`. Paths in it are root-relative.
import { z } from 'zod';
import { RUN_KINDS } from '#shared/families/commonplace/runs.ts';

const profile = z.record(z.string(), z.json());

/** A copy in the run's folder, which counts only while it has this hash. */
const retained = z.object({ file: z.string(), sha256: z.string() });

const finding = z.object({
  path: z.string(),
  line: z.int(),
  column: z.int(),
  pointer: z.string(),
  rule: z.string(),
  severity: z.enum(['error', 'warning']),
  message: z.string(),
});

const attempt = retained.extend({
  launch: z.string(),
  at: z.string(),
  by: z.string(),
  profile,
  model: z.string().nullable(),
});

const answer = z.object({
  refused: z.array(attempt.extend({ findings: z.array(finding) })),
  accepted: attempt.optional(),
  /** It was settled without an answer. */
  instead: z.enum(['reused', 'skipped']).optional(),
  /** For a closing: the hash of the candidate that it judged. */
  about: z.string().optional(),
});

const requestedReview = z.object({
  name: z.string(),
  label: z.string(),
  criterion: z.string(),
  contract: z.enum(['verdict', 'report']),
  noteSha256: z.string(),
  criterionSha256: z.string(),
});

const ending = z.object({
  as: z.enum(['published', 'handed-back', 'abandoned']),
  at: z.string(),
  by: z.string(),
  approved: z.string().nullable(),
  /** Says why it was abandoned. */
  reason: z.string().optional(),
});

/** Keeps what the operator took back by reopening. */
const reopening = z.object({
  at: z.string(),
  by: z.string(),
  ended: ending.optional(),
  answers: z.record(z.string(), answer),
});

/** A run takes this format when it is abandoned or reopened, since a reader of format 1 would drop that. */
export const LATEST_FORMAT = 2;

export const runFile = z.object({
  format: z.literal([1, LATEST_FORMAT]),
  kind: z.enum(RUN_KINDS),
  note: z.string(),
  startedAt: z.string(),
  startedBy: z.string(),
  profile,
  direction: z.string().nullable(),
  capture: retained,
  brief: retained.nullable(),
  /** The captured copy of each contract and instruction, by its ref. */
  captures: z.record(z.string(), z.string()),
  /** The hash, when the run began, of each shared file that it may replace. Null for one that was not there. */
  replaces: z.record(z.string(), z.string().nullable()).default({}),
  reviews: z.array(requestedReview),
  wantsConnect: z.boolean(),
  answers: z.record(z.string(), answer),
  ended: ending.optional(),
  reopenings: z.array(reopening).optional(),
});

export type RunFile = z.infer<typeof runFile>;
export type Retained = z.infer<typeof retained>;
export type Attempt = z.infer<typeof attempt>;
export type RequestedReview = z.infer<typeof requestedReview>;
export type Profile = z.infer<typeof profile>;

/** Who acts, and when. */
export interface Actor {
  author: string;
  at: string;
}

export const MANUAL: Profile = { harness: 'manual' };
