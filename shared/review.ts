import { z } from 'zod';
import type { Correction } from './corrections.ts';

export const STATUSES = [
  'draft',
  'accepted',
  'accepted_as_draft',
  'useful_needs_revision',
  'rejected',
  'superseded',
] as const;
export type Status = (typeof STATUSES)[number];

export const STATUS_LABELS: Record<Status, string> = {
  draft: 'No verdict',
  accepted: 'Accepted',
  accepted_as_draft: 'Accepted as draft',
  useful_needs_revision: 'Needs revision',
  rejected: 'Rejected',
  superseded: 'Superseded',
};

export function isStatus(value: unknown): value is Status {
  return STATUSES.includes(value as Status);
}

export function isAccepted(status: unknown): boolean {
  return status === 'accepted' || status === 'accepted_as_draft';
}

/** Tells whether the status is a judgment against the record. */
export function isTurnedDown(status: unknown): boolean {
  return status === 'rejected' || status === 'useful_needs_revision' || status === 'superseded';
}

const BULK_MARK = ' (in bulk)';

/** A file has no field for a verdict that was given unread, so the reviewer's name says it. */
export const markedAsBulk = (reviewer: string): string => reviewer + BULK_MARK;

export function readReviewer(written: string): Pick<Review, 'reviewer' | 'isBulk'> {
  if (!written.endsWith(BULK_MARK)) return { reviewer: written };
  return { reviewer: written.slice(0, -BULK_MARK.length), isBulk: true };
}

/**
 * A status comes from a verdict given `here`; from one given here on another version
 * (`stale`); from the file it `arrived` in; or there is `none`.
 */
export const AUDIT_STATES = ['here', 'stale', 'arrived', 'none'] as const;
export type AuditState = (typeof AUDIT_STATES)[number];

export const AUDIT_LABELS: Record<AuditState, string> = {
  here: 'Audited here',
  stale: 'Changed since its verdict',
  arrived: 'Arrived with this status',
  none: 'Not audited',
};

export interface Intervention {
  type: string;
  description: string;
}

export interface Note {
  pointer: string;
  text: string;
  /** It is absent where a file does not say who wrote the note. */
  author?: string;
  /** It is ISO 8601, in UTC. A note that came with a file has none. */
  at?: string;
}

/** Says of each turn that a reviewer has masked or unmasked whether it is masked, by the turn's name. */
export type Masks = Record<string, boolean>;

/** Holds a record's review fields. `status` is as written, so it may be no known status. */
export interface Review {
  status: string;
  reviewer: string;
  /** The file says that the verdict was given in bulk. */
  isBulk?: boolean;
  /** The file calls it accepted, and yet says that it is not to be used. */
  isWithheld?: boolean;
  flags: string[];
  labels: string[];
  notes: Note[];
  interventions: Intervention[];
  /** It is absent where there are none. */
  masks?: Masks;
  correction?: Correction;
}

const phrase = z.string().trim().min(1);

export const reviewChange = z.strictObject({
  status: z.enum(STATUSES).optional(),
  flag: z.array(phrase).optional(),
  clear: z.array(phrase).optional(),
  addLabels: z.array(phrase).optional(),
  removeLabel: z.string().optional(),
  /** Holds one note, or several. */
  addNote: phrase.or(z.array(phrase).min(1)).optional(),
  removeNote: z.string().optional(),
  addIntervention: z.strictObject({ type: phrase, description: phrase }).optional(),
  removeIntervention: z.int().nonnegative().optional(),
  /** Masks or unmasks the assistant turn at this place in the conversation, counting from 0. */
  mask: z.strictObject({ turn: z.int().nonnegative(), isMasked: z.boolean() }).optional(),
  /** Gives the last answer's text as it should have been. Null withdraws the correction. */
  correction: z.string().nullable().optional(),
  /** Answers rubric questions, each as it is stored or typed. Null takes an answer back. */
  answers: z.array(z.strictObject({ question: phrase, value: z.json() })).optional(),
});
export type ReviewChange = z.infer<typeof reviewChange>;

export const notesAddedBy = ({ addNote = [] }: ReviewChange): string[] => [addNote].flat();

/** Holds what the window had on screen when a verdict was given. */
export const shown = z.strictObject({
  /** This is the text of its correction, if it had one. */
  correction: z.string().optional(),
  /** Holds the ids of the leak matches. Accepting decides those, and no others. */
  matches: z.array(z.string()),
});
export type Shown = z.infer<typeof shown>;
